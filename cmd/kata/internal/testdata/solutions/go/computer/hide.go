// Package computer is the opponent: it hides ships and chooses shots.
package computer

import (
	"math/rand"

	"battleship/board"
)

// HideFleet makes a board with the whole fleet placed at random.
func HideFleet(dice *rand.Rand) *board.Board {
	b := &board.Board{}
	for _, kind := range board.Fleet() {
		hide(b, kind, dice)
	}
	return b
}

// hide tries pairs of ends until the rules allow one.
func hide(b *board.Board, kind board.Kind, dice *rand.Rand) {
	squares := board.Squares()
	for {
		ship, err := board.NewShip(kind, pick(squares, dice), pick(squares, dice))
		if err != nil {
			continue
		}
		if b.Place(ship) == nil {
			return
		}
	}
}

// pick chooses one of the squares at random.
func pick(squares []board.Square, dice *rand.Rand) board.Square {
	return squares[dice.Intn(len(squares))]
}
