// Package odds works out where the enemy's ships can be, and how likely each
// placement is, from one side's view of a game.
//
// A Position lists the placements that fit the answers heard. A layout is a placement
// for every ship, no two clashing, that together cover every hit. Estimate
// weighs the placements approximately, in microseconds; Count does it exactly.
package odds

import (
	"iter"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// Square numbers the squares of a board in reading order, from 0.
type Square int16

// SquareOf returns the number of c.
func SquareOf(size board.Size, c space.Coord) Square {
	return Square((c.Row-1)*size.Cols + c.Col - 1)
}

// Coord returns the square that a number stands for.
func (s Square) Coord(size board.Size) space.Coord {
	return space.Coord{Row: int(s)/size.Cols + 1, Col: int(s)%size.Cols + 1}
}

// Placement is a place where a ship could lie. It covers the squares from First up
// to End, not included, going by Step. It is small, so that a position fits
// in the fastest cache.
type Placement struct {
	First, End, Step Square
	Length           int8
	Hits             int8 // how many of its squares have been hit
	box
	ship int8  // its index in the fleet, for a placement with hits
	id   int32 // its index in Position.Placements

	Weight float64 // how much the opponent likes it
	Chance float64 // that a ship lies here; set by Estimate and Count
}

// Covers reports whether the placement lies on a square.
func (b *Placement) Covers(at Square) bool {
	return b.First <= at && at < b.End && (at-b.First)%b.Step == 0
}

// box is the rows and columns that a placement spans, counted from 0.
type box struct{ top, left, bottom, right int8 }

// near reports whether two boxes overlap or lie within margin of each other.
func (a box) near(b box, margin int8) bool {
	return a.top <= b.bottom+margin && b.top <= a.bottom+margin &&
		a.left <= b.right+margin && b.left <= a.right+margin
}

// Weights says how much an opponent likes each placement, by length and then by
// Slot. Without an entry, all placements of that length are liked equally.
type Weights [][]float64

// Slot returns the place of a placement in Weights.
func Slot(size board.Size, s ship.Ship) int {
	return slot(SquareOf(size, s.Bow), s.Bow.Row != s.Stern.Row)
}

func slot(bow Square, upright bool) int {
	if upright {
		return 2*int(bow) + 1
	}
	return 2 * int(bow)
}

// SquaresOf yields the squares of the placement that has a place in Weights.
func SquaresOf(size board.Size, length, slot int) iter.Seq[Square] {
	step := 1
	if slot%2 == 1 {
		step = size.Cols
	}
	return func(yield func(Square) bool) {
		for i := range length {
			if !yield(Square(slot/2 + i*step)) {
				return
			}
		}
	}
}

// zeroed returns n zeros, in the memory of old if that is large enough.
func zeroed[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n)
	}
	clear(old[:n])
	return old[:n]
}
