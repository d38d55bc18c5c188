package board_test

import (
	"fmt"
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
)

func TestFactsAboutTwoSquares(t *testing.T) {
	tests := []struct {
		name, from, to string
		inLine         bool
		distance       int
		line           string
	}{
		{"along a row", "A1", "A3", true, 2, "[A1 A2 A3]"},
		{"down a column", "B2", "C2", true, 1, "[B2 C2]"},
		{"backwards", "C2", "A2", true, 2, "[C2 B2 A2]"},
		{"the same square", "D4", "D4", true, 0, "[D4]"},
		{"on a diagonal", "A1", "B2", false, 2, "[]"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			from, _ := space.Parse(test.from)
			to, _ := space.Parse(test.to)
			if got := board.InLine(from, to); got != test.inLine {
				t.Errorf("InLine(%v, %v) = %v, want %v", from, to, got, test.inLine)
			}
			if got := board.Distance(from, to); got != test.distance {
				t.Errorf("Distance(%v, %v) = %d, want %d", from, to, got, test.distance)
			}
			if got := fmt.Sprint(board.Line(from, to)); got != test.line {
				t.Errorf("Line(%v, %v) = %s, want %s", from, to, got, test.line)
			}
		})
	}
}
