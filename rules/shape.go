package rules

import (
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// Shape makes a ship from squares, or says why they do not form it. Two squares
// are its ends; any other number must be every square, in any order.
func Shape(class ship.Class, squares []space.Coord) (ship.Ship, error) {
	if len(squares) == 0 {
		return ship.Ship{}, wrongLength(class, 0)
	}
	bow, stern := corners(squares)
	if !board.InLine(bow, stern) {
		return ship.Ship{}, &Refusal{Err: ErrNotInLine, Ship: class.Name}
	}
	s := ship.New(class.Name, bow, stern)
	if len(squares) > 2 {
		if err := checkUnbroken(s, squares); err != nil {
			return ship.Ship{}, err
		}
	}
	if s.Length() != class.Length {
		return ship.Ship{}, wrongLength(class, s.Length())
	}
	return s, nil
}

// corners returns the top left and bottom right of the box around squares.
func corners(squares []space.Coord) (first, last space.Coord) {
	first, last = squares[0], squares[0]
	for _, c := range squares {
		first = space.Coord{Row: min(first.Row, c.Row), Col: min(first.Col, c.Col)}
		last = space.Coord{Row: max(last.Row, c.Row), Col: max(last.Col, c.Col)}
	}
	return first, last
}

// checkUnbroken wants each square of the ship named exactly once.
func checkUnbroken(s ship.Ship, squares []space.Coord) error {
	for i, c := range squares {
		if slices.Contains(squares[:i], c) {
			return &Refusal{Err: ErrTwice, Square: c, Ship: s.Name}
		}
	}
	for _, c := range s.Squares() {
		if !slices.Contains(squares, c) {
			return &Refusal{Err: ErrGap, Square: c, Ship: s.Name}
		}
	}
	return nil
}

func wrongLength(class ship.Class, got int) error {
	return &Refusal{Err: ErrLength, Ship: class.Name, Got: got, Want: class.Length}
}
