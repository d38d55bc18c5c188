package player

import (
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// Name is what an entrant calls itself.
type Name string

// Entrant plays a series of games against one opponent, one at a time, and may
// learn as it goes.
type Entrant interface {
	Name() Name
	// Enter starts a game. The seed is for the player's own dice.
	Enter(set rules.Set, seed game.Seed) Player
	// Debrief ends the game.
	Debrief(d Debrief)
	// Close ends the series.
	Close()
}

// Debrief is what a side may know once a game is over.
type Debrief struct {
	View    game.View
	Enemy   []ship.Ship // the opponent's fleet; empty if it is not revealed
	Won     bool
	Forfeit bool // this side was put out
}

// DebriefOf returns one side's debrief of a finished game.
func DebriefOf(g *game.Game, side game.Side) Debrief {
	winner, _ := g.Winner()
	concession, _ := g.Concession()
	forfeit := concession.Side == side && concession.Forfeit != ""
	d := Debrief{View: g.View(side), Won: winner == side, Forfeit: forfeit}
	if g.Over() && g.Placed(side.Other()) {
		d.Enemy = g.Fleet(side.Other())
	}
	return d
}
