package draw

// QR draws a code, in which true is dark, with two of its rows to a line. It is always black on
// white, since that is what a phone can read.
func QR(code [][]bool) (lines []string) {
	const margin, blackOnWhite, reset = 2, "\x1b[30;107m", "\x1b[0m"
	isDark := func(x, y int) bool { return x >= 0 && y >= 0 && x < len(code) && y < len(code) && code[y][x] }
	blocks := map[[2]bool]string{{false, false}: "\u00a0", {true, false}: "▀", {false, true}: "▄", {true, true}: "█"}
	for y := -margin; y < len(code)+margin; y += 2 {
		line := blackOnWhite
		for x := -margin; x < len(code)+margin; x++ {
			line += blocks[[2]bool{isDark(x, y), isDark(x, y+1)}]
		}
		lines = append(lines, line+reset)
	}
	return lines
}
