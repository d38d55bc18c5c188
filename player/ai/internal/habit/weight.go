// Package habit describes where opponents like to put their ships. It places
// fleets to a taste, and infers a taste from the fleets that it has seen.
package habit

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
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

// movesPerShip is enough for a fleet to forget where it started.
const movesPerShip = 100

// Fleet draws a legal fleet, each as likely as the product of its placements'
// weights. It starts from a uniform fleet and offers each ship random placements,
// which it takes with the odds of the new weight to the old (Metropolis).
func (t PlacementWeight) Fleet(set rules.Set, rng *rand.Rand) ([]ship.Ship, error) {
	fleet, err := set.RandomFleet(nil, rng)
	if err != nil {
		return nil, err
	}
	placements := make([][]ship.Ship, len(fleet))
	for i, class := range set.Fleet {
		placements[i] = class.Berths(set.Size)
	}
	for move := range movesPerShip * len(fleet) {
		i := move % len(fleet)
		offer := placements[i][rng.IntN(len(placements[i]))]
		clashes := slices.ContainsFunc(fleet, func(s ship.Ship) bool {
			return s.Name != offer.Name && set.Clash(s, offer)
		})
		if !clashes && rng.Float64()*t(set.Size, fleet[i]) < t(set.Size, offer) {
			fleet[i] = offer
		}
	}
	return fleet, nil
}

// Hiding is how Expert places its own fleet: it leans to the rim. Leaning less is easier for a
// shooter that plays the plain odds, and more is easier for one that learns.
func Hiding() PlacementWeight {
	return Outward(1.15)
}
