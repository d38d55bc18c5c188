package ai

import (
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai/internal/aim"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// NewEntrant returns a level for a series of games. It starts from the given
// habits, and learns each fleet that is revealed to it.
func NewEntrant(level Level, habits Habits) player.Entrant {
	return &entrant{level: level, habits: habits}
}

type entrant struct {
	level   Level
	habits  Habits
	shooter aim.Shooter // its memory is reused from game to game
}

func (e *entrant) Name() player.Name { return player.Name(e.level) }

func (e *entrant) Enter(_ rules.Set, seed game.Seed) player.Player {
	return &AI{level: e.level, seed: seed, habits: e.habits, shooter: &e.shooter}
}

func (e *entrant) Debrief(d player.Debrief) {
	if e.level == Expert && len(d.Enemy) > 0 {
		e.habits = e.habits.With(SightingOf(d.View, d.Enemy))
	}
}

func (e *entrant) Close() {}
