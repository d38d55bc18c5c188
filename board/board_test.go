package board_test

import (
	"fmt"
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
)

// A board that is not square shows up rows mistaken for columns.
var wide = board.Size{Rows: 2, Cols: 3}

func TestABoardContainsItsSquaresAndNoOthers(t *testing.T) {
	for c, want := range map[space.Coord]bool{
		{Row: 1, Col: 1}: true,
		{Row: 2, Col: 3}: true,
		{Row: 0, Col: 1}: false,
		{Row: 1, Col: 0}: false,
		{Row: 3, Col: 2}: false,
		{Row: 1, Col: 4}: false,
	} {
		if got := wide.Contains(c); got != want {
			t.Errorf("Contains(%#v) = %v, want %v", c, got, want)
		}
	}
}

func TestCoordsAreInReadingOrder(t *testing.T) {
	if got, want := fmt.Sprint(wide.Coords()), "[A1 A2 A3 B1 B2 B3]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestABoardRemembersEachSpaceApart(t *testing.T) {
	a3, b1, b2 := space.Coord{Row: 1, Col: 3}, space.Coord{Row: 2, Col: 1}, space.Coord{Row: 2, Col: 2}
	b := board.New(wide)
	b.Occupy(a3)
	b.Attack(b1)
	b.Occupy(b2)
	b.Attack(b2)

	for _, want := range []space.Space{
		{Coord: space.Coord{Row: 1, Col: 1}},
		{Coord: a3, Occupied: true},
		{Coord: b1, Attacked: true},
		{Coord: b2, Occupied: true, Attacked: true},
	} {
		if got := b.At(want.Coord); got != want {
			t.Errorf("At(%v) = %+v, want %+v", want.Coord, got, want)
		}
	}
}

func TestABoardKnowsItsSize(t *testing.T) {
	if got := board.New(wide).Size(); got != wide {
		t.Errorf("got %v, want %v", got, wide)
	}
}
