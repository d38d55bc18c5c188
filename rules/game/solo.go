package game

import (
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
)

// NewSolo starts a game in which side One has no fleet, and only fires.
func NewSolo(id ID, set rules.Set) *Game {
	g := New(id, set, One)
	g.solo = true
	return g
}

// IsSolo reports whether it is such a game.
func (g *Game) IsSolo() bool {
	return g.solo
}

// Next is Turn, for a game that may be solo.
func (g *Game) Next() Side {
	if g.solo {
		return One
	}
	return g.Turn()
}

// Play is Fire, for a game that may be solo.
func (g *Game) Play(side Side, volley []space.Coord) ([]Shot, error) {
	if !g.solo || g.Over() || !g.Placed(Two) {
		return g.Fire(side, volley)
	}
	if side != One {
		return nil, ErrNotYourTurn
	}
	if err := rules.CheckVolley(g.navy(Two).waters, volley, g.Due(One)); err != nil {
		return nil, err
	}
	shots := g.navy(Two).receive(One, volley, g.rules.Announce)
	g.note(volley, shots)
	return shots, nil
}
