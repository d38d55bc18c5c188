package table_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/seattest"
	"github.com/battleship/battleship/player/table"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

func newGame(set rules.Set) record.Record {
	return record.Record{
		Game:    game.New("test", set, game.One),
		Players: [2]record.Player{{Kind: record.Human, Name: "Red"}, {Kind: record.Human, Name: "Blue"}},
	}
}

func TestATablesSeatsPassTheSuite(t *testing.T) {
	seattest.Run(t, func(_ *testing.T, set rules.Set) (red, blue player.Seat) {
		tbl := table.New(newGame(set), time.Now, func(record.Record) {})
		return tbl.Seat(game.One), tbl.Seat(game.Two)
	})
}

// against returns a table at which side One has placed its fleet, and p sits opposite.
func against(t *testing.T, p player.Player, save func(record.Record)) (*table.Table, player.Seat) {
	t.Helper()
	tbl := table.New(newGame(rules.Classic()), time.Now, save)
	seat := tbl.Seat(game.One)
	if err := errors.Join(tbl.SeatPlayer(t.Context(), game.Two, p), player.Drive(t.Context(), seat, easy())); err != nil {
		t.Fatal(err)
	}
	return tbl, seat
}

func easy() player.Player { return ai.New(ai.Easy, 1, ai.Habits{}) }

func TestAMoveAndItsReplyAreSavedTogetherBeforeAnySeatSeesThem(t *testing.T) {
	var saved atomic.Int64
	_, seat := against(t, easy(), func(r record.Record) {
		time.Sleep(20 * time.Millisecond) // a slow disk
		saved.Store(int64(len(r.Game.Moves())))
	})
	before, _ := seat.State(t.Context(), 0)
	go player.Drive(t.Context(), seat, easy())
	after, _ := seat.State(t.Context(), before.Version)
	if saved := saved.Load(); len(after.Shots) != 2 || saved != 2 {
		t.Errorf("%d shots are shown, and %d saved", len(after.Shots), saved)
	}
}

func TestUndoTakesBackTurnsAndCountsAsHelp(t *testing.T) {
	var saved record.Record
	tbl, seat := against(t, easy(), func(r record.Record) { saved = r })
	for range 3 {
		player.Drive(t.Context(), seat, easy())
	}
	for _, want := range []struct{ undone, movesLeft int }{{2, 2}, {1, 0}} {
		undone, err := tbl.Undo(game.One, 2)
		if err != nil || undone != want.undone || len(saved.Game.Moves()) != want.movesLeft || fmt.Sprint(saved.Help) != "[undo]" {
			t.Errorf("took back %d (%v), leaving %v with help %v", undone, err, saved.Game.Moves(), saved.Help)
		}
	}
	if _, err := tbl.Undo(game.One, 1); !errors.Is(err, game.ErrNoMove) {
		t.Errorf("got %v, want %v", err, game.ErrNoMove)
	}
}

type broken struct{ player.Player }

func (broken) Aim(game.View) ([]space.Coord, error) { return nil, errors.New("out of ideas") }

func TestASeatedPlayerThatFailsForfeitsUnlessWeStoppedIt(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for ctx, want := range map[context.Context]string{t.Context(): "out of ideas", stopped: ""} {
		tbl, seat := against(t, broken{easy()}, func(record.Record) {})
		player.Drive(ctx, seat, easy())
		if c, _ := tbl.Record().Game.Concession(); c.Forfeit != want || !tbl.Record().Game.Started() {
			t.Errorf("the forfeit is %q, want %q", c.Forfeit, want)
		}
	}
}

func TestTimePlayedIgnoresAClockThatIsSetBack(t *testing.T) {
	now := time.Date(2026, 3, 14, 9, 30, 0, 0, time.UTC)
	tbl := table.New(newGame(rules.Classic()), func() time.Time { return now }, func(record.Record) {})
	for _, step := range []time.Duration{time.Minute, -time.Hour, time.Second} {
		now = now.Add(step)
		tbl.Save()
	}
	if got := tbl.Record().Played; got != 61*time.Second {
		t.Errorf("got %v, want 1m1s", got)
	}
}

// listener is a level that notes what it is told.
type listener struct {
	player.Player
	isDealt bool
}

func (l *listener) TellDealt(isDealt bool) { l.isDealt = isDealt }

func TestAPlayerIsToldOnlyOfAFleetThatDiceChoseWhole(t *testing.T) {
	set := rules.Classic()
	fleet, _ := easy().Place(set)
	for dealt, want := range map[int]bool{0: false, 4: false, 5: true} {
		r, p := newGame(set), &listener{Player: easy(), isDealt: !want}
		r.Dealt[0] = fleet[:dealt]
		tbl := table.New(r, time.Now, func(record.Record) {})
		tbl.SeatPlayer(t.Context(), game.Two, p)
		player.Drive(t.Context(), tbl.Seat(game.One), easy())
		if p.isDealt != want {
			t.Errorf("with %d ships of 5 dealt, it is told %v", dealt, p.isDealt)
		}
	}
}
