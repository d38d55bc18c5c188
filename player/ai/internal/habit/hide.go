package habit

import (
	"math"
	"math/rand/v2"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// TowardsTheRim is how Expert hides in a game with a chosen seed, which must deal the same fleet in every release.
func TowardsTheRim() PlacementWeight {
	return Outward(1.15)
}

// Hide draws a fleet for Expert. If it has seen its opponent search, it draws several, and most likely
// keeps one that they would be slow to find.
//
// An opponent might search one way in order to lead it. They gain little, because it chooses among so few,
// and its shortest ship may lie anywhere: to know where that lies would be worth most.
func Hide(set rules.Set, seen []Game, rng *rand.Rand) ([]ship.Ship, error) {
	shortest := shortestOf(set)
	known := searchIn(set.Size, seen)
	weight := Only(isMidEdge, 0.25)
	if shortest.Length == 1 {
		weight = packedToOneSide(rng)
	} else if known.end > 0 {
		weight = Outward(1.15).except(shortest.Name, Outward(0.4))
	}
	if known.end == 0 {
		return weight.Fleet(set, rng)
	}
	choices := min(30, set.Size.Rows*set.Size.Cols/3) // on a small board, more would give the fleet away
	fleets, err := weight.fleets(set, choices, rng)
	if err != nil {
		return nil, err
	}
	// The longer that a search is delayed, the more a change to it would gain. So Expert takes only enough on
	// average, about 7 shots on a classic board. In the other games it hides only from a reversal.
	const ifKept, enough = 250, 0.065
	best := known.choose(fleets, shortest.Name, ifKept, rng)
	if rng.Float64()*known.delay(best, fleets) > enough {
		best = known.choose(fleets, shortest.Name, 0, rng)
	}
	return best, nil
}

// choose picks a fleet, leaving one ship out of account. It weighs the chances that the opponent keeps to their
// search, or turns it around.
func (s search) choose(fleets [][]ship.Ship, leftOut ship.Name, ifKept float64, rng *rand.Rand) (best []ship.Ship) {
	const ifReversed = 15
	mostWorth := math.Inf(-1)
	for _, fleet := range fleets {
		others := ship.Without(fleet, leftOut)
		worth := ifKept*s.findsAll(others) + ifReversed*s.findsAllBackwards(others)
		worth -= math.Log(rng.ExpFloat64()) // luck, so that a fleet which is nearly as good is often chosen
		if worth > mostWorth {
			best, mostWorth = fleet, worth
		}
	}
	return best
}

// isMidEdge reports whether a placement lies along the edge, well clear of the corners. The plain
// odds come late to the whole edge, and a shooter who expects people comes early to the corners.
func isMidEdge(size board.Size, placement ship.Ship) bool {
	side, end := clearance(size, placement)
	return side == 0 && end >= 2
}

// except returns a weight that is another one for a certain ship.
func (weight PlacementWeight) except(name ship.Name, other PlacementWeight) PlacementWeight {
	return func(size board.Size, placement ship.Ship) float64 {
		if placement.Name == name {
			return other(size, placement)
		}
		return weight(size, placement)
	}
}

// packedToOneSide lets ships of one square lie anywhere, and pulls the rest to one side of the board.
// The small ones are found last, and this leaves them the most water to hide in.
func packedToOneSide(rng *rand.Rand) PlacementWeight {
	sides := board.Directions()
	step := sides[rng.IntN(len(sides))].From(space.Coord{}, 1)
	return func(_ board.Size, s ship.Ship) float64 {
		if s.Length() == 1 {
			return 1
		}
		return math.Exp(float64(step.Row*(s.Bow.Row+s.Stern.Row) + step.Col*(s.Bow.Col+s.Stern.Col)))
	}
}
