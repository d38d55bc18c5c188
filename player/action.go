package player

import (
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// Action is something that a side does: Arrange, Fire or Resign.
type Action interface {
	// Apply has the referee judge the action, and make it if it is legal.
	Apply(g *game.Game, side game.Side) error
}

// Arrange replaces the side's ships with some or all of its fleet.
type Arrange struct {
	Fleet   []ship.Ship
	IsDealt bool // dice chose all of it, which a server may tell its expert
}

// Apply arranges the ships.
func (a Arrange) Apply(g *game.Game, side game.Side) error {
	return g.Arrange(side, a.Fleet)
}

// Fire is one volley.
type Fire struct {
	Volley []space.Coord
}

// Apply fires the volley.
func (f Fire) Apply(g *game.Game, side game.Side) error {
	_, err := g.Play(side, f.Volley)
	return err
}

// Resign gives the game up.
type Resign struct {
	Forfeit string // why the side is put out; empty if it chose to resign
}

// Apply concedes the game.
func (r Resign) Apply(g *game.Game, side game.Side) error {
	return g.Concede(game.Concession{Side: side, Forfeit: r.Forfeit})
}
