package ship

// Gap is how far apart two ships are, with a diagonal step counted as one:
// 0 if they share a square, and 1 if they touch, even at a corner.
func Gap(a, b Ship) int {
	return max(0,
		a.Bow.Row-b.Stern.Row, b.Bow.Row-a.Stern.Row,
		a.Bow.Col-b.Stern.Col, b.Bow.Col-a.Stern.Col)
}
