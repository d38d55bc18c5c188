// Package analysis works out the figures that the coach shows: the odds on each square, a hint
// with its reason, and what each shot of a game cost.
package analysis

import (
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/internal/aim"
	"github.com/battleship/battleship/rules/game"
)

// Coach is Expert with no dice and no memory, who explains its choices and judges others'.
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
	return new(aim.Shooter).Expert(v, c.style(v))
}

func (c Coach) style(v game.View) aim.Style {
	return ai.Habits{Expect: c.Expect}.Style(v.Rules)
}

// Advise is Aim, with the odds and a reason.
func (c Coach) Advise(v game.View) Advice {
	a := Advice{Volley: c.Aim(v), Odds: OddsOf(v)}
	likeliest := a.Odds.Best(1)[0]
	edge := new(aim.Shooter).Compare(v, c.style(v), likeliest)
	a.Reason = reasonFor(a.Odds.At(likeliest)-a.Odds.At(a.Volley[0]), edge)
	a.Shortest = edge.Shortest
	return a
}

// reasonFor explains a choice whose chance falls short of the likeliest by some amount.
func reasonFor(shortfall float64, e aim.Edge) Reason {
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
	case shortfall < 0.01:
		return IsAsLikely
	}
	return FitsLater
}
