package game

import (
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// navy is one side's ships and the waters they lie in.
type navy struct {
	fleet  []ship.Ship
	waters *board.Board
}

func newNavy(size board.Size, fleet []ship.Ship) navy {
	n := navy{waters: board.New(size)}
	for _, s := range fleet {
		n.add(s)
	}
	return n
}

func (n *navy) add(s ship.Ship) {
	n.fleet = append(n.fleet, s)
	for _, c := range s.Squares() {
		n.waters.Occupy(c)
	}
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

// receive lands a legal volley and answers each shot. It stops at the shot that
// sinks the last ship.
func (n *navy) receive(by Side, volley []space.Coord, announce rules.Announce) []Shot {
	shots := make([]Shot, 0, len(volley))
	for _, c := range volley {
		n.waters.Attack(c)
		shot := Shot{By: by, At: c}
		if n.waters.At(c).Hit() {
			shot.Outcome, shot.Ship = n.damageReport(c, announce)
		}
		shots = append(shots, shot)
		if shot.Outcome == Sunk && n.afloat() == 0 {
			break
		}
	}
	return shots
}

func (n *navy) damageReport(c space.Coord, announce rules.Announce) (Outcome, ship.Name) {
	struck := n.fleet[slices.IndexFunc(n.fleet, func(s ship.Ship) bool { return s.Covers(c) })]
	switch {
	case struck.Sunk(n.waters):
		return Sunk, struck.Name
	case announce == rules.OnHit:
		return Hit, struck.Name
	}
	return Hit, ""
}
