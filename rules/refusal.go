package rules

import (
	"errors"
	"fmt"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Refusal is an error that says why a placement or a shot is illegal. Err is the kind of refusal,
// and the other fields are the details for its message. Those that do not apply are left empty.
type Refusal struct {
	Err    error       // one of those in errors.go, such as ErrOverlap
	Square space.Coord // the square at fault
	Ship   ship.Name   // the ship being placed

	Other     ship.Name  // the ship that it overlaps or touches
	Got, Want int        // how many squares or shots were given, and how many are needed
	Board     board.Size // the size of the board that the square is off
	WasHit    bool       // the earlier shot at the square struck a ship
}

// Unwrap lets errors.Is look inside a Refusal, as in errors.Is(err, ErrOverlap).
func (r *Refusal) Unwrap() error {
	return r.Err
}

// Error states the facts, in words that suit any player, person or program.
func (r *Refusal) Error() string {
	switch r.Err {
	case ErrNotInLine:
		return "those squares are not in one row or column"
	case ErrLength:
		if r.Got == 1 {
			return fmt.Sprintf("wrong length for the %s: 1 square, needs %d", r.Ship, r.Want)
		}
		return fmt.Sprintf("wrong length for the %s: %d squares, needs %d", r.Ship, r.Got, r.Want)
	case ErrGap:
		return fmt.Sprintf("that leaves a gap at %v", r.Square)
	case ErrTwice:
		if r.Square == (space.Coord{}) { // no square is named, so it is the ship that came twice
			return fmt.Sprintf("the fleet has the %s twice", r.Ship)
		}
		return fmt.Sprintf("that names %v twice", r.Square)
	case ErrBackwards:
		return fmt.Sprintf("the %s: the stern comes before the bow", r.Ship)
	case ErrOffBoard:
		if r.Ship != "" {
			return fmt.Sprintf("the %s would run off the board", r.Ship)
		}
		corner := space.Coord{Row: r.Board.Rows, Col: r.Board.Cols}
		return fmt.Sprintf("%v is off the board, which runs from A1 to %v", r.Square, corner)
	case ErrOverlap:
		return fmt.Sprintf("the %s overlaps the %s at %v", r.Ship, r.Other, r.Square)
	case ErrTouching:
		return fmt.Sprintf("the %s touches the %s, and ships may not touch, even at corners", r.Ship, r.Other)
	case ErrUnknownShip:
		return fmt.Sprintf("no such ship in this fleet: %s", prose.QuoteLong(r.Ship))
	case ErrMissingShip:
		return fmt.Sprintf("the %s is not placed", r.Ship)
	case ErrRepeat:
		if r.WasHit {
			return fmt.Sprintf("already fired at %v, a hit", r.Square)
		}
		return fmt.Sprintf("already fired at %v, a miss", r.Square)
	case ErrVolleySize:
		if r.Want == 1 {
			return fmt.Sprintf("wrong number of shots: one shot a turn, not %d", r.Got)
		}
		return fmt.Sprintf("wrong number of shots: this salvo takes %d squares, not %d", r.Want, r.Got)
	}
	return r.Err.Error()
}

// IsRefusal reports whether err means that a placement or a shot broke the rules.
func IsRefusal(err error) bool {
	kinds := []error{
		ErrNotInLine, ErrLength, ErrGap, ErrTwice, ErrBackwards, ErrOffBoard,
		ErrOverlap, ErrTouching, ErrUnknownShip, ErrMissingShip, ErrRepeat, ErrVolleySize,
	}
	for _, kind := range kinds {
		if errors.Is(err, kind) {
			return true
		}
	}
	return false
}
