package habit

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// TowardsTheRim is how Expert usually hides from a stranger. Leaning less is easier for a shooter
// that plays the plain odds, and more is easier for one that learns.
func TowardsTheRim() PlacementWeight {
	return Outward(1.15)
}

// Hide draws a fleet for Expert. If it has seen its opponent search, it draws a few, and keeps the one
// that they would be slowest to find.
//
// An opponent might search one way in order to lead it. They gain little, because it chooses among
// so few, and leaves its shortest ship to chance: to know where that lies would be worth most.
func Hide(set rules.Set, seen []Game, rng *rand.Rand) ([]ship.Ship, error) {
	shortest := shortestOf(set)
	lateness := latenessOfReplies(set, seen)
	weight := TowardsTheRim()
	if shortest.Length == 1 {
		weight = packedToOneSide(rng)
	} else if lateness != nil {
		weight = weight.except(shortest.Name, Outward(0.5))
	}
	if lateness == nil {
		return weight.Fleet(set, rng)
	}
	choices := min(12, 1+set.Size.Rows*set.Size.Cols/9) // on a small board, more would give the fleet away
	fleets, err := weight.fleets(set, choices, rng)
	if err != nil {
		return nil, err
	}
	worth := func(fleet []ship.Ship) float64 {
		const againstReversing = 0.2 // one early ship is a late one, if they turn their search around
		first, last := lateness.Span(ship.Without(fleet, shortest.Name))
		return last - againstReversing*first
	}
	return slices.MaxFunc(fleets, func(a, b []ship.Ship) int { return cmp.Compare(worth(a), worth(b)) }), nil
}

// latenessOfReplies is how the opponent has searched in recent games, or nil if that is not known.
func latenessOfReplies(set rules.Set, seen []Game) (lateness *Lateness) {
	const recentGames, recall = 10, 0.9
	const soonAfter = 0.1 // when they would have fired at the squares that they had not reached
	for _, g := range seen[max(0, len(seen)-recentGames):] {
		if len(g.Replies) == 0 {
			continue
		}
		if lateness == nil {
			lateness = NewLateness(set.Size, set.Fleet, recall)
		}
		end := float64(len(g.Replies)) / float64(set.Size.Rows*set.Size.Cols)
		lateness.See(g.Replies, end+soonAfter)
	}
	return lateness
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
