package server

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/stats"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Game is a host.Game on a server. It stands between the match and the real seat, as the match's
// seat and its controls, so the match need not know that it is online.
type Game struct {
	host  *Host
	ctx   context.Context
	seat  online.Seat
	match *match.Match // nil until Begin has returned
	state online.State // the latest

	isCutOff  bool // from the server, as the person has been told
	isHurried bool // the person has been warned that their time for this move is short

	sawPlacing bool // or else the fleet is not known to have been placed by hand
	random     record.RandomShips
	finished   record.Record // once it has been fetched
}

// Begin implements host.Game.
func (g *Game) Begin(ctx context.Context) (*match.Match, error) {
	g.ctx = ctx
	if err := g.fetch(0); err != nil {
		return nil, err
	}
	setup := match.Setup{Console: g.host.Console, Seat: g, Controls: g, OnEnd: g.finish}
	if g.IsAgainstPerson() {
		setup.PlayAgain = "rematch"
	}
	m, err := match.Begin(ctx, setup, math.MaxInt)
	if err != nil {
		return nil, err
	}
	g.match = m
	g.host.inHand = g.state.ID
	g.host.missed, g.host.awaited = nil, nil // so whoever else is waiting is named again
	g.sawPlacing = m.Phase() == match.Placing
	g.introduce()
	return m, nil
}

// State implements player.Seat.
func (g *Game) State(context.Context) (player.State, error) {
	if g.match == nil { // Begin has only just fetched it
		return g.state.State, nil
	}
	err := g.fetch(0)
	return g.state.State, err
}

// Do implements player.Seat. It tells the server if the whole fleet was placed at random.
func (g *Game) Do(ctx context.Context, a player.Action) error {
	if arrange, ok := a.(player.Arrange); ok {
		arrange.IsRandom = g.random.Count(arrange.Fleet) == len(g.state.Rules.Fleet)
		a = arrange
	}
	return g.retry(func() error { return g.seat.Do(ctx, a) })
}

// Play implements host.Game.
func (g *Game) Play(move match.Move) error {
	if move.Kind != match.Shots {
		return g.match.Play(move)
	}
	if err := g.awaitTurn(); err != nil {
		return err
	}
	if !g.match.InGame() {
		return nil
	}
	if g.IsAgainstPerson() && !g.HasMetPerson() {
		return errors.New("your opponent has not joined yet")
	}
	return g.match.Play(move)
}

// finish stores a finished game on this machine, and returns what to say after its result.
func (g *Game) finish() []string {
	notice := g.keep()
	if o := g.state.Opponent; o.Won+o.Lost > 0 {
		notice = append(notice, fmt.Sprintf("The score: you %d, %s %d.", o.Won, g.opponentsName(), o.Lost))
	}
	return notice
}

func (g *Game) keep() (notice []string) {
	r, err := g.seat.Record(g.ctx)
	if err != nil {
		return []string{"The game is not stored here yet: " + prose.Plain(err.Error()) + ". It will be later."}
	}
	if g.match == nil {
		g.host.findStored()
	}
	you := g.state.Side
	r.Random = game.PerSide[record.RandomShips]{}
	r = r.WithRandom(you, g.random...)
	if !g.sawPlacing {
		r = r.WithRandom(you, r.Game.Fleet(you)...)
	}
	if r.Game.Over() {
		g.finished = r
	}
	if !g.host.keep(g.seat, r) {
		return nil
	}
	return stats.Praise(g.host.Console, g.host.Archive, r)
}

// Record implements host.Game.
func (g *Game) Record() (record.Record, error) {
	if g.finished.Game == nil {
		return record.Record{}, errors.New("a game on a server has a record only once it has been won")
	}
	return g.finished, nil
}

// Rematch makes another game against the same opponent.
func (g *Game) Rematch(ctx context.Context) (host.Game, error) {
	seat, err := g.seat.Rematch(ctx)
	if err != nil {
		return nil, err
	}
	if g.IsAgainstPerson() {
		g.host.Console.Say("",
			"A new game: a rematch. It begins once you have both asked for it, and the first shot changes sides.")
	} else {
		g.host.Console.Say("", "A new game: a rematch.")
	}
	return g.host.At(seat), nil
}

// Leave implements host.Game.
func (g *Game) Leave() (notice []string, err error) {
	g.host.inHand, g.host.left = "", g.state.ID
	if g.withdraw() {
		return []string{"Your offer of a game is withdrawn."}, nil
	}
	return []string{"Your game goes on, and so does any clock. Type r to come back."}, nil
}

// Quit implements host.Game.
func (g *Game) Quit() (notice []string) {
	if g.withdraw() {
		return []string{"Your offer of a game is withdrawn."}
	}
	return append([]string{"Your game goes on, and so does any clock."}, g.host.Client.HowToReturn(g.host.Flags)...)
}

// withdraw tells the server that the person is going, and reports whether that has ended the game.
func (g *Game) withdraw() bool {
	ctx, stop := context.WithTimeout(context.WithoutCancel(g.ctx), briefly/2)
	defer stop()
	if g.seat.Leave(ctx) != nil || g.HasMetPerson() {
		return false
	}
	state, err := g.seat.State(ctx)
	return err == nil && state.Phase == player.Over && state.Result.Winner == 0
}

// NoteHelp implements host.Game.
func (g *Game) NoteHelp(help record.Help) {
	g.seat.NoteHelp(help)
}

// Undo implements match.Controls, by refusing.
func (g *Game) Undo(game.Side, int) (int, error) {
	return 0, errors.New("a shot on a server cannot be undone")
}

// NoteRandom implements match.Controls.
func (g *Game) NoteRandom(_ game.Side, ships []ship.Ship) {
	g.random = g.random.With(ships...)
}

// NoteByHand implements match.Controls.
func (g *Game) NoteByHand(_ game.Side, s ship.Ship) {
	g.random = g.random.Without(s)
}

// PlacedAtRandom implements match.Controls.
func (g *Game) PlacedAtRandom(game.Side) int {
	return g.random.Count(g.state.Fleet)
}

// FleetSeed implements match.Controls.
func (g *Game) FleetSeed(game.Side, int) game.Seed {
	return game.NewSeed()
}
