// Package player says what it takes to play: a Player, which places a fleet and
// aims, and a Seat, which is its place at a game.
package player

import (
	"context"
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

// Move has p make the move that its side owes: placing its fleet, or else
// firing a volley. An error or an illegal move changes nothing. It is for a caller
// that holds the whole game; one that holds a Seat uses Drive.
func Move(g *game.Game, side game.Side, p Player) ([]game.Shot, error) {
	action, err := Choose(p, g.View(side))
	if err != nil {
		return nil, err
	}
	fire, isVolley := action.(Fire)
	if !isVolley {
		return nil, action.Apply(g, side)
	}
	shots, err := g.Fire(side, fire.Volley)
	if err != nil {
		return nil, fmt.Errorf("illegal shot: %w", err)
	}
	return shots, nil
}

// Play plays a game to its end. A player that fails, or breaks a rule, forfeits.
func Play(g *game.Game, one, two Player) {
	Advance(context.Background(), g, one, two) // which fails only if its context ends
}

// Shoot has p fire at a fleet that does not fire back, until it is sunk or p
// fails. The view that it returns holds the shots.
func Shoot(p Player, set rules.Set, fleet []ship.Ship) (game.View, error) {
	practice, err := game.NewPractice(set, fleet)
	if err != nil {
		return game.View{}, err
	}
	for !practice.Over() {
		volley, err := p.Aim(practice.View())
		if err != nil {
			return practice.View(), err
		}
		if _, err := practice.Fire(volley); err != nil {
			return practice.View(), fmt.Errorf("illegal shot: %w", err)
		}
	}
	return practice.View(), nil
}

// Listener is a Player that can use one more fact, which says nothing of where any ship lies.
type Listener interface {
	// TellDealt says whether the other fleet was dealt whole at random, and not moved.
	TellDealt(isDealt bool)
}
