// Package scene says which boards are to be shown, and how much of each. Packages
// draw and speak then show a scene, in grids or in sentences.
package scene

import (
	"fmt"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// Scene is two boards side by side.
type Scene struct {
	Title  string // may be empty
	Boards [2]Board
	IsSolo bool // only the first is shown

	// The rest is for a window, where there may not be room for everything.
	Focus   int                     // the board that the player needs
	Placing bool                    // only that board is shown, with the placements of its ships
	Chances map[space.Coord]float64 // if set, they are drawn on that board
	Pointer Pointer
}

// Pointer is the move that is being given, as it is drawn on the board in focus.
type Pointer struct {
	Aimed   []space.Coord // by earlier lines
	Squares []space.Coord // by the line being typed
	Misfit  bool          // that line would be refused
}

// OfPlacing returns the scene of a fleet that is being placed.
func OfPlacing(v game.View) Scene {
	own := Board{Owner: "you", Whose: "Your", View: v, Open: true}
	return Scene{Title: fmt.Sprintf("Placing, %s rules", v.Rules.Name()), Boards: [2]Board{own, own}, Placing: true}
}

// Board is one side's waters. If it is not open, it holds nothing of the fleet.
type Board struct {
	Owner string    // "you", "enemy" or a name
	Whose string    // "Your", "Enemy" or "Red's"
	View  game.View // the owner's
	Open  bool      // the ships are shown, not only the shots
}

// Shown returns the boards that are.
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

// Attacker returns what the other side knows of this board.
func (b Board) Attacker() game.View {
	return game.View{Rules: b.View.Rules, Side: b.View.Side.Other(), Shots: b.View.Shots}
}
