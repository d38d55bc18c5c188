// Package scene says which boards are to be shown, and how much of each. Package
// screen then shows a scene in fullscreen, draw in a transcript, and speak in sentences.
package scene

import (
	"fmt"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Scene is two boards side by side.
type Scene struct {
	Title  string // may be empty
	Boards [2]Board
	IsSolo bool // only the first is shown

	// The rest is for fullscreen.
	Focus   int                     // the board that the player needs
	Placing bool                    // only that board is shown, with a list of its ships
	Chances map[space.Coord]float64 // if set, they are drawn on that board
	Pointer Pointer
	Answer  func(game.Shot) string // if set, words a shot for the report of it, as in "B5: miss"
	Result  *Result                // nil unless the game is over
}

// Result is how a game ended, in words.
type Result struct {
	IsWin bool
	Lines []string // who won, how close it was, and the figures
	Notes []string // anything else, such as a first win
}

// WithShots returns the scene at another moment of its game.
func (s Scene) WithShots(shots []game.Shot) Scene {
	s.Boards[0].View.Shots = shots
	s.Boards[1].View.Shots = shots
	return s
}

// Pointer is the move that is being given, as it is drawn on the board in focus.
type Pointer struct {
	Aimed   []space.Coord // by earlier lines
	Squares []space.Coord // by the line being typed
	Ship    ship.Ship     // that the line would place, if any
	Misfit  bool          // that line would be refused
}

// OfPlacing returns the scene of a fleet that is being placed.
func OfPlacing(v game.View) Scene {
	own := Own(v)
	return Scene{Title: fmt.Sprintf("Placing, %s rules", v.Rules.Name()), Boards: [2]Board{own, own}, Placing: true}
}

// Board is one side's waters. If it is not open, it holds nothing of the fleet.
type Board struct {
	Owner string    // "you", "enemy" or a name
	Whose string    // "Your", "Enemy" or "Red's"
	View  game.View // the owner's
	Open  bool      // the ships are shown, not only the shots

	AttackerFires string // "You fire" or "Computer fires"
}

// Own returns a viewer's own board, with its ships.
func Own(viewer game.View) Board {
	return Board{Owner: "you", Whose: "Your", View: viewer, Open: true}
}

// Enemy returns the board that a viewer fires at.
func Enemy(viewer game.View) Board {
	return Board{Owner: "enemy", Whose: "Enemy", View: Announced(viewer, viewer.Side.Other())}
}

// Announced returns the part of a side's view that everyone knows.
func Announced(v game.View, side game.Side) game.View {
	return game.View{Rules: v.Rules, Side: side, Shots: v.Shots}
}

// Shown returns the boards that are to be shown.
func (s Scene) Shown() []Board {
	if s.IsSolo {
		return s.Boards[:1]
	}
	return s.Boards[:]
}

// HasSecrets reports whether the ships of either board are hidden.
func (s Scene) HasSecrets() bool {
	return !s.Boards[0].Open || !s.Boards[1].Open
}

// Rules returns the rules of the game.
func (s Scene) Rules() rules.Set {
	return s.Boards[0].View.Rules
}

// Title is "Your fleet" or "Enemy waters", and the like.
func (b Board) Title() string {
	if b.Open {
		return b.Whose + " fleet"
	}
	return b.Whose + " waters"
}

// ShotsTaken lists the shots that have fallen on this board.
func (b Board) ShotsTaken() []game.Shot {
	return b.View.By(b.View.Side.Other())
}

// Attacker returns what the other side knows of this board.
func (b Board) Attacker() game.View {
	return Announced(b.View, b.View.Side.Other())
}

// Condition is how a ship is doing, as far as is known.
type Condition struct {
	Hits int
	Sunk bool
}

// String returns "afloat", "2 hits" or "sunk".
func (c Condition) String() string {
	switch {
	case c.Sunk:
		return "sunk"
	case c.Hits > 0:
		return prose.Count(c.Hits, "hit")
	}
	return "afloat"
}

// Condition returns what the board shows of one ship.
func (b Board) Condition(name ship.Name) (c Condition) {
	for _, s := range b.View.Fleet {
		if s.Name == name {
			waters := b.View.Waters()
			return Condition{Hits: s.Damage(waters), Sunk: s.Sunk(waters)}
		}
	}
	for _, shot := range b.ShotsTaken() {
		if shot.Ship == name {
			c.Hits++
			c.Sunk = shot.Outcome == game.Sunk
		}
	}
	return c
}
