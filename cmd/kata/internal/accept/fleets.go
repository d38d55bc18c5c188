package accept

import (
	"math/rand/v2"
	"slices"

	"github.com/samber/lo"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// answer is the set of things that a shot may have done, as far as the game has told.
type answer int

const (
	miss      answer = 1 << game.Miss
	hit       answer = 1 << game.Hit
	sunk      answer = 1 << game.Sunk
	anyAnswer        = miss | hit | sunk
)

var outcomes = []game.Outcome{game.Miss, game.Hit, game.Sunk}

func answerOf(allowed ...game.Outcome) answer {
	return lo.SumBy(allowed, func(outcome game.Outcome) answer { return 1 << outcome })
}

func (a answer) allows(outcome game.Outcome) bool {
	return a&answerOf(outcome) != 0
}

// String is "miss", or "hit or sunk".
func (a answer) String() string {
	return prose.List(lo.Map(only(outcomes, a.allows), func(o game.Outcome, _ int) string { return o.String() }), "or")
}

// shot is a square, and the answer that was given.
type shot struct {
	at     space.Coord
	answer answer
}

func (s shot) isHit() bool {
	return !s.answer.allows(game.Miss)
}

func countHits(shots []shot) int {
	return lo.CountBy(shots, shot.isHit)
}

func squaresOf(shots []shot) []space.Coord {
	return inOrder(lo.Map(shots, func(s shot, _ int) space.Coord { return s.at }))
}

func isFiredAt(shots []shot, c space.Coord) bool {
	return slices.ContainsFunc(shots, func(s shot) bool { return s.at == c })
}

// unfired returns those of some squares that none of some shots was at.
func unfired(squares []space.Coord, shots []shot) []space.Coord {
	return only(squares, func(c space.Coord) bool { return !isFiredAt(shots, c) })
}

// fleet is ships in the order of the brief.
type fleet []ship.Ship

// poolOf cannot fail, since a brief's fleet is known to fit.
func poolOf(set rules.Set, rng *rand.Rand) []fleet {
	return lo.Times(600, func(int) fleet { return lo.Must(set.RandomFleet(nil, rng)) })
}

func isUpright(s ship.Ship) bool {
	return s.Bow.Row != s.Stern.Row
}

// squares goes ship by ship.
func (f fleet) squares() []space.Coord {
	return lo.FlatMap(f, func(s ship.Ship, _ int) []space.Coord { return s.Squares() })
}

// shipAt returns the index of the ship on a square, or -1.
func (f fleet) shipAt(c space.Coord) int {
	return slices.IndexFunc(f, func(s ship.Ship) bool { return s.Covers(c) })
}

func (f fleet) covers(c space.Coord) bool {
	return f.shipAt(c) >= 0
}

// answer is the true one to a new shot, after some earlier ones.
func (f fleet) answer(c space.Coord, earlier []shot) game.Outcome {
	switch {
	case !f.covers(c):
		return game.Miss
	case len(unfired(f[f.shipAt(c)].Squares(), earlier)) == 1:
		return game.Sunk
	}
	return game.Hit
}

// fleetThatFits looks for one that would have given the answers in each of some games. It returns nil if there is none.
func (j *judge) fleetThatFits(games ...[]shot) fleet {
	return j.fleetOutside(func(ship.Ship) bool { return false }, games...)
}

// fleetOutside is fleetThatFits, with some places barred.
func (j *judge) fleetOutside(isBarred func(ship.Ship) bool, games ...[]shot) fleet {
	places := lo.Map(j.Brief.Rules.Fleet, func(class ship.Class, _ int) []ship.Ship {
		return only(class.Berths(j.Brief.Rules.Size), func(s ship.Ship) bool {
			return !isBarred(s) && lo.EveryBy(games, func(shots []shot) bool { return fits(s, shots) })
		})
	})
	return j.complete(nil, places, squaresOf(only(slices.Concat(games...), shot.isHit)))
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
func (j *judge) complete(placed fleet, places [][]ship.Ship, hits []space.Coord) fleet {
	bare := slices.IndexFunc(hits, func(c space.Coord) bool { return !placed.covers(c) })
	if len(places) == 0 && bare < 0 {
		return placed
	}
	if slices.ContainsFunc(places, func(list []ship.Ship) bool { return len(list) == 0 }) {
		return nil
	}
	for i, list := range places {
		for _, s := range list {
			// Once every hit is on a ship, the order of the rest makes no difference.
			isNext := bare >= 0 && s.Covers(hits[bare]) || bare < 0 && i == 0
			if isNext && j.Brief.Rules.CheckPlacement(placed, s) == nil {
				if whole := j.complete(append(slices.Clone(placed), s), lo.DropByIndex(places, i), hits); whole != nil {
					return whole
				}
			}
		}
	}
	return nil
}
