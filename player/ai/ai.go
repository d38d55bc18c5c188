// Package ai is the computer player, and the coach that is built on it.
//
// Its every move is a function of a game.View, a seed, the Habits that it was given, and whether dice
// placed the other fleet. The two simple levels are in simple.go; docs/ai.md explains the
// strong ones.
package ai

import (
	"fmt"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/aim"
	"github.com/battleship/battleship/player/ai/internal/habit"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Level is how well the computer plays.
type Level string

// The levels.
const (
	Easy   Level = "easy"   // fires at random
	Medium Level = "medium" // hunts at random, then fires next to its hits
	Hard   Level = "hard"   // finishes ships by the odds, but hunts loosely
	Expert Level = "expert" // plays the odds, hides its fleet and learns

	// Baseline always fires at the likeliest square. It is the yardstick in
	// benchmarks, and is not among the Levels offered to players.
	Baseline Level = "baseline"
)

// Levels lists the levels, weakest first.
func Levels() []Level {
	return []Level{Easy, Medium, Hard, Expert}
}

// ParseLevel reads the name of a level, in any letter case.
func ParseLevel(text string) (Level, error) {
	return prose.Pick("level", text, Levels())
}

// AI is a player.Player. It is not safe for use by two goroutines at once.
type AI struct {
	level   Level
	seed    game.Seed
	habits  Habits
	isDealt bool // the enemy's fleet

	// These only save work: a move would be the same without them.
	shooter  *aim.Shooter
	style    aim.Style
	styleFor rules.Set
}

// New returns a computer player. Only Expert makes use of habits.
func New(level Level, seed game.Seed, habits Habits) *AI {
	return &AI{level: level, seed: seed, habits: habits, shooter: new(aim.Shooter)}
}

// Place returns a legal fleet: uniformly random, except that Expert hides.
func (a *AI) Place(set rules.Set) ([]ship.Ship, error) {
	if a.level == Expert {
		return PlaceExpert.Fleet(set, a.seed, 0)
	}
	return PlaceRandom.Fleet(set, a.seed, 0)
}

// TellDealt implements player.Listener. Expert has no need of its guard or its memory against dice.
func (a *AI) TellDealt(isDealt bool) {
	if isDealt != a.isDealt {
		a.isDealt = isDealt
		a.styleFor = rules.Set{}
	}
}

// Aim returns the next volley.
func (a *AI) Aim(v game.View) ([]space.Coord, error) {
	if len(v.Afloat()) == 0 {
		return nil, game.ErrOver
	}
	// Dice drawn afresh for each move make it the same after an undo or a resume.
	rng := a.seed.Derive("aim", len(v.Shots)).Rand()
	switch a.level {
	case Easy:
		return easy(v, rng), nil
	case Medium:
		return medium(v, rng), nil
	case Hard:
		return a.shooter.Hard(v, rng), nil
	case Baseline:
		return a.shooter.Likeliest(v), nil
	case Expert:
		if !a.styleFor.Equal(v.Rules) {
			a.chooseStyle(v.Rules)
		}
		return a.shooter.Expert(v, a.style), nil
	}
	return nil, fmt.Errorf("%w level %q", prose.ErrUnknown, a.level)
}

// chooseStyle throws the dice that Expert keeps for a whole game.
func (a *AI) chooseStyle(set rules.Set) {
	a.styleFor = set
	a.style = a.habits.style(set)
	if a.isDealt {
		a.style = Habits{}.style(set)
	}
	a.style.Symmetry = aim.Symmetry(a.seed.Derive("symmetry", 0))
	if a.style.Guarded {
		habit.Jitter(a.style.Weights, set.Size, a.seed.Derive("guard", 0).Rand())
	}
}
