package rules

import (
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// CheckSquare refuses a square that is not on a board of the given size.
func CheckSquare(size board.Size, c space.Coord) error {
	if !size.Contains(c) {
		return &Refusal{Err: ErrOffBoard, Square: c, Board: size}
	}
	return nil
}

// CheckPlacement judges where a ship lies: on the board, and clear of the ships
// already placed.
func (s Set) CheckPlacement(placed []ship.Ship, next ship.Ship) error {
	for _, end := range []space.Coord{next.Bow, next.Stern} {
		if !s.Size.Contains(end) {
			return &Refusal{Err: ErrOffBoard, Square: end, Ship: next.Name, Board: s.Size}
		}
	}
	for _, c := range next.Squares() {
		for _, other := range placed {
			if other.Covers(c) {
				return &Refusal{Err: ErrOverlap, Square: c, Ship: next.Name, Other: other.Name}
			}
		}
	}
	for _, other := range placed {
		if s.Touch == NoTouching && ship.Gap(next, other) == 1 {
			return &Refusal{Err: ErrTouching, Ship: next.Name, Other: other.Name}
		}
	}
	return nil
}

// CheckVolley judges the shots of one move, of which due are owed. One bad shot
// refuses them all.
func CheckVolley(waters *board.Board, volley []space.Coord, due int) error {
	if len(volley) != due {
		return &Refusal{Err: ErrVolleySize, Got: len(volley), Want: due}
	}
	for i, c := range volley {
		if err := checkShot(waters, c); err != nil {
			return err
		}
		if slices.Contains(volley[:i], c) {
			return &Refusal{Err: ErrTwice, Square: c}
		}
	}
	return nil
}

func checkShot(waters *board.Board, c space.Coord) error {
	if err := CheckSquare(waters.Size(), c); err != nil {
		return err
	}
	if target := waters.At(c); target.Attacked {
		return &Refusal{Err: ErrRepeat, Square: c, WasHit: target.Hit()}
	}
	return nil
}
