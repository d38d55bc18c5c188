// Package player says what it takes to play a game. A Player is a program that chooses its own
// moves. A Seat is where a person makes theirs.
package player

import (
	"fmt"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// Player plays one side of one game. It never sees the game itself, so it
// cannot look at the other side's ships.
type Player interface {
	// Place returns a whole fleet.
	Place(set rules.Set) ([]ship.Ship, error)
	// Aim returns the v.Due squares of the next volley.
	Aim(v game.View) ([]space.Coord, error)
}

// Name is what a player is called.
type Name string

// Play plays a game to its end. A player that fails, or breaks a rule, loses at once.
func Play(g *game.Game, one, two Player) {
	players := game.PerSide[Player]{One: one, Two: two}
	for !g.Over() {
		side := g.First()
		if !MustMove(g, side) {
			side = side.Other()
		}
		if err := Move(g, side, players.Of(side)); err != nil {
			g.Concede(game.Concession{Side: side, Forfeit: err.Error()})
		}
	}
}

// MustMove reports whether the game is waiting for a side, to place its fleet or to fire.
func MustMove(g *game.Game, side game.Side) bool {
	if g.Over() {
		return false
	}
	if !g.Placed(side) {
		return true
	}
	return g.Placed(side.Other()) && g.Turn() == side
}

// Move has p make one move for a side: it places its fleet, or if that is done, fires a volley.
// If p fails or breaks a rule, the game does not change.
func Move(g *game.Game, side game.Side, p Player) error {
	if !g.Placed(side) {
		fleet, err := LegalFleet(p, g.Rules())
		if err != nil {
			return err
		}
		return g.Arrange(side, fleet)
	}
	volley, err := p.Aim(g.View(side))
	if err != nil {
		return err
	}
	if _, err := g.Fire(side, volley); err != nil {
		return fmt.Errorf("illegal shot: %w", err)
	}
	return nil
}

// LegalFleet asks p for its fleet, and refuses one that is not whole and legal.
func LegalFleet(p Player, set rules.Set) ([]ship.Ship, error) {
	fleet, err := p.Place(set.Clone()) // a copy, so that p cannot change the rules that it is judged by
	if err != nil {
		return nil, err
	}
	if err := set.CheckFleet(fleet); err != nil {
		return nil, fmt.Errorf("illegal fleet: %w", err)
	}
	return fleet, nil
}
