package rules_test

import (
	"errors"
	"testing"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

func TestAShipIsGivenByItsEndsOrByEverySquare(t *testing.T) {
	tests := []struct {
		name    string
		length  int
		squares string
		want    string
	}{
		{"both ends of a row", 3, "B1 B3", "B1-B3"},
		{"both ends of a column, backwards", 3, "D1 B1", "B1-D1"},
		{"every square", 3, "B1 C1 D1", "B1-D1"},
		{"every square, in any order", 3, "D1 B1 C1", "B1-D1"},
		{"a single square", 1, "C3", "C3"},
		{"a single square as both ends", 1, "C3 C3", "C3"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got, err := rules.Shape(ship.Class{Name: "Tug", Length: test.length}, squares(test.squares))
			if want := placement("Tug", test.want); got != want || err != nil {
				t.Errorf("%s: got %#v, %v; want %#v", test.squares, got, err, want)
			}
		})
	}
}

func TestAMisshapenShipIsRefused(t *testing.T) {
	tests := []struct {
		name    string
		length  int
		squares string
		want    error
	}{
		{"a diagonal", 3, "A1 B2", rules.ErrNotInLine},
		{"the end of one row and the start of the next", 2, "A4 B1", rules.ErrNotInLine},
		{"a bend between two ends that are in line", 3, "A1 B2 A3", rules.ErrNotInLine},
		{"a bend whose squares are all in line with the first", 3, "A1 A2 B1", rules.ErrNotInLine},
		{"too long", 2, "A1 A3", rules.ErrLength},
		{"too short", 3, "A1 A2", rules.ErrLength},
		{"too many squares", 2, "A2 A3 A4", rules.ErrLength},
		{"both ends on one square", 2, "A1 A1", rules.ErrLength},
		{"no squares", 2, "", rules.ErrLength},
		{"a gap", 3, "B1 B2 B4", rules.ErrGap},
		{"a gap between ends that fit", 4, "B1 B2 B4", rules.ErrGap},
		{"a square named twice", 3, "B1 B1 B3", rules.ErrTwice},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := rules.Shape(ship.Class{Name: "Tug", Length: test.length}, squares(test.squares))
			if !errors.Is(err, test.want) {
				t.Errorf("%q for a ship of %d: got %v, want %v", test.squares, test.length, err, test.want)
			}
		})
	}
}
