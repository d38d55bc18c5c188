package player

import (
	"context"
	"time"

	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/ship"
)

// Seat is one side's place at a game, on this machine or another. Every seat
// must pass the tests in package seattest.
type Seat interface {
	// State returns what this side may know, once its version is later than after.
	// With an after of 0 it does not wait.
	State(ctx context.Context, after Version) (State, error)
	// Do arranges a fleet, fires or resigns. A refusal changes nothing.
	Do(ctx context.Context, a Action) error
}

// Version counts the changes to a game, from 1.
type Version int

// Phase is a stage of a game.
type Phase string

// The phases.
const (
	Placing Phase = "placing" // a fleet is not complete
	Battle  Phase = "battle"
	Over    Phase = "over"
)

// State is all that one seat may know, at one moment.
type State struct {
	game.View
	Version  Version
	Phase    Phase
	Players  [2]record.Player // side One, then side Two
	Turn     game.Side        // the side that fires next
	MustMove bool             // this side owes its fleet or a volley
	IsSolo   bool             // this side has no fleet, and only fires
	Result   Result           // zero until the game is over
	Company  Company
}

// Result is how a game ended.
type Result struct {
	Winner     game.Side       // 0 if a server abandoned the game before the first shot
	Concession game.Concession // zero unless the loser gave up or was put out
	Enemy      []ship.Ship     // the other side's fleet
	Played     time.Duration
}

// StateOf returns what one side may know of a record. It has no Version.
func StateOf(r record.Record, side game.Side) State {
	g := r.Game
	state := State{View: g.View(side), Phase: Placing, Players: r.Players, Turn: g.Next(), MustMove: mustMove(g, side)}
	state.IsSolo = g.IsSolo()
	if g.Placed(game.One) && g.Placed(game.Two) {
		state.Phase = Battle
	}
	if winner, over := g.Winner(); over {
		concession, _ := g.Concession()
		state.Phase = Over
		state.Result = Result{Winner: winner, Concession: concession, Enemy: g.Fleet(side.Other()), Played: r.Played}
	}
	return state
}

func mustMove(g *game.Game, side game.Side) bool {
	if g.Over() {
		return false
	}
	return !g.Placed(side) || g.Placed(side.Other()) && g.Next() == side
}
