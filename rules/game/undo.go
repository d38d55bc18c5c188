package game

import "github.com/battleship/battleship/board/space"

// Undo takes back a side's last move, and whatever followed it.
func (g *Game) Undo(side Side) error {
	if g.Over() {
		return ErrOver
	}
	for i := len(g.moves) - 1; i >= 0; i-- {
		if g.moves[i].Side == side {
			*g = *g.After(i) // g becomes the game as it was before move i
			return nil
		}
	}
	return ErrNoMove
}

// Clone returns a copy of the game that can be played on separately.
func (g *Game) Clone() *Game {
	clone := g.After(len(g.moves))
	clone.concession = g.concession
	return clone
}

// After returns a new game: this one as it stood after its first n moves.
func (g *Game) After(n int) *Game {
	past := New(g.id, g.rules, g.first)
	for _, side := range Sides() {
		past.navies.Set(side, newNavy(g.rules.Size, g.navy(side).fleet))
	}
	for _, move := range g.moves[:n] {
		past.Restore(move.Side, move.Volley)
	}
	return past
}

// Restore puts a move that has already been judged on the end of the list, and returns its
// shots. It checks nothing, so it is never for a player to call.
func (g *Game) Restore(side Side, volley []space.Coord) []Shot {
	shots := g.navy(side.Other()).receive(side, volley, g.rules.Announce)
	g.note(volley, shots)
	return shots
}
