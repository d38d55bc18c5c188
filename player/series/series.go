// Package series is a player that stays for more than one game, as in a tournament.
package series

import (
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// Entrant plays a series of games against one opponent, one at a time, and may
// learn as it goes.
type Entrant interface {
	Name() player.Name
	// Enter starts a game. The seed is for the player's own random choices.
	Enter(set rules.Set, seed game.Seed) player.Player
	// Finish says how that game ended.
	Finish(e Ending)
	// Close ends the series.
	Close()
}

// Ending is what a side may know once a game is over.
type Ending struct {
	View    game.View
	Enemy   []ship.Ship // the opponent's fleet; empty if it is not revealed
	Won     bool
	Forfeit bool // this side was put out
}

// EndingOf returns what one side may know of a finished game.
func EndingOf(g *game.Game, side game.Side) Ending {
	winner, _ := g.Winner()
	concession, _ := g.Concession()
	forfeit := concession.Side == side && concession.Forfeit != ""
	e := Ending{View: g.View(side), Won: winner == side, Forfeit: forfeit}
	if g.Over() && g.Placed(side.Other()) {
		e.Enemy = g.Fleet(side.Other())
	}
	return e
}

// Computer returns one of the computer's levels as an entrant. It starts from the given
// habits, and Expert learns each fleet that is revealed to it.
func Computer(level ai.Level, habits ai.Habits) Entrant {
	return &computer{level: level, habits: habits}
}

type computer struct {
	level  ai.Level
	habits ai.Habits
}

func (c *computer) Name() player.Name {
	return player.Name(c.level)
}

func (c *computer) Enter(_ rules.Set, seed game.Seed) player.Player {
	return ai.New(c.level, seed, c.habits)
}

func (c *computer) Finish(e Ending) {
	if c.level == ai.Expert && len(e.Enemy) > 0 {
		c.habits = c.habits.With(ai.SightingOf(e.View, e.Enemy))
	}
}

func (c *computer) Close() {}
