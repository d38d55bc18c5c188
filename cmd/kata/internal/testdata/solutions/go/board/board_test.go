package board

import (
	"errors"
	"testing"
)

func TestShipsMayTouchButNotOverlap(t *testing.T) {
	var b Board
	if err := b.Place(ship(t, Destroyer, "B1", "B2")); err != nil {
		t.Fatal(err)
	}
	if err := b.Place(ship(t, Submarine, "A2", "C2")); !errors.Is(err, ErrOverlap) {
		t.Errorf("crossing gave %v, want an overlap", err)
	}
	if err := b.Place(ship(t, Submarine, "A1", "A3")); err != nil {
		t.Errorf("touching gave %v", err)
	}
}

// fleet has its Destroyer on A1-A2 and its Submarine on B3-D3.
func fleet(t *testing.T) *Board {
	t.Helper()
	b := &Board{}
	for _, s := range []Ship{ship(t, Destroyer, "A1", "A2"), ship(t, Submarine, "B3", "D3")} {
		if err := b.Place(s); err != nil {
			t.Fatal(err)
		}
	}
	return b
}

func wantShot(t *testing.T, b *Board, name string, want Result) {
	t.Helper()
	if got, err := b.Fire(sq(t, name)); err != nil || got != want {
		t.Errorf("Fire(%s) = %v, %v, want %v", name, got, err, want)
	}
}

func TestMissAndHit(t *testing.T) {
	b := fleet(t)
	wantShot(t, b, "D4", Miss)
	wantShot(t, b, "A1", Hit)
}

func TestLastSquareSinks(t *testing.T) {
	b := fleet(t)
	wantShot(t, b, "D3", Hit)
	wantShot(t, b, "A2", Hit)
	wantShot(t, b, "B3", Hit)
	wantShot(t, b, "A1", Sunk)
	wantShot(t, b, "C3", Sunk)
}

func TestRepeatIsRefused(t *testing.T) {
	b := fleet(t)
	wantShot(t, b, "A1", Hit)
	if _, err := b.Fire(sq(t, "A1")); !errors.Is(err, ErrRepeat) {
		t.Errorf("got %v, want a repeat", err)
	}
}

func TestAllSunk(t *testing.T) {
	b := fleet(t)
	for _, name := range []string{"A1", "A2", "B3", "C3", "D3"} {
		if b.AllSunk() {
			t.Errorf("all sunk before %s", name)
		}
		b.Fire(sq(t, name))
	}
	if !b.AllSunk() {
		t.Error("still afloat after five hits")
	}
}
