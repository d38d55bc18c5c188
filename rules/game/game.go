// Package game is the referee. It keeps the turns, announces results, names the
// winner, and shows each side only what that side may know.
//
// A game is its rule set, its two fleets and a list of moves. Whose turn it is and
// who has won are worked out from those, so they can never be out of date.
package game

import (
	"errors"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// The reasons to refuse a move that comes at the wrong time.
var (
	ErrNotReady    = errors.New("both fleets must be placed first")
	ErrStarted     = errors.New("ships cannot move once the battle has begun")
	ErrNotYourTurn = errors.New("it is the other side's turn")
	ErrOver        = errors.New("the game is over")
	ErrNoMove      = errors.New("there is no move to take back")
)

// ID tells one game from another.
type ID string

// Move is one side's turn. A volley is the squares that it fires at: usually one, but several
// in a salvo. If the game is won in the middle of a volley, there are fewer shots than squares.
type Move struct {
	Side   Side
	Volley []space.Coord
	Shots  []Shot // what happened at each square
}

// Concession says that a side gave the game up, or was put out of it.
type Concession struct {
	Side    Side   // the loser
	Forfeit string // why the side was put out, such as an illegal shot; empty if it chose to resign
}

// Game is one game between two sides. Its methods hand out copies, so that no
// caller can change the game except by making a move.
type Game struct {
	id         ID
	rules      rules.Set
	first      Side // the side that fires first
	navies     PerSide[*navy]
	moves      []Move
	shots      []Shot // the shots of all those moves, in one list
	concession Concession
}

// New starts a game with no ship placed. It panics unless first is One or Two.
func New(id ID, set rules.Set, first Side) *Game {
	if !first.exists() {
		panic(ErrNoSide)
	}
	navies := PerSide[*navy]{One: newNavy(set.Size, nil), Two: newNavy(set.Size, nil)}
	return &Game{id: id, rules: set.Clone(), first: first, navies: navies}
}

// ID returns the game's id.
func (g *Game) ID() ID {
	return g.id
}

// First returns the side that fires first.
func (g *Game) First() Side {
	return g.first
}

// Rules returns a copy of the rule set.
func (g *Game) Rules() rules.Set {
	return g.rules.Clone()
}

// Fleet returns a copy of a side's ships, in the order they were placed.
func (g *Game) Fleet(side Side) []ship.Ship {
	return slices.Clone(g.navy(side).fleet)
}

// Moves returns a copy of the moves so far.
func (g *Game) Moves() []Move {
	var moves []Move
	for _, move := range g.moves {
		moves = append(moves, move.clone())
	}
	return moves
}

func (m Move) clone() Move {
	return Move{Side: m.Side, Volley: slices.Clone(m.Volley), Shots: slices.Clone(m.Shots)}
}

// note adds a volley and its shots to the list of moves.
func (g *Game) note(volley []space.Coord, shots []Shot) {
	move := Move{Side: shots[0].By, Volley: volley, Shots: shots}
	g.moves = append(g.moves, move.clone())
	g.shots = append(g.shots, shots...)
}

// Fired is the number of shots that a side has fired.
func (g *Game) Fired(side Side) int {
	fired := 0
	for _, shot := range g.shots {
		if shot.By == side {
			fired++
		}
	}
	return fired
}

// Due is the number of shots that a side's next volley must have.
func (g *Game) Due(side Side) int {
	return g.rules.VolleySize(g.navy(side).afloat(), g.Fired(side))
}

// Placed reports whether a side's whole fleet is on the board.
func (g *Game) Placed(side Side) bool {
	return len(g.navy(side).fleet) == len(g.rules.Fleet)
}

// Started reports whether a shot has been fired.
func (g *Game) Started() bool {
	return len(g.shots) > 0
}

// Over reports whether the game has a winner.
func (g *Game) Over() bool {
	_, over := g.Winner()
	return over
}

// Concede ends the game, with a loss for c.Side.
func (g *Game) Concede(c Concession) error {
	if !c.Side.exists() {
		return ErrNoSide
	}
	if g.Over() {
		return ErrOver
	}
	g.concession = c
	return nil
}

// Concession returns how the game was given up, if it was.
func (g *Game) Concession() (c Concession, conceded bool) {
	return g.concession, g.concession.Side.exists()
}

// navy returns a side's ships and board.
func (g *Game) navy(side Side) *navy {
	return g.navies.Of(side)
}
