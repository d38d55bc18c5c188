package game

import (
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// navy is all that one side has: its ships, and the board that they lie on.
type navy struct {
	fleet  []ship.Ship
	waters *board.Board
}

func newNavy(size board.Size, fleet []ship.Ship) *navy {
	waters := board.New(size)
	for _, s := range fleet {
		for _, c := range s.Squares() {
			waters.Occupy(c)
		}
	}
	return &navy{fleet: slices.Clone(fleet), waters: waters}
}

// afloat counts the ships that are not sunk.
func (n *navy) afloat() int {
	afloat := 0
	for _, s := range n.fleet {
		if !s.Sunk(n.waters) {
			afloat++
		}
	}
	return afloat
}

// receive lands a legal volley, and returns its shots. It stops at the shot that
// sinks the last ship.
func (n *navy) receive(by Side, volley []space.Coord, announce rules.Announce) []Shot {
	var shots []Shot
	for _, c := range volley {
		n.waters.Attack(c)
		outcome, name := n.outcomeAt(c, announce)
		shots = append(shots, Shot{By: by, At: c, Outcome: outcome, Ship: name})
		if outcome == Sunk && n.afloat() == 0 {
			break
		}
	}
	return shots
}

// outcomeAt says what a shot at c has just done. It names the ship only if the rules give that away.
func (n *navy) outcomeAt(c space.Coord, announce rules.Announce) (Outcome, ship.Name) {
	for _, s := range n.fleet {
		if !s.Covers(c) {
			continue
		}
		if s.Sunk(n.waters) {
			return Sunk, s.Name
		}
		if announce == rules.OnHit {
			return Hit, s.Name
		}
		return Hit, ""
	}
	return Miss, ""
}
