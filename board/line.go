package board

import (
	"cmp"

	"github.com/battleship/battleship/board/space"
)

// InLine reports whether two squares are in one row or one column.
func InLine(a, b space.Coord) bool {
	return a.Row == b.Row || a.Col == b.Col
}

// Distance is the number of steps from a to b, along rows and columns.
func Distance(a, b space.Coord) int {
	return max(a.Row-b.Row, b.Row-a.Row) + max(a.Col-b.Col, b.Col-a.Col)
}

// Line lists the squares from a to b, both included. It is empty if they are
// not in line.
func Line(a, b space.Coord) []space.Coord {
	if !InLine(a, b) {
		return nil
	}
	down := cmp.Compare(b.Row, a.Row)  // -1, 0 or 1
	right := cmp.Compare(b.Col, a.Col) // likewise
	line := make([]space.Coord, Distance(a, b)+1)
	for i := range line {
		line[i] = space.Coord{Row: a.Row + i*down, Col: a.Col + i*right}
	}
	return line
}
