package seattest_test

import (
	"context"
	"testing"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/seattest"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// seat is the least that a player.Seat can be.
type seat struct {
	record record.Record
	side   game.Side
}

func (s seat) State(context.Context) (player.State, error) {
	return player.StateOf(s.record, s.side), nil
}

func (s seat) Do(_ context.Context, a player.Action) error {
	return a.Apply(s.record.Game, s.side)
}

// The suite must ask for nothing that package player does not promise.
func TestThePlainestSeatPasses(t *testing.T) {
	seattest.Run(t, func(_ *testing.T, set rules.Set) (red, blue player.Seat) {
		r := record.Record{Game: game.New("test", set, game.One)}
		r.Players.One = record.Player{Kind: record.Human, Name: "Red"}
		r.Players.Two = record.Player{Kind: record.Human, Name: "Blue"}
		return seat{record: r, side: game.One}, seat{record: r, side: game.Two}
	})
}
