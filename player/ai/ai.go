// Package ai is the computer player, at four levels. The two simple ones are in simple.go, and
// docs/ai.md explains the strong ones.
//
// It is given a game.View and never the game, so it cannot cheat. The same seed and the same
// view always give the same move.
package ai

import (
	"fmt"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/aim"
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

// AI is the computer's player in one game. It has the methods of a player.Player.
type AI struct {
	level Level
	seed  game.Seed

	shooter aim.Shooter // works out the odds for the strong levels
	expert  expert      // what only Expert needs
}

// New returns a computer player. Habits is what it knows of its opponent. Only Expert makes use
// of that, and Habits{} is to know nothing.
func New(level Level, seed game.Seed, habits Habits) *AI {
	return &AI{level: level, seed: seed, expert: expert{habits: habits}}
}

// Place returns a legal fleet. It is placed at random, except that Expert tries to hide it.
func (a *AI) Place(set rules.Set) ([]ship.Ship, error) {
	rng := a.seed.Derive("fleet", 0).Rand()
	if a.level == Expert {
		return a.expert.habits.hide(set, rng)
	}
	return set.RandomFleet(nil, rng)
}

// Aim returns the next volley.
func (a *AI) Aim(v game.View) ([]space.Coord, error) {
	if len(v.Afloat()) == 0 {
		return nil, game.ErrOver
	}
	// Each move has a seed of its own, so it comes out the same after an undo or a resume.
	rng := a.seed.Derive("aim", len(v.Shots)).Rand()
	switch a.level {
	case Easy:
		return easy(v, rng), nil
	case Medium:
		return medium(v, rng), nil
	case Hard:
		return a.shooter.Hard(v, rng), nil
	case Expert:
		return a.shooter.Expert(v, a.expertStyle(v.Rules)), nil
	case Baseline:
		return a.shooter.Likeliest(v), nil
	}
	return nil, fmt.Errorf("%w level %q", prose.ErrUnknown, a.level)
}
