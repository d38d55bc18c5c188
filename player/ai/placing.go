package ai

import (
	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/habit"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Placing is a way to place fleets. Most are habits for Expert to be tried
// against; a ship that cannot keep to one lies wherever it fits.
type Placing string

// The placings.
const (
	PlaceRandom   Placing = "random"   // every layout equally likely
	PlacePeople   Placing = "people"   // the model of people
	PlaceExpert   Placing = "expert"   // as Expert hides its own
	PlaceRim      Placing = "rim"      // wholly on the rim
	PlaceCentre   Placing = "centre"   // in the middle three fifths, each way
	PlaceLeft     Placing = "left"     // in the left half
	PlaceTriangle Placing = "triangle" // above the diagonal from top left
	PlaceStripes  Placing = "stripes"  // in rows A, C, E and so on
	PlaceAcross   Placing = "across"   // along rows, never down columns
	PlaceSame     Placing = "same"     // one random fleet, again and again
)

// Placings lists them all.
func Placings() []Placing {
	return []Placing{
		PlaceRandom, PlacePeople, PlaceExpert, PlaceRim, PlaceCentre,
		PlaceLeft, PlaceTriangle, PlaceStripes, PlaceAcross, PlaceSame,
	}
}

// ParsePlacing reads the name of a placing, in any letter case.
func ParsePlacing(text string) (Placing, error) {
	return prose.Pick("way to place fleets", text, Placings())
}

// hiding is how far Expert leans to the rim. Less is easier for a shooter that
// plays the plain odds, and more is easier for one that learns.
const hiding = 1.15

// Fleet returns the nth fleet of the opponent that a seed stands for.
func (p Placing) Fleet(set rules.Set, seed game.Seed, n int) ([]ship.Ship, error) {
	if p == PlaceSame {
		n = 0
	}
	rng := seed.Derive("fleet", n).Rand()
	switch p {
	case PlaceRandom, PlaceSame:
		return set.RandomFleet(nil, rng)
	case PlacePeople:
		return habit.Outward(1).Fleet(set, rng)
	case PlaceExpert:
		return habit.Outward(hiding).Fleet(set, rng)
	}
	return habit.Only(p.allows, 1e-12).Fleet(set, rng)
}

func (p Placing) allows(size board.Size, s ship.Ship) bool {
	central := func(c space.Coord) bool {
		rows, cols := habit.Inset(size, c)
		return rows >= size.Rows/5 && cols >= size.Cols/5
	}
	switch p {
	case PlaceRim:
		return habit.OnRim(size, s)
	case PlaceCentre:
		return central(s.Bow) && central(s.Stern)
	case PlaceLeft:
		return s.Stern.Col <= size.Cols/2
	case PlaceTriangle:
		return s.Stern.Row*size.Cols < s.Bow.Col*size.Rows
	case PlaceStripes:
		return s.Bow.Row == s.Stern.Row && s.Bow.Row%2 == 1
	case PlaceAcross:
		return s.Bow.Row == s.Stern.Row
	}
	return true
}
