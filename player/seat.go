package player

import (
	"context"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/ship"
)

// Seat is one side's place at a game. Whoever sits there can look and can act, but cannot reach
// the game itself. Every kind of seat must pass the tests in package seattest.
//
// The context is how a caller says "stop waiting", as when the person presses Ctrl-C.
type Seat interface {
	// State returns what this side may know now.
	State(ctx context.Context) (State, error)
	// Do arranges a fleet, fires or resigns. A refusal changes nothing.
	Do(ctx context.Context, a Action) error
}

// State is all that one seat may know, at one moment.
type State struct {
	game.View // a field with no name: its fields and methods are State's too, as in state.Shots

	Phase    Phase
	Players  record.Players // their names, and which is a person
	Turn     game.Side      // the side that fires next
	MustMove bool           // the game is waiting for this side, to place its fleet or to fire
	Result   Result         // empty until the game is over
}

// Phase is a stage of a game.
type Phase string

// The phases.
const (
	Placing Phase = "placing" // a fleet is not complete
	Battle  Phase = "battle"
	Over    Phase = "over"
)

// Result is how a game ended.
type Result struct {
	Winner     game.Side       // 0 if nobody won
	Concession game.Concession // empty unless the loser gave up or was put out
	Enemy      []ship.Ship     // the other side's fleet
	Played     time.Duration
}

// StateOf returns what one side may know of a game. A record is a game with the facts around
// it, such as who is playing.
func StateOf(r record.Record, side game.Side) State {
	g := r.Game
	state := State{View: g.View(side), Phase: Placing, Players: r.Players, Turn: g.Turn(), MustMove: MustMove(g, side)}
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

// Action is something that a side asks its seat to do: Arrange, Fire or Resign.
type Action interface {
	// Apply hands the action to the game, which may refuse it.
	Apply(g *game.Game, side game.Side) error
}

// Arrange replaces the side's ships with some or all of its fleet.
type Arrange struct {
	Fleet    []ship.Ship
	IsRandom bool // the whole fleet was placed at random. Only a seat on a server needs to be told
}

// Apply arranges the ships.
func (a Arrange) Apply(g *game.Game, side game.Side) error {
	return g.Arrange(side, a.Fleet)
}

// Fire is one volley.
type Fire struct {
	Volley []space.Coord
}

// Apply fires the volley.
func (f Fire) Apply(g *game.Game, side game.Side) error {
	_, err := g.Fire(side, f.Volley)
	return err
}

// Resign gives the game up.
type Resign struct {
	Forfeit string // why the side is put out; empty if it chose to resign
}

// Apply concedes the game.
func (r Resign) Apply(g *game.Game, side game.Side) error {
	return g.Concede(game.Concession{Side: side, Forfeit: r.Forfeit})
}
