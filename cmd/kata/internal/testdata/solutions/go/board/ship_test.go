package board

import (
	"errors"
	"testing"
)

func sq(t *testing.T, name string) Square {
	t.Helper()
	s, err := ParseSquare(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func ship(t *testing.T, kind Kind, a, b string) Ship {
	t.Helper()
	s, err := NewShip(kind, sq(t, a), sq(t, b))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestShipSpanStartsTopLeft(t *testing.T) {
	for want, s := range map[string]Ship{
		"A1-A2": ship(t, Destroyer, "A1", "A2"),
		"C3-C4": ship(t, Destroyer, "C4", "C3"),
		"B3-D3": ship(t, Submarine, "D3", "B3"),
	} {
		if got := s.Span(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestNewShipRefuses(t *testing.T) {
	tests := []struct {
		name string
		a, b Square
		want error
	}{
		{"diagonal", sq(t, "A1"), sq(t, "B2"), ErrNotStraight},
		{"wrap", sq(t, "A4"), sq(t, "B1"), ErrNotStraight},
		{"too long", sq(t, "A1"), sq(t, "A3"), ErrLength},
		{"too short", sq(t, "A1"), sq(t, "A1"), ErrLength},
		{"off the board", sq(t, "A4"), Square{0, 4}, ErrOffBoard},
	}
	for _, tt := range tests {
		if _, err := NewShip(Destroyer, tt.a, tt.b); !errors.Is(err, tt.want) {
			t.Errorf("%s: got %v, want %v", tt.name, err, tt.want)
		}
	}
}
