package computer

import (
	"math/rand"
	"testing"

	"battleship/board"
)

func dice(seed int64) *rand.Rand {
	return rand.New(rand.NewSource(seed))
}

func shipSquares(b *board.Board) []board.Square {
	var squares []board.Square
	for _, s := range board.Squares() {
		if _, found := b.ShipAt(s); found {
			squares = append(squares, s)
		}
	}
	return squares
}

func TestHidesWholeFleetInManyPlaces(t *testing.T) {
	used := map[board.Square]int{}
	for seed := range int64(50) {
		squares := shipSquares(HideFleet(dice(seed)))
		if len(squares) != 5 {
			t.Fatalf("seed %d: ships cover %v, want 5 squares", seed, squares)
		}
		for _, s := range squares {
			used[s]++
		}
	}
	if len(used) != 16 {
		t.Errorf("only %d squares were ever used", len(used))
	}
}
