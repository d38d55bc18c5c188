package rules

import (
	"fmt"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// CheckSquare refuses a square that is not on a board of the given size.
func CheckSquare(size board.Size, c space.Coord) error {
	if !size.Contains(c) {
		return fmt.Errorf("%v is %w, which runs from A1 to %v", c, ErrOffBoard, space.Coord{Row: size.Rows, Col: size.Cols})
	}
	return nil
}

// CheckPlacement judges where a ship lies: on the board, and clear of the ships
// already placed.
func (s Set) CheckPlacement(placed []ship.Ship, next ship.Ship) error {
	if !s.Size.Contains(next.Bow) || !s.Size.Contains(next.Stern) {
		return fmt.Errorf("the %s would run %w", next.Name, ErrOffBoard)
	}
	for _, c := range next.Squares() {
		for _, other := range placed {
			if other.Covers(c) {
				return fmt.Errorf("the %s %w the %s at %v", next.Name, ErrOverlap, other.Name, c)
			}
		}
	}
	for _, other := range placed {
		if s.Touch == NoTouching && ship.Gap(next, other) == 1 {
			return fmt.Errorf("the %s %w the %s, and ships may not touch, even at corners", next.Name, ErrTouching, other.Name)
		}
	}
	return nil
}

// CheckVolley judges the shots of one move, of which due are owed. One bad shot
// refuses them all.
func CheckVolley(waters *board.Board, volley []space.Coord, due int) error {
	if len(volley) != due {
		return wrongVolley(len(volley), due)
	}
	for i, c := range volley {
		if err := checkShot(waters, c); err != nil {
			return err
		}
		if slices.Contains(volley[:i], c) {
			return fmt.Errorf("that names %v %w", c, ErrTwice)
		}
	}
	return nil
}

func checkShot(waters *board.Board, c space.Coord) error {
	if err := CheckSquare(waters.Size(), c); err != nil {
		return err
	}
	switch target := waters.At(c); {
	case target.Hit():
		return fmt.Errorf("you %w %v, a hit", ErrRepeat, c)
	case target.Attacked:
		return fmt.Errorf("you %w %v, a miss", ErrRepeat, c)
	}
	return nil
}

func wrongVolley(got, due int) error {
	if due == 1 {
		return fmt.Errorf("%w: one shot a turn, not %d", ErrVolleySize, got)
	}
	return fmt.Errorf("%w: this salvo takes %d squares on one line, not %d", ErrVolleySize, due, got)
}
