package rules

import (
	"errors"
	"fmt"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// Code names a kind of refusal for programs. It never changes.
type Code string

// The codes, one for each sentinel of a placement or a shot.
const (
	CodeNotInLine   Code = "not-in-line"
	CodeLength      Code = "wrong-length"
	CodeGap         Code = "gap"
	CodeTwice       Code = "twice"
	CodeBackwards   Code = "backwards"
	CodeOffBoard    Code = "off-board"
	CodeOverlap     Code = "overlap"
	CodeTouching    Code = "touching"
	CodeUnknownShip Code = "unknown-ship"
	CodeMissingShip Code = "missing-ship"
	CodeRepeat      Code = "repeat"
	CodeVolleySize  Code = "volley-size"
)

var sentinelsByCode = map[Code]error{
	CodeNotInLine:   ErrNotInLine,
	CodeLength:      ErrLength,
	CodeGap:         ErrGap,
	CodeTwice:       ErrTwice,
	CodeBackwards:   ErrBackwards,
	CodeOffBoard:    ErrOffBoard,
	CodeOverlap:     ErrOverlap,
	CodeTouching:    ErrTouching,
	CodeUnknownShip: ErrUnknownShip,
	CodeMissingShip: ErrMissingShip,
	CodeRepeat:      ErrRepeat,
	CodeVolleySize:  ErrVolleySize,
}

// CodeOf returns the code of the sentinel that err is or wraps, if there is one.
func CodeOf(err error) (code Code, ok bool) {
	for code, sentinel := range sentinelsByCode {
		if errors.Is(err, sentinel) {
			return code, true
		}
	}
	return "", false
}

// Refusal is why a placement or a shot is illegal. It holds the facts, so that
// each caller can word them for its own reader. Those that do not apply are zero.
type Refusal struct {
	Code   Code
	Square space.Coord // the square at fault
	Ship   ship.Name   // the ship being placed

	Other     ship.Name  // the ship that it overlaps or touches
	Got, Want int        // the squares of a ship, or the shots of a volley
	Board     board.Size // that the square is off
	WasHit    bool       // the earlier shot at the square struck a ship
}

// Unwrap returns the sentinel for the code, such as ErrOverlap.
func (r *Refusal) Unwrap() error {
	return sentinelsByCode[r.Code]
}

// Error states the facts, in words that suit any player, person or program.
func (r *Refusal) Error() string {
	switch r.Code {
	case CodeNotInLine:
		return "those squares are not in one row or column"
	case CodeLength:
		if r.Got == 1 {
			return fmt.Sprintf("wrong length for the %s: 1 square, needs %d", r.Ship, r.Want)
		}
		return fmt.Sprintf("wrong length for the %s: %d squares, needs %d", r.Ship, r.Got, r.Want)
	case CodeGap:
		return fmt.Sprintf("that leaves a gap at %v", r.Square)
	case CodeTwice:
		if r.Square == (space.Coord{}) {
			return fmt.Sprintf("the fleet has the %s twice", r.Ship)
		}
		return fmt.Sprintf("that names %v twice", r.Square)
	case CodeBackwards:
		return fmt.Sprintf("the %s: the stern comes before the bow", r.Ship)
	case CodeOffBoard:
		if r.Ship != "" {
			return fmt.Sprintf("the %s would run off the board", r.Ship)
		}
		corner := space.Coord{Row: r.Board.Rows, Col: r.Board.Cols}
		return fmt.Sprintf("%v is off the board, which runs from A1 to %v", r.Square, corner)
	case CodeOverlap:
		return fmt.Sprintf("the %s overlaps the %s at %v", r.Ship, r.Other, r.Square)
	case CodeTouching:
		return fmt.Sprintf("the %s touches the %s, and ships may not touch, even at corners", r.Ship, r.Other)
	case CodeUnknownShip:
		return fmt.Sprintf("no such ship in this fleet: %.30q", r.Ship)
	case CodeMissingShip:
		return fmt.Sprintf("the %s is not placed", r.Ship)
	case CodeRepeat:
		if r.WasHit {
			return fmt.Sprintf("already fired at %v, a hit", r.Square)
		}
		return fmt.Sprintf("already fired at %v, a miss", r.Square)
	case CodeVolleySize:
		if r.Want == 1 {
			return fmt.Sprintf("wrong number of shots: one shot a turn, not %d", r.Got)
		}
		return fmt.Sprintf("wrong number of shots: this salvo takes %d squares, not %d", r.Want, r.Got)
	}
	return string(r.Code)
}
