package board

import (
	"errors"
	"fmt"
	"testing"
)

func TestParseSquare(t *testing.T) {
	for text, want := range map[string]Square{"A1": {0, 0}, "a4": {0, 3}, "D2": {3, 1}} {
		got, err := ParseSquare(text)
		if err != nil || got != want {
			t.Errorf("ParseSquare(%q) = %v, %v, want %v", text, got, err, want)
		}
	}
}

func TestSquareString(t *testing.T) {
	if got := (Square{1, 2}).String(); got != "B3" {
		t.Errorf("got %q, want B3", got)
	}
}

func TestParseSquareRefuses(t *testing.T) {
	for text, want := range map[string]error{
		"": ErrNotSquare, "hello": ErrNotSquare, "11": ErrNotSquare,
		"E1": ErrOffBoard, "A5": ErrOffBoard, "A0": ErrOffBoard, "A11": ErrOffBoard,
	} {
		if _, err := ParseSquare(text); !errors.Is(err, want) {
			t.Errorf("ParseSquare(%q) gave %v, want %v", text, err, want)
		}
	}
}

func TestNeighboursStayOnTheBoard(t *testing.T) {
	for name, want := range map[string]string{"A1": "[B1 A2]", "B2": "[A2 C2 B1 B3]", "D4": "[C4 D3]"} {
		if got := fmt.Sprint(sq(t, name).Neighbours()); got != want {
			t.Errorf("neighbours of %s are %s, want %s", name, got, want)
		}
	}
}
