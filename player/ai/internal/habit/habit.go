// Package habit describes where opponents like to put their ships. It places
// fleets by a given preference, and learns a preference from the fleets that it has seen.
package habit

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// PlacementWeight says how much a placement is liked, beside the others of its length.
type PlacementWeight func(size board.Size, placement ship.Ship) float64

// Even likes all placements alike.
func Even(board.Size, ship.Ship) float64 { return 1 }

// Outward leans to the rim and the corners. At strength 1 it is the model of
// people, which reproduces how often each zone is occupied in C. Liam Brown's
// battleship-data. A negative strength leans inland.
func Outward(strength float64) PlacementWeight {
	return func(size board.Size, placement ship.Ship) float64 {
		pull := 0.0
		for row := placement.Bow.Row; row <= placement.Stern.Row; row++ {
			for col := placement.Bow.Col; col <= placement.Stern.Col; col++ {
				pull += pullOf(size, space.Coord{Row: row, Col: col})
			}
		}
		return math.Exp(strength * pull / float64(placement.Length()))
	}
}

// pullOf is how much people like a square, by its zone: a corner, the rim, or next to the rim.
func pullOf(size board.Size, c space.Coord) float64 {
	down, across := Inset(size, c)
	switch {
	case down == 0 && across == 0:
		return 2.81
	case down == 0 || across == 0:
		return 0.71
	case down == 1 || across == 1:
		return 0.48
	}
	return 0
}

// Inset returns how many rows, and how many columns, lie between c and the edge.
func Inset(size board.Size, c space.Coord) (rows, cols int) {
	return min(c.Row-1, size.Rows-c.Row), min(c.Col-1, size.Cols-c.Col)
}

// Only likes the placements that pass a test, and gives the others a small weight.
func Only(test func(board.Size, ship.Ship) bool, others float64) PlacementWeight {
	return func(size board.Size, placement ship.Ship) float64 {
		if test(size, placement) {
			return 1
		}
		return others
	}
}

// OnRim reports whether a placement lies wholly on the rim.
func OnRim(size board.Size, s ship.Ship) bool {
	return s.Stern.Row == 1 || s.Stern.Col == 1 || s.Bow.Row == size.Rows || s.Bow.Col == size.Cols
}

// Fleet draws a legal fleet, each as likely as the product of its placements' weights.
func (weight PlacementWeight) Fleet(set rules.Set, rng *rand.Rand) ([]ship.Ship, error) {
	fleets, err := weight.fleets(set, 1, rng)
	if err != nil {
		return nil, err
	}
	return fleets[0], nil
}

// fleets draws some fleets. It starts from a uniform one and offers each ship random placements,
// which it takes with the odds of the new weight to the old (Metropolis).
func (weight PlacementWeight) fleets(set rules.Set, count int, rng *rand.Rand) (fleets [][]ship.Ship, err error) {
	const offersAtFirst, offersBetween = 100, 10 // to each ship: enough for it to forget where it was
	fleet, err := set.RandomFleet(nil, rng)
	if err != nil {
		return nil, err
	}
	placements := make([][]ship.Ship, len(fleet))
	for i, class := range set.Fleet {
		placements[i] = class.Berths(set.Size)
	}
	for offers := offersAtFirst; len(fleets) < count; offers = offersBetween {
		for move := range offers * len(fleet) {
			i := move % len(fleet)
			offer := placements[i][rng.IntN(len(placements[i]))]
			clashes := slices.ContainsFunc(fleet, func(s ship.Ship) bool {
				return s.Name != offer.Name && set.Clash(s, offer)
			})
			if !clashes && rng.Float64()*weight(set.Size, fleet[i]) < weight(set.Size, offer) {
				fleet[i] = offer
			}
		}
		fleets = append(fleets, slices.Clone(fleet))
	}
	return fleets, nil
}

// guardedWeight is the model of people, with more weight where an opponent could profit by defying it.
// That is chiefly by putting the shortest ship inland. The figures come from letting a hider
// and the expert answer each other in turn; see docs/ai.md.
func guardedWeight(set rules.Set) PlacementWeight {
	shortest := shortestOf(set).Length
	people := Outward(1)
	return func(size board.Size, placement ship.Ship) float64 {
		side, end := clearance(size, placement)
		switch {
		case placement.Length() != shortest:
			return people(size, placement)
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

func shortestOf(set rules.Set) ship.Class {
	return slices.MinFunc(set.Fleet, func(a, b ship.Class) int { return a.Length - b.Length })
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
	touching := 0
	for _, g := range seen {
		if len(g.Fleet) > 0 && shortestTouchesAnother(g.Fleet) {
			touching++
		}
	}
	return min(1, float64(2+2*touching)/float64(2+len(seen)))
}

func shortestTouchesAnother(fleet []ship.Ship) bool {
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
