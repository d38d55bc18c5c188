package habit

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// wary is the model of people, with more weight where an opponent could profit by defying it.
// That is chiefly by putting the shortest ship inland. The figures come from letting a hider
// and the expert answer each other in turn; see docs/ai.md.
func wary(set rules.Set) PlacementWeight {
	shortest := slices.MinFunc(set.Fleet, func(a, b ship.Class) int { return a.Length - b.Length }).Length
	people := Outward(1)
	return func(size board.Size, placement ship.Ship) float64 {
		side, end := clearance(size, placement)
		switch {
		case placement.Length() != shortest:
		case side >= 2 && end >= 2:
			return 1.5 * people(size, placement)
		case side >= 2 && end == 1:
			return 1.2 * people(size, placement)
		case side == 0 && end >= 2:
			return 1.1 * people(size, placement)
		}
		return people(size, placement)
	}
}

// clearance returns how far a placement's side, and its nearer end, are from the edge.
func clearance(size board.Size, placement ship.Ship) (side, end int) {
	bowRows, bowCols := Inset(size, placement.Bow)
	sternRows, sternCols := Inset(size, placement.Stern)
	if placement.Bow.Row == placement.Stern.Row {
		return bowRows, min(bowCols, sternCols)
	}
	return bowCols, min(bowRows, sternRows)
}

// Suspicion is how far, from 0 to 1, an opponent is suspected of laying the shortest ship against
// another. It is full for a stranger, and for anyone who does so in half of their fleets.
func Suspicion(seen []Game) float64 {
	sheltered := 0
	for _, g := range seen {
		if len(g.Fleet) > 0 && isSheltered(g.Fleet) {
			sheltered++
		}
	}
	return min(1, float64(2+2*sheltered)/float64(2+len(seen)))
}

func isSheltered(fleet []ship.Ship) bool {
	shortest := slices.MinFunc(fleet, func(a, b ship.Ship) int { return a.Length() - b.Length() })
	return slices.ContainsFunc(fleet, func(s ship.Ship) bool { return s != shortest && ship.Gap(s, shortest) <= 1 })
}

// roughness is the spread of the luck that each square is given. More would hide the order of
// the shots no better, and costs shots against everyone.
const roughness = 0.25

// Jitter gives each square some luck for one game, which the placements over it share. Among the
// many nets that are almost equally good, that chooses one which cannot be foreseen.
func Jitter(weights odds.Weights, size board.Size, rng *rand.Rand) {
	luck := make([]float64, size.Rows*size.Cols)
	for at := range luck {
		luck[at] = roughness * rng.NormFloat64()
	}
	for length, slots := range weights {
		for slot, weight := range slots {
			if weight == 0 {
				continue // no placement begins there
			}
			sum := 0.0
			for at := range odds.SquaresOf(size, length, slot) {
				sum += luck[at]
			}
			slots[slot] *= math.Exp(sum / float64(length))
		}
	}
}
