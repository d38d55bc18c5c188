package game

import (
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
)

// Turn returns the side that fires next.
func (g *Game) Turn() Side {
	if !g.Started() {
		return g.first
	}
	last := g.shots[len(g.shots)-1]
	if g.rules.Firing == rules.Again && last.Outcome != Miss {
		return last.By
	}
	return last.By.Other()
}

// Fire plays one volley and returns its shots. A refusal changes nothing.
func (g *Game) Fire(side Side, volley []space.Coord) ([]Shot, error) {
	switch {
	case g.Over():
		return nil, ErrOver
	case !g.Placed(One) || !g.Placed(Two):
		return nil, ErrNotReady
	case side != g.Turn():
		return nil, ErrNotYourTurn
	}
	enemy := g.navy(side.Other())
	if err := rules.CheckVolley(enemy.waters, volley, g.Due(side)); err != nil {
		return nil, err
	}
	shots := enemy.receive(side, volley, g.rules.Announce)
	g.note(volley, shots)
	return shots, nil
}

// Winner returns the side that has won. Until the game is over it returns 0, which is no side.
func (g *Game) Winner() (winner Side, over bool) {
	if concession, conceded := g.Concession(); conceded {
		return concession.Side.Other(), true
	}
	if !g.Started() {
		return 0, false
	}
	last := g.shots[len(g.shots)-1]
	if last.Outcome == Sunk && g.navy(last.By.Other()).afloat() == 0 {
		return last.By, true
	}
	return 0, false
}

// View returns all that a side may know. It holds only copies, so a player cannot use it to change the game.
func (g *Game) View(side Side) View {
	return View{Rules: g.Rules(), Side: side, Fleet: g.Fleet(side), Shots: slices.Clone(g.shots), Due: g.Due(side)}
}
