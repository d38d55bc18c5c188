// Package placing is some ways to place a fleet. Most are habits that a person might have, for
// the computer to be measured against.
package placing

import (
	"math/rand/v2"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/habit"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Way is a way to place fleets. A ship that cannot keep to one lies wherever it fits.
type Way string

// The ways.
const (
	Random   Way = "random"   // every layout equally likely
	People   Way = "people"   // the model of people
	Expert   Way = "expert"   // as Expert hides its own, in a game with a chosen seed
	Rim      Way = "rim"      // wholly on the rim
	Centre   Way = "centre"   // in the middle three fifths, each way
	Left     Way = "left"     // in the left half
	Triangle Way = "triangle" // above the diagonal from top left
	Stripes  Way = "stripes"  // in rows A, C, E and so on
	Across   Way = "across"   // along rows, never down columns
	Apart    Way = "apart"    // at random, but no two ships touch
	Same     Way = "same"     // one random fleet, again and again
)

// Ways lists every Way.
func Ways() []Way {
	return []Way{
		Random, People, Expert, Rim, Centre,
		Left, Triangle, Stripes, Across, Apart, Same,
	}
}

// Parse reads the name of a way, in any letter case.
func Parse(text string) (Way, error) {
	return prose.Pick("way to place fleets", text, Ways())
}

// Fleet returns the nth fleet of the opponent that a seed stands for.
func (w Way) Fleet(set rules.Set, seed game.Seed, n int) ([]ship.Ship, error) {
	if w == Same {
		n = 0
	}
	rng := seed.Derive("fleet", n).Rand()
	switch w {
	case Random, Same:
		return set.RandomFleet(nil, rng)
	case Apart:
		return apart(set, rng)
	case People:
		return habit.Outward(1).Fleet(set, rng)
	case Expert:
		return habit.TowardsTheRim().Fleet(set, rng)
	}
	const almostNever = 1e-12
	return habit.Only(w.allows, almostNever).Fleet(set, rng)
}

// apart deals a fleet as if the rules forbade touching, if there is room for that.
func apart(set rules.Set, rng *rand.Rand) ([]ship.Ship, error) {
	strict := set
	strict.Touch = rules.NoTouching
	if fleet, err := strict.RandomFleet(nil, rng); err == nil {
		return fleet, nil
	}
	return set.RandomFleet(nil, rng)
}

func (w Way) allows(size board.Size, s ship.Ship) bool {
	central := func(c space.Coord) bool {
		rows, cols := habit.Inset(size, c)
		return rows >= size.Rows/5 && cols >= size.Cols/5
	}
	switch w {
	case Rim:
		return habit.OnRim(size, s)
	case Centre:
		return central(s.Bow) && central(s.Stern)
	case Left:
		return s.Stern.Col <= size.Cols/2
	case Triangle:
		return s.Stern.Row*size.Cols < s.Bow.Col*size.Rows
	case Stripes:
		return s.Bow.Row == s.Stern.Row && s.Bow.Row%2 == 1
	case Across:
		return s.Bow.Row == s.Stern.Row
	}
	return true
}
