// Package analysis works out the figures that the coach shows: the odds on each square, a hint
// with its reason, and what each shot of a game cost.
package analysis

import (
	"cmp"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/internal/aim"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules/game"
)

// Coach is Expert with no randomness and no memory, who explains its choices and judges others'.
type Coach struct {
	Expect ai.Expectation // of the fleet that is being fired at
}

// Reason is why Expert's first square is its choice. All but the first two say why it is better
// than the likeliest.
type Reason int

// The reasons.
const (
	IsLikeliest Reason = iota
	IsAsLikely         // or very nearly
	IsFavoured         // an opponent who chooses their fleet is likelier to hide there
	Finishes           // it may be part of a wounded ship, and the likeliest is not
	AlsoHunts          // both may be, but a miss there does more to find the unhit ships
	FindsShort         // it is likelier to hold the shortest ship, which takes longest to find
	IsOnNet            // it is among the few squares that the shortest ship cannot slip between
	FitsLater          // it leaves less for the shots that follow
)

// Advice is Expert's volley, and the reason for its first square.
type Advice struct {
	Volley   []space.Coord
	Odds     Odds
	Reason   Reason
	Shortest int // the length of the shortest ship that may be unhit
}

// Aim returns the volley that Expert would fire. The game must not be over.
func (c Coach) Aim(v game.View) []space.Coord {
	var shooter aim.Shooter
	return shooter.Expert(v, c.style(v))
}

func (c Coach) style(v game.View) aim.Style {
	habits := ai.Habits{Expect: c.Expect}
	return habits.Style(v.Rules)
}

// Advise is Aim, with the odds and a reason.
func (c Coach) Advise(v game.View) Advice {
	a := Advice{Volley: c.Aim(v), Odds: OddsOf(v)}
	likeliest := a.Odds.Best(1)[0]
	var shooter aim.Shooter
	edge := shooter.Compare(v, c.style(v), likeliest)
	a.Reason = reasonFor(a.Odds.At(likeliest)-a.Odds.At(a.Volley[0]), edge)
	a.Shortest = edge.Shortest
	return a
}

// reasonFor explains a choice whose chance falls short of the likeliest by some amount.
func reasonFor(shortfall float64, e aim.Edge) Reason {
	const tooCloseToMatter = 0.01
	switch {
	case shortfall <= 0:
		return IsLikeliest
	case e.Favoured:
		return IsFavoured
	case e.Finishing && !e.RivalToo:
		return Finishes
	case e.Finishing && e.Hunts:
		return AlsoHunts
	case !e.Finishing && e.Shorter:
		return FindsShort
	case !e.Finishing && e.Netted:
		return IsOnNet
	case shortfall < tooCloseToMatter:
		return IsAsLikely
	}
	return FitsLater
}

// effort is the work allowed for one position: to count it, or failing that to walk among its layouts.
type effort struct{ count, walk int }

// fullEffort is enough to count any classic position exactly.
var fullEffort = effort{count: 450_000_000, walk: 12_000}

// Odds is the chance of a ship on each square, taking every layout that fits
// the answers so far to be equally likely. Even an estimate is 0 or 1 only where
// that is proven, and adds up to the ship squares that are left.
type Odds struct {
	Layouts float64 // how many fit: a whole number if Exact, and rough if not
	Exact   bool    // counted, not estimated

	size    board.Size
	chances []float64
	untried []space.Coord
}

// OddsOf works out the odds from what one side has seen.
func OddsOf(v game.View) Odds {
	return oddsWithin(v, fullEffort)
}

func oddsWithin(v game.View, e effort) Odds {
	var p odds.Position
	p.Read(v, nil)
	o := Odds{size: p.Size, untried: v.Untried()}
	o.Layouts, o.Exact = p.Count(e.count)
	if o.Exact {
		o.chances = p.Chances()
	} else {
		p.Refine(e.walk)
		o.chances = p.CalibratedChances()
	}
	return o
}

// At returns the chance, from 0 to 1, that a ship lies on c.
func (o Odds) At(c space.Coord) float64 {
	if !o.size.Contains(c) {
		return 0
	}
	// Rounding makes squares that are equal by symmetry compare as equal.
	const grain = 1e12
	return min(1, float64(int64(o.chances[odds.SquareOf(o.size, c)]*grain+0.5))/grain)
}

// Best lists at most n untried squares, likeliest first.
func (o Odds) Best(n int) []space.Coord {
	best := slices.Clone(o.untried)
	slices.SortStableFunc(best, func(a, b space.Coord) int { return cmp.Compare(o.At(b), o.At(a)) })
	return best[:min(n, len(best))]
}
