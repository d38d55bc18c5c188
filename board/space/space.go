// Package space describes one square of a board: where it is, and what has
// happened there.
package space

// Space is one square of a board.
type Space struct {
	Coord    Coord
	Occupied bool // a ship lies here
	Attacked bool // a shot has landed here
}

// Hit reports whether a shot has struck a ship here.
func (s Space) Hit() bool {
	return s.Occupied && s.Attacked
}
