package accept

import (
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// fleet is ships in the order of the brief.
type fleet []ship.Ship

func (f fleet) squares() (squares []space.Coord) {
	for _, s := range f {
		squares = append(squares, s.Squares()...)
	}
	return inOrder(squares)
}

// shot is a square, and the answer that was given.
type shot struct {
	at     space.Coord
	answer answer
}

// answer is what a shot may have done, as far as the game has told.
type answer struct {
	miss, hit, sunk bool
}

var anyAnswer = answer{miss: true, hit: true, sunk: true}

// answerOf allows just one outcome.
func answerOf(outcome game.Outcome) answer {
	return answer{miss: outcome == game.Miss, hit: outcome == game.Hit, sunk: outcome == game.Sunk}
}

func (a answer) allows(outcome game.Outcome) bool {
	return outcome == game.Miss && a.miss || outcome == game.Hit && a.hit || outcome == game.Sunk && a.sunk
}

// String is "miss", or "hit or sunk".
func (a answer) String() string {
	var words []string
	for _, outcome := range only([]game.Outcome{game.Miss, game.Hit, game.Sunk}, a.allows) {
		words = append(words, outcome.String())
	}
	return prose.List(words, "or")
}

func squaresOf(shots []shot) (squares []space.Coord) {
	for _, s := range shots {
		squares = append(squares, s.at)
	}
	return inOrder(squares)
}

func poolOf(set rules.Set, rng *rand.Rand) (pool []fleet) {
	for range 600 {
		f, _ := set.RandomFleet(nil, rng) // a brief's fleet is known to fit
		pool = append(pool, f)
	}
	return pool
}

func isFiredAt(shots []shot, c space.Coord) bool {
	return slices.ContainsFunc(shots, func(s shot) bool { return s.at == c })
}

func countHits(shots []shot) int {
	return len(only(shots, func(s shot) bool { return !s.answer.miss }))
}

// shipAt returns the index of the ship on a square, or -1.
func (f fleet) shipAt(c space.Coord) int {
	return slices.IndexFunc(f, func(s ship.Ship) bool { return s.Covers(c) })
}

func (f fleet) covers(c space.Coord) bool {
	return f.shipAt(c) >= 0
}

// answer is the true one to a shot, after some earlier ones.
func (f fleet) answer(c space.Coord, earlier []shot) game.Outcome {
	i := f.shipAt(c)
	if i < 0 {
		return game.Miss
	}
	if len(only(earlier, func(s shot) bool { return f[i].Covers(s.at) })) == f[i].Length()-1 {
		return game.Sunk
	}
	return game.Hit
}

func anywhere(ship.Ship) bool { return true }

// fleetThatFits looks for one that would have given the answers in each of some games, with its
// ships in places that are allowed. It returns nil if there is none.
func fleetThatFits(set rules.Set, isAllowed func(ship.Ship) bool, games ...[]shot) fleet {
	hits := squaresOf(only(slices.Concat(games...), func(s shot) bool { return !s.answer.miss }))
	places := make([][]ship.Ship, len(set.Fleet))
	for i, class := range set.Fleet {
		places[i] = slices.DeleteFunc(class.Berths(set.Size), func(s ship.Ship) bool {
			return !isAllowed(s) || slices.ContainsFunc(games, func(shots []shot) bool { return !fits(s, shots) })
		})
	}
	return complete(set, nil, places, hits)
}

// fits reports whether a ship agrees with the answers to the shots that fell on it.
func fits(s ship.Ship, shots []shot) bool {
	for i, fired := range shots {
		if s.Covers(fired.at) && !fired.answer.allows(fleet{s}.answer(fired.at, shots[:i])) {
			return false
		}
	}
	return true
}

// complete adds a ship from each list of places, so that every hit is on a ship.
func complete(set rules.Set, placed fleet, places [][]ship.Ship, hits []space.Coord) fleet {
	bare := slices.IndexFunc(hits, func(c space.Coord) bool { return placed.shipAt(c) < 0 })
	if len(places) == 0 && bare < 0 {
		return placed
	}
	if slices.ContainsFunc(places, func(list []ship.Ship) bool { return len(list) == 0 }) {
		return nil
	}
	for i, list := range places {
		for _, s := range list {
			if bare >= 0 && !s.Covers(hits[bare]) || set.CheckPlacement(placed, s) != nil {
				continue
			}
			others := slices.Delete(slices.Clone(places), i, i+1)
			if whole := complete(set, append(slices.Clone(placed), s), others, hits); whole != nil {
				return whole
			}
		}
		if bare < 0 {
			break // the order of the rest makes no difference
		}
	}
	return nil
}
