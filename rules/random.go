package rules

import (
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/ship"
)

// RandomFleet returns the ships already placed, followed by the rest of the
// fleet in random placements. Every legal layout is equally likely, unless the
// fleet is so tight that maxDeals tries fail. Then pack searches for a way to
// place it, or says that there is none.
func (s Set) RandomFleet(placed []ship.Ship, rng *rand.Rand) ([]ship.Ship, error) {
	var choices [][]ship.Ship
	for _, class := range s.Unplaced(placed) {
		placements := class.Berths(s.Size)
		if len(placements) == 0 {
			return s.pack(placed, rng) // the ship is too long for the board, and pack has the error for that
		}
		choices = append(choices, placements)
	}
	fleet := slices.Clone(placed)
	for range maxDeals {
		var ok bool
		fleet, ok = s.deal(fleet[:len(placed)], choices, rng) // each try starts from the ships placed
		if ok {
			return fleet, nil
		}
	}
	return s.pack(placed, rng)
}

// deal adds one placement from each list, and gives up the whole fleet at the first
// clash. Drawing only the clashing ship again would favour crowded layouts.
func (s Set) deal(fleet []ship.Ship, choices [][]ship.Ship, rng *rand.Rand) ([]ship.Ship, bool) {
	for _, placements := range choices {
		next := placements[rng.IntN(len(placements))]
		for _, other := range fleet {
			if s.Clash(next, other) {
				return fleet, false
			}
		}
		fleet = append(fleet, next)
	}
	return fleet, true
}
