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
	forwards, backwards := latenessOfReplies(set, seen)
	weight := Only(isMidEdge, 0.25)
	if shortest.Length == 1 {
		weight = packedToOneSide(rng)
	} else if forwards != nil {
		weight = Outward(2).except(shortest.Name, Even)
	}
	if forwards == nil {
		return weight.Fleet(set, rng)
	}
	choices := min(30, set.Size.Rows*set.Size.Cols/3) // on a small board, more would give the fleet away
	fleets, err := weight.fleets(set, choices, rng)
	if err != nil {
		return nil, err
	}
	var best []ship.Ship
	mostWorth := math.Inf(-1)
	for _, fleet := range fleets {
		const ifKept, ifReversed = 125, 20 // how much it matters that they keep to their search, or turn it around
		longer := ship.Without(fleet, shortest.Name)
		luck := -math.Log(rng.ExpFloat64()) // so that a fleet which is nearly as good is often chosen
		if worth := ifKept*forwards.ofLast(longer) + ifReversed*backwards.ofLast(longer) + luck; worth > mostWorth {
			best, mostWorth = fleet, worth
		}
	}
	return best, nil
}

// isMidEdge reports whether a placement lies along the edge, well clear of the corners. The plain
// odds come late to the whole edge, and a shooter who expects people comes early to the corners.
func isMidEdge(size board.Size, placement ship.Ship) bool {
	side, end := clearance(size, placement)
	return side == 0 && end >= 2
}

// latenessOfReplies is how the opponent has searched in recent games, and how they would if they fired
// the same shots backwards. Both are nil if that is not known.
func latenessOfReplies(set rules.Set, seen []Game) (forwards, backwards *Lateness) {
	const recentGames, recall = 10, 0.9
	const later = 0.6 // when they would have fired at the squares that they had not reached
	for _, g := range seen[max(0, len(seen)-recentGames):] {
		if len(g.Replies) == 0 {
			continue
		}
		if forwards == nil {
			forwards, backwards = NewLateness(set.Size, set.Fleet, recall), NewLateness(set.Size, set.Fleet, recall)
		}
		end := float64(len(g.Replies)) / float64(set.Size.Rows*set.Size.Cols)
		forwards.See(g.Replies, end+later)
		reversed := slices.Clone(g.Replies)
		slices.Reverse(reversed)
		backwards.See(reversed, 0)
	}
	return forwards, backwards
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
