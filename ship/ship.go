// Package ship describes a ship: where it lies, and how badly it is hurt.
package ship

import (
	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
)

// Ship is a ship that has been placed. It keeps no count of hits: they are recorded on
// the board, so the two can never disagree.
type Ship struct {
	Name  Name
	Bow   space.Coord // the top or left end
	Stern space.Coord // the bottom or right end
}

// New returns the ship that lies between two ends, given in either order.
func New(name Name, a, b space.Coord) Ship {
	if b.Row < a.Row || b.Col < a.Col {
		a, b = b, a
	}
	return Ship{Name: name, Bow: a, Stern: b}
}

// Length is the number of squares that the ship covers.
func (s Ship) Length() int {
	return board.Distance(s.Bow, s.Stern) + 1
}

// Squares lists the ship's squares from bow to stern.
func (s Ship) Squares() []space.Coord {
	return board.Line(s.Bow, s.Stern)
}

// Covers reports whether the ship lies on c.
func (s Ship) Covers(c space.Coord) bool {
	return s.Bow.Row <= c.Row && c.Row <= s.Stern.Row &&
		s.Bow.Col <= c.Col && c.Col <= s.Stern.Col
}

// Damage is the number of the ship's squares that have been attacked on b.
func (s Ship) Damage(b *board.Board) int {
	damage := 0
	for row := s.Bow.Row; row <= s.Stern.Row; row++ {
		for col := s.Bow.Col; col <= s.Stern.Col; col++ {
			if b.At(space.Coord{Row: row, Col: col}).Attacked {
				damage++
			}
		}
	}
	return damage
}

// Sunk reports whether every square of the ship has been attacked on b.
func (s Ship) Sunk(b *board.Board) bool {
	return s.Damage(b) == s.Length()
}

// String writes where the ship lies: "A1-A4", or "A1" for a single square.
func (s Ship) String() string {
	if s.Bow == s.Stern {
		return s.Bow.String()
	}
	return s.Bow.String() + "-" + s.Stern.String()
}
