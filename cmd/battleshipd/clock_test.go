//go:build linux

package main

import (
	"fmt"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
)

func wantEnd(t *testing.T, r reply, want string) {
	t.Helper()
	if got := fmt.Sprintf("%s %d %s", r.Phase, r.Winner, r.Reason); got != want {
		t.Errorf("the game is %q, want %q", got, want)
	}
}

func TestAClockEndsAStalledGameButAllowsForDelay(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		red, blue := friends(t, s.url)
		s.pass(8)
		red.fire(1, "A1").ok()
		s.pass(11) // a second past the deadline
		blue.fire(1, "A1").ok()
		s.pass(11)
		wantEnd(t, blue.look(), "battle 0 ")
		s.pass(1)
		wantEnd(t, blue.look(), "over 2 timeout")
		red.fire(2, "A2").refused(409, wire.Over)
	})
}

func TestAGameThatNeverBeginsHasNoWinner(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		red, _ := friends(t, s.url)
		level := red.in(red.create(`{"rules":"beginner","opponent":"easy","seconds":10}`))
		level.place(redFleet).ok()
		unplaced := red.in(red.create(`{"rules":"beginner","opponent":"easy","seconds":10}`))
		s.pass(12)
		wantEnd(t, red.look(), "over 0 abandoned")
		wantEnd(t, level.look(), "over 0 abandoned")
		wantEnd(t, unplaced.look(), "placing 0 ")
		s.pass(20)
		wantEnd(t, unplaced.look(), "over 0 abandoned")
	})
}

func TestTimeForWhichTheServerIsDownIsGivenBack(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		first := serve(t, database)
		red, blue := friends(t, first.url)
		red.fire(1, "C1").ok()
		first.pass(4)
		first.stop()
		first.clock.passed.Add(int64(time.Hour))
		second := serveWith(t, database, first.clock, "")
		second.pass(5)
		state := blue.at(second).look()
		if left := state.Deadline.Sub(second.clock.now()); len(state.Shots) != 1 || left != time.Second {
			t.Errorf("there is %v left of %s", left, state.body)
		}
		second.pass(3)
		wantEnd(t, blue.at(second).look(), "over 1 timeout")
	})
}

func TestASeekIsPairedOnlyWhileItIsPolled(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		const seek = `{"rules":"beginner","opponent":"anyone"}`
		red, blue, green := signUp(t, s.url, "red"), signUp(t, s.url, "blue"), signUp(t, s.url, "green")
		dead := red.create(seek)
		s.pass(36)
		live := blue.in(blue.create(seek))
		wantEnd(t, red.in(dead).look(), "over 0 abandoned")
		wantEnd(t, green.create(`{"rules":"classic","opponent":"anyone"}`), "waiting 0 ")
		for range 2 {
			s.pass(25)
			wantEnd(t, live.look(), "waiting 0 ")
		}
		if paired := green.create(seek); fmt.Sprint(paired.Players) != "[blue green]" {
			t.Errorf("got %s", paired.body)
		}
	})
}

func TestAListOfGamesSaysHowEachStands(t *testing.T) {
	t.Parallel()
	s := serve(t, newSQLite(t))
	red, blue := friends(t, s.url)
	red.fire(1, "A1").ok()
	s.pass(3)
	g := blue.games("").Games[0]
	want(t, fmt.Sprintln(g.Players, g.RulesName, g.Turn == g.You, *g.SecondsLeft), "[red blue] beginner true 7\n")
	s.pass(10)
	g = blue.games("?phase=over").Games[0]
	want(t, fmt.Sprintln(g.RulesName, g.Winner, g.Reason, g.SecondsLeft), "beginner 1 timeout <nil>\n")
}

func TestGamesKeepTheirTimeWhenTheServersClockIsPutBack(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		red, blue := friends(t, s.url)
		s.pass(4)
		s.clock.passed.Add(int64(-time.Hour))
		red.fire(1, "C1").ok() // perhaps before the server has noticed
		s.pass(4)
		for _, change := range []time.Duration{time.Minute, -time.Hour} { // while it is down
			s.stop()
			s.clock.passed.Add(int64(change))
			s = serveWith(t, database, s.clock, "")
			if left := blue.at(s).look().Deadline.Sub(s.clock.now()); left < 6*time.Second || left > 7*time.Second {
				t.Errorf("after a change of %v, there is %v left", change, left)
			}
		}
		s.pass(9)
		wantEnd(t, blue.at(s).look(), "over 1 timeout")
	})
}
