package table_test

import (
	"context"
	"errors"
	"fmt"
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
		Players: record.Players{One: record.Player{Kind: record.Human, Name: "Red"}, Two: record.Player{Kind: record.Human, Name: "Blue"}},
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
	if err := tbl.SeatComputer(t.Context(), game.Two, p); err != nil {
		t.Fatal(err)
	}
	seattest.Move(t, seat, easy())
	return tbl, seat
}

func easy() player.Player { return ai.New(ai.Easy, 1, ai.Habits{}) }

func TestAMoveAndItsReplyAreSavedTogether(t *testing.T) {
	var movesSaved []int
	_, seat := against(t, easy(), func(r record.Record) { movesSaved = append(movesSaved, len(r.Game.Moves())) })
	movesSaved = nil // those of the placing
	seattest.Move(t, seat, easy())
	if fmt.Sprint(movesSaved) != "[2]" {
		t.Errorf("it saved games of %v moves, want one of 2", movesSaved)
	}
}

func TestUndoTakesBackTurnsAndCountsAsHelp(t *testing.T) {
	var saved record.Record
	tbl, seat := against(t, easy(), func(r record.Record) { saved = r })
	for range 3 {
		seattest.Move(t, seat, easy())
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
		seat.Do(ctx, player.Fire{Volley: []space.Coord{{Row: 1, Col: 1}}})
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
	isRandom bool
}

func (l *listener) SetEnemyIsRandom(isRandom bool) { l.isRandom = isRandom }

func TestAPlayerIsToldOnlyOfAFleetThatIsAllRandom(t *testing.T) {
	set := rules.Classic()
	fleet, _ := easy().Place(set)
	for random, want := range map[int]bool{0: false, 4: false, 5: true} {
		r, p := newGame(set), &listener{Player: easy(), isRandom: !want}
		r.Random.One = fleet[:random]
		tbl := table.New(r, time.Now, func(record.Record) {})
		tbl.SeatComputer(t.Context(), game.Two, p)
		seattest.Move(t, tbl.Seat(game.One), easy())
		if p.isRandom != want {
			t.Errorf("with %d ships of 5 random, it is told %v", random, p.isRandom)
		}
	}
}
