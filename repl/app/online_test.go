package app_test

import (
	"context"
	"errors"
	"testing"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// quietServer has no games to tell of. It has only the methods that these tests reach.
type quietServer struct{ online.Server }

func (quietServer) Unfinished(context.Context) ([]online.Seat, error) { return nil, nil }
func (quietServer) Missed(context.Context) ([]online.Seat, error)     { return nil, nil }

// endedSeat is a seat in a game that is over. It has only the methods that these tests reach.
type endedSeat struct {
	online.Seat
	record record.Record
}

func (s endedSeat) Await(context.Context, online.Version) (online.State, error) {
	return online.State{State: player.StateOf(s.record, game.One), Version: 1}, nil
}

func (s endedSeat) Record(context.Context) (record.Record, error) { return s.record, nil }
func (endedSeat) Invitation(context.Context) online.Invitation    { return online.Invitation{} }
func (endedSeat) Rematch(context.Context) (online.Seat, error)    { return nil, errors.New("no rematch") }

func TestPlayAgainAsksAPersonForARematchInAnyLetterCase(t *testing.T) {
	played, err := record.Load(recordFile(t, "rules size=2 fleet=Tug:1", "player 1 human", "player 2 human Ann",
		"1 place Tug A1", "2 place Tug B2", "1 fire B2"))
	r := start(t, app.Config{Server: quietServer{}})
	r.check(err)
	r.check(app.TakeSeat(r.App, endedSeat{record: played}))
	for _, words := range []string{"", "again", "AGAIN"} {
		wantError(t, r.NewGame(words), "no rematch")
	}
}
