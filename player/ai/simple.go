package ai

import (
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/game"
)

// easy fires at random, but never twice at one square.
func easy(v game.View, rng *rand.Rand) []space.Coord {
	return shuffled(v.Untried(), rng)[:v.Due]
}

// medium hunts at random until it hits, and then fires next to its hits until
// the chart shows them all as wrecks. That finishes ships side by side too.
func medium(v game.View, rng *rand.Rand) []space.Coord {
	chart := v.Chart()
	var beside, open, empty []space.Coord
	for _, c := range shuffled(v.Untried(), rng) {
		switch {
		case chart.At(c) == game.Empty:
			empty = append(empty, c)
		case besideDamage(chart, c):
			beside = append(beside, c)
		default:
			open = append(open, c)
		}
	}
	return slices.Concat(beside, open, empty)[:v.Due]
}

func besideDamage(chart game.Chart, c space.Coord) bool {
	for _, d := range board.Directions() {
		if chart.At(d.From(c, 1)) == game.Damaged {
			return true
		}
	}
	return false
}

func shuffled(squares []space.Coord, rng *rand.Rand) []space.Coord {
	rng.Shuffle(len(squares), func(i, j int) { squares[i], squares[j] = squares[j], squares[i] })
	return squares
}
