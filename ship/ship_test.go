package ship_test

import (
	"fmt"
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

func at(text string) space.Coord {
	c, _ := space.Parse(text)
	return c
}

func attacked(squares ...string) *board.Board {
	b := board.New(board.Size{Rows: 4, Cols: 4})
	for _, text := range squares {
		b.Attack(at(text))
	}
	return b
}

func TestTheBowIsTheTopOrLeftEnd(t *testing.T) {
	tests := []struct{ from, to, bow, stern string }{
		{from: "A1", to: "A3", bow: "A1", stern: "A3"},
		{from: "A3", to: "A1", bow: "A1", stern: "A3"},
		{from: "C2", to: "B2", bow: "B2", stern: "C2"},
	}
	for _, test := range tests {
		want := ship.Ship{Name: "Tug", Bow: at(test.bow), Stern: at(test.stern)}
		if got := ship.New("Tug", at(test.from), at(test.to)); got != want {
			t.Errorf("from %s to %s: got %#v, want %#v", test.from, test.to, got, want)
		}
	}
}

func TestAShipCoversItsEndsAndWhatLiesBetween(t *testing.T) {
	s := ship.New("Submarine", at("B2"), at("B4"))
	if got := s.Length(); got != 3 {
		t.Errorf("Length() = %d, want 3", got)
	}
	if got := fmt.Sprint(s.Squares()); got != "[B2 B3 B4]" {
		t.Errorf("Squares() = %s, want [B2 B3 B4]", got)
	}
	for text, want := range map[string]bool{"B1": false, "B2": true, "B3": true, "B4": true, "B5": false, "A3": false, "C3": false} {
		if got := s.Covers(at(text)); got != want {
			t.Errorf("Covers(%s) = %v, want %v", text, got, want)
		}
	}
}

func TestAShipDownAColumnCoversThatColumn(t *testing.T) {
	s := ship.New("Submarine", at("B2"), at("D2"))
	for text, want := range map[string]bool{"A2": false, "B2": true, "C2": true, "D2": true, "E2": false, "C1": false, "C3": false} {
		if got := s.Covers(at(text)); got != want {
			t.Errorf("Covers(%s) = %v, want %v", text, got, want)
		}
	}
}

func TestAShipSinksWhenEverySquareIsHit(t *testing.T) {
	s := ship.New("Submarine", at("A1"), at("C1"))
	tests := []struct {
		name   string
		shots  []string
		damage int
		sunk   bool
	}{
		{name: "unharmed"},
		{name: "a shot elsewhere does nothing", shots: []string{"D4"}},
		{name: "one short of sinking", shots: []string{"A1", "C1"}, damage: 2},
		{name: "a repeated shot counts once", shots: []string{"A1", "A1", "B1"}, damage: 2},
		{name: "every square", shots: []string{"C1", "A1", "B1"}, damage: 3, sunk: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			b := attacked(test.shots...)
			if s.Damage(b) != test.damage || s.Sunk(b) != test.sunk {
				t.Errorf("after %v: damage %d, sunk %v; want %d, %v", test.shots, s.Damage(b), s.Sunk(b), test.damage, test.sunk)
			}
		})
	}
}

func TestAShipIsWrittenByItsEnds(t *testing.T) {
	for want, s := range map[string]ship.Ship{
		"A1-A4": ship.New("Cruiser", at("A4"), at("A1")),
		"C3":    ship.New("Dinghy", at("C3"), at("C3")),
	} {
		if got := s.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
