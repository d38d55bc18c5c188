package odds

// Spacing is how much an opponent shuns ships that touch: from 0 for not at all, to 1 for always.
type Spacing struct {
	Sides   float64 // where a square of one ship is beside a square of the other
	Corners float64 // where they meet only at a corner
}

// KeepApart lowers the Weight of each placement that touches a hit which it does not cover, since
// that hit is another ship's. It goes between Read and Estimate.
func (p *Position) KeepApart(spacing Spacing) {
	if spacing == (Spacing{}) || p.margin > 0 {
		return
	}
	p.isSpaced = true
	for i := range p.Placements {
		placement := &p.Placements[i]
		struck, line, start := &p.struck[0], placement.top+1, placement.left
		if placement.Step > 1 {
			struck, line, start = &p.struck[1], placement.left+1, placement.top
		}
		squares := (uint32(1)<<placement.Length - 1) << start // as bits of its row or column
		ends := (squares<<1 | squares>>1) &^ squares
		beside := struck[line-1] | struck[line+1]
		if beside&squares != 0 || struck[line]&ends != 0 {
			placement.Weight *= 1 - spacing.Sides
		} else if beside&ends != 0 {
			placement.Weight *= 1 - spacing.Corners
		}
	}
}
