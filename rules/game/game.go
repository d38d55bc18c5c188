// Package game is the referee. It keeps the turns, announces results, names the
// winner, and shows each side only what that side may know.
//
// A game is its rule set and its moves. Whose turn it is, the size of a volley
// and the winner are all worked out from those.
package game

import (
	"errors"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// The refusals of a move that comes at the wrong time.
var (
	ErrNotReady    = errors.New("both fleets must be placed first")
	ErrStarted     = errors.New("ships cannot move once the battle has begun")
	ErrNotYourTurn = errors.New("it is the other side's turn")
	ErrOver        = errors.New("the game is over")
	ErrNoMove      = errors.New("there is no move to take back")
)

// ErrNoSide is the refusal of a move by a side other than One and Two.
var ErrNoSide = errors.New("a side is 1 or 2")

// ID tells one game from another.
type ID string

// Side is one of the two sides of a game.
type Side int

// The sides.
const (
	One Side = iota + 1
	Two
)

// Other returns the opposing side.
func (s Side) Other() Side {
	return One + Two - s
}

func (s Side) exists() bool {
	return s == One || s == Two
}

// Move is one volley and its answers. A volley that wins part of the way
// through has fewer shots than squares.
type Move struct {
	Side   Side
	Volley []space.Coord
	Shots  []Shot
}

// Concession is a game given up.
type Concession struct {
	Side    Side   // the loser
	Forfeit string // why the side was put out; empty for a resignation
}

// Game is one match between two sides.
type Game struct {
	id         ID
	rules      rules.Set
	first      Side
	navies     [2]navy
	shots      []Shot        // every answer, in order
	volleys    []int         // where in shots each move begins
	unfired    []space.Coord // the rest of a volley that won before its end
	concession Concession
	solo       bool
}

// New starts a game with no ship placed. It panics unless first is One or Two.
func New(id ID, set rules.Set, first Side) *Game {
	if !first.exists() {
		panic(ErrNoSide)
	}
	set.Fleet = slices.Clone(set.Fleet)
	navies := [2]navy{newNavy(set.Size, nil), newNavy(set.Size, nil)}
	return &Game{id: id, rules: set, first: first, navies: navies}
}

// ID returns the game's id.
func (g *Game) ID() ID { return g.id }

// First returns the side that fires first.
func (g *Game) First() Side { return g.first }

// Rules returns a copy of the rule set.
func (g *Game) Rules() rules.Set {
	set := g.rules
	set.Fleet = slices.Clone(set.Fleet)
	return set
}

// Fleet returns a copy of a side's ships, in the order they were placed.
func (g *Game) Fleet(side Side) []ship.Ship {
	return slices.Clone(g.navy(side).fleet)
}

// Moves returns a copy of the volleys fired so far.
func (g *Game) Moves() []Move {
	moves := make([]Move, len(g.volleys))
	end := len(g.shots)
	for i, start := range slices.Backward(g.volleys) {
		moves[i] = Move{Side: g.shots[start].By, Shots: slices.Clone(g.shots[start:end])}
		for _, shot := range moves[i].Shots {
			moves[i].Volley = append(moves[i].Volley, shot.At)
		}
		if end == len(g.shots) {
			moves[i].Volley = append(moves[i].Volley, g.unfired...)
		}
		end = start
	}
	return moves
}

// note adds a volley and its answers to the moves.
func (g *Game) note(volley []space.Coord, shots []Shot) {
	if !g.Started() {
		const usual = 128 // room for most games, without growing
		g.shots = make([]Shot, 0, usual)
		g.volleys = make([]int, 0, usual)
	}
	g.volleys = append(g.volleys, len(g.shots))
	g.shots = append(g.shots, shots...)
	g.unfired = append(g.unfired, volley[len(shots):]...)
}

// Fired is the number of shots that a side has fired.
func (g *Game) Fired(side Side) (shots int) {
	for _, shot := range g.shots {
		if shot.By == side {
			shots++
		}
	}
	return shots
}

// Placed reports whether a side's whole fleet is on the board.
func (g *Game) Placed(side Side) bool {
	return len(g.navy(side).fleet) == len(g.rules.Fleet) || g.solo && side == One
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

// Concede ends the game by a resignation or a forfeit.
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
	return g.concession, g.concession != Concession{}
}

// Due is the number of shots in a side's next volley.
func (g *Game) Due(side Side) int {
	if !g.rules.HasSalvos() {
		return 1 // without counting, since this is asked at every move
	}
	return g.rules.VolleySize(g.navy(side).afloat(), g.Fired(side))
}

func (g *Game) navy(side Side) *navy {
	return &g.navies[side-One]
}
