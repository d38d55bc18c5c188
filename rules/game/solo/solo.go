// Package solo is firing at a fleet that does not fire back. That is how the daily game is
// played, and how a player's aim is measured.
package solo

import (
	"fmt"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// Game is a game in which side One has no ships, and side Two never fires. Its moves are kept
// in an ordinary game, so that it can be saved, undone and reviewed like any other.
type Game struct {
	*game.Game
}

// New hides a whole, legal fleet.
func New(id game.ID, set rules.Set, fleet []ship.Ship) (Game, error) {
	if err := set.CheckFleet(fleet); err != nil {
		return Game{}, err
	}
	g := Game{game.New(id, set, game.One)}
	return g, g.Arrange(game.Two, fleet)
}

// Fire plays one volley and returns its shots. A refusal changes nothing.
func (g Game) Fire(volley []space.Coord) ([]game.Shot, error) {
	if g.Over() {
		return nil, game.ErrOver
	}
	if !g.Placed(game.Two) {
		return nil, game.ErrNotReady
	}
	v := g.View()
	if err := rules.CheckVolley(v.EnemyWaters(), volley, v.Due); err != nil {
		return nil, err
	}
	return g.Restore(game.One, volley), nil
}

// Over reports whether the fleet is sunk, or the shooter has given up. It does not leave that to
// Winner, since a student's Winner may take a side with no ships for a beaten one.
func (g Game) Over() bool {
	if !g.Game.Over() {
		return false
	}
	_, conceded := g.Concession()
	return conceded || len(g.View().Afloat()) == 0
}

// View returns all that the shooter may know. A salvo is as large as if it had lost no ship.
func (g Game) View() game.View {
	v := g.Game.View(game.One)
	v.Due = v.Rules.VolleySize(len(v.Rules.Fleet), len(v.Shots))
	return v
}

// Shoot fires where aim says, until the fleet is sunk or aim fails. The view that it returns
// holds the shots.
func Shoot(aim func(game.View) ([]space.Coord, error), set rules.Set, fleet []ship.Ship) (game.View, error) {
	g, err := New("", set, fleet)
	if err != nil {
		return game.View{}, err
	}
	for !g.Over() {
		volley, err := aim(g.View())
		if err != nil {
			return g.View(), err
		}
		if _, err := g.Fire(volley); err != nil {
			return g.View(), fmt.Errorf("illegal shot: %w", err)
		}
	}
	return g.View(), nil
}
