package game

import (
	"slices"
	"testing"

	"battleship/board"
)

// fixedFleet has its Destroyer on A1-A2 and its Submarine on B3-D3.
func fixedFleet() *board.Board {
	b := &board.Board{}
	destroyer, _ := parseShip(board.Destroyer, "A1 A2")
	submarine, _ := parseShip(board.Submarine, "B3 D3")
	b.Place(destroyer)
	b.Place(submarine)
	return b
}

func TestDraw(t *testing.T) {
	b := fixedFleet()
	for _, name := range []string{"A1", "A2", "B3", "D1"} {
		s, _ := board.ParseSquare(name)
		b.Fire(s)
	}
	own := []string{"  1 2 3 4", "A # # . .", "B . . X .", "C . . S .", "D o . S ."}
	if got := draw(b, showShips); !slices.Equal(got, own) {
		t.Errorf("got %q, want %q", got, own)
	}
	enemy := []string{"  1 2 3 4", "A # # . .", "B . . X .", "C . . . .", "D o . . ."}
	if got := draw(b, hideShips); !slices.Equal(got, enemy) {
		t.Errorf("got %q, want %q", got, enemy)
	}
}

func TestBoardIsShownWhilePlacing(t *testing.T) {
	wantCount(t, run("p", "A1 A2"), "A D D . .", 1)
}
