package packing_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/internal/packing"
	"github.com/battleship/battleship/ship"
)

func boats(lengths ...int) (classes []ship.Class) {
	for i, length := range lengths {
		classes = append(classes, ship.Class{Name: ship.Name(fmt.Sprint("Boat", i)), Length: length})
	}
	return classes
}

func TestAFullBoardIsPackedAroundAShipThatIsPlaced(t *testing.T) {
	size := board.Size{Rows: 3, Cols: 3}
	middle := space.Coord{Row: 2, Col: 2}
	placed := []ship.Ship{ship.New("Raft", middle, middle)}
	fleet, fit := packing.Search(size, 0, placed, boats(2, 2, 2, 2), rand.New(rand.NewPCG(1, 1)), packing.Quick)
	covered := map[space.Coord]bool{}
	for _, s := range fleet {
		for _, c := range s.Squares() {
			covered[c] = size.Contains(c)
		}
	}
	if fit != packing.Found || len(fleet) != 5 || fleet[0] != placed[0] {
		t.Fatalf("got %v, %v", fleet, fit)
	}
	for _, c := range size.Coords() {
		if !covered[c] {
			t.Errorf("%v leaves %v open", fleet, c)
		}
	}
}

func TestAMarginOfWaterCanMakeAFleetImpossible(t *testing.T) {
	size := board.Size{Rows: 3, Cols: 3}
	for margin, want := range []packing.Fit{packing.Found, packing.Impossible} {
		if fleet, fit := packing.Search(size, margin, nil, boats(3, 2, 2), rand.New(rand.NewPCG(1, 1)), packing.Thorough); fit != want {
			t.Errorf("with a margin of %d: got %v, %v", margin, fleet, fit)
		}
	}
}
