package ai

import (
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/aim"
	"github.com/battleship/battleship/player/ai/internal/habit"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// expert is what the Expert level keeps through a game.
type expert struct {
	habits        Habits
	enemyIsRandom bool

	style    aim.Style // which is slow to work out, so it is kept
	styleFor rules.Set // the rules that style was worked out for
}

// SetEnemyIsRandom says whether the whole of the other fleet was placed at random. If it was,
// Expert does not look for its opponent's habits in it.
func (a *AI) SetEnemyIsRandom(isRandom bool) {
	if isRandom != a.expert.enemyIsRandom {
		a.expert = expert{habits: a.expert.habits, enemyIsRandom: isRandom}
	}
}

// expertStyle returns how Expert plays this game. The seed varies that, so that an opponent cannot
// learn where it will fire.
func (a *AI) expertStyle(set rules.Set) aim.Style {
	e := &a.expert
	if e.styleFor.Equal(set) {
		return e.style
	}
	habits := e.habits
	if e.enemyIsRandom {
		habits = Habits{}
	}
	e.styleFor = set
	e.style = habits.Style(set)
	e.style.Symmetry = aim.Symmetry(a.seed.Derive("symmetry", 0))
	if e.style.Guarded {
		habit.Jitter(e.style.Weights, set.Size, a.seed.Derive("guard", 0).Rand())
	}
	return e.style
}

// Expectation is what Expert assumes of an opponent that it has not yet met.
type Expectation string

// The expectations. The zero value means ExpectRandom.
const (
	ExpectRandom Expectation = "random" // every layout is equally likely
	ExpectPeople Expectation = "people" // they choose their fleets, so Expert is on its guard
)

// ParseExpectation reads the name of an expectation, in any letter case.
func ParseExpectation(text string) (Expectation, error) {
	return prose.Pick("expectation", text, []Expectation{ExpectRandom, ExpectPeople})
}

// How many fleets are remembered for one size of board, and in all.
const (
	fleetsPerSize = 30
	fleetsInAll   = 120
)

// Habits is what Expert knows of one opponent. It holds the fleets themselves,
// not conclusions, so that stored habits outlive changes to the learning.
type Habits struct {
	Expect Expectation
	Seen   []Sighting // oldest first
	// ChoseSeed says that the opponent chose the game's seed, which must deal the same fleet in every release.
	ChoseSeed bool
}

// Sighting is a fleet that was revealed at the end of a game.
type Sighting struct {
	Size   board.Size
	Fleet  []ship.Ship
	Shots  []space.Coord // that Expert fired at it, in order, if they are known
	Search []space.Coord // its owner's shots at Expert, but for those that went to finish a ship
}

// SightingOf returns what the side that has a view learns, when a fleet is revealed to it.
func SightingOf(v game.View, fleet []ship.Ship) Sighting {
	s := Sighting{Size: v.Rules.Size, Fleet: fleet}
	for _, shot := range v.By(v.Side) {
		s.Shots = append(s.Shots, shot.At)
	}
	waters := board.New(v.Rules.Size) // the side's own, as they were before each shot
	for _, shot := range v.By(v.Side.Other()) {
		if !isFinishing(shot.At, v.Fleet, waters) {
			s.Search = append(s.Search, shot.At)
		}
		waters.Attack(shot.At)
	}
	return s
}

// isFinishing reports whether a square is next to a hit on a ship that is still afloat.
func isFinishing(c space.Coord, fleet []ship.Ship, waters *board.Board) bool {
	isHitBeside := func(at space.Coord) bool { return board.Distance(at, c) == 1 && waters.At(at).Attacked }
	return slices.ContainsFunc(fleet, func(s ship.Ship) bool {
		return !s.Sunk(waters) && slices.ContainsFunc(s.Squares(), isHitBeside)
	})
}

// With returns the habits with one more legal fleet seen, and the oldest forgotten when there
// are too many. It does not change h. The sighting's shots must be on its board.
func (h Habits) With(s Sighting) Habits {
	size := s.Size
	s.Fleet = slices.Clone(s.Fleet)
	s.Shots = slices.Clone(s.Shots)
	s.Search = slices.Clone(s.Search)
	h.Seen = append(slices.Clone(h.Seen), s)
	if len(h.On(size)) > fleetsPerSize {
		oldest := slices.IndexFunc(h.Seen, func(s Sighting) bool { return s.Size == size })
		h.Seen = slices.Delete(h.Seen, oldest, oldest+1)
	}
	h.Seen = h.Seen[max(0, len(h.Seen)-fleetsInAll):]
	return h
}

// On lists the games seen on boards of one size, which are the only ones that
// Expert learns from in a game of that size.
func (h Habits) On(size board.Size) (games []habit.Game) {
	for _, s := range h.Seen {
		if s.Size == size {
			games = append(games, habit.Game{Fleet: s.Fleet, Shots: s.Shots, Search: s.Search})
		}
	}
	return games
}

// Style is how Expert plays a game with these habits, before it adds any chance.
func (h Habits) Style(set rules.Set) aim.Style {
	seen := h.On(set.Size)
	guarded := h.Expect == ExpectPeople
	return aim.Style{
		Weights:   habit.Learn(set, guarded, seen),
		Spacing:   habit.LearnSpacing(set, seen),
		Guarded:   guarded,
		Suspicion: habit.Suspicion(seen),
	}
}

// hide returns a fleet for Expert.
func (h Habits) hide(set rules.Set, rng *rand.Rand) ([]ship.Ship, error) {
	if h.ChoseSeed {
		return habit.TowardsTheRim().Fleet(set, rng)
	}
	return habit.Hide(set, h.On(set.Size), rng)
}
