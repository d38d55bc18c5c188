//go:build linux

package main

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/player/seattest"
	"github.com/battleship/battleship/rules"
)

// remoteSeats returns a way to start games between Red and Blue, on a new server.
func remoteSeats(t *testing.T, database string) func(*testing.T, rules.Set) (red, blue online.Seat) {
	address := remote.Address(serve(t, database).url)
	red := remote.New(address, remote.Options{Name: "Red"})
	blue := remote.New(address, remote.Options{Name: "Blue"})
	return func(t *testing.T, set rules.Set) (online.Seat, online.Seat) {
		host, err := red.Play(t.Context(), set, "friend", 0)
		if err != nil {
			t.Fatal(err)
		}
		_, invite, _ := remote.ParseLink(host.Invitation(t.Context()).Link)
		guest, err := blue.Join(t.Context(), invite)
		if err != nil {
			t.Fatal(err)
		}
		return host, guest
	}
}

func TestARemoteSeatIsASeat(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		open := remoteSeats(t, database)
		seattest.Run(t, func(t *testing.T, set rules.Set) (player.Seat, player.Seat) { return open(t, set) })
	})
}

func TestARemoteSeatWaitsForAChangeOrItsContext(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		red, blue := remoteSeats(t, database)(t, rules.Classic())
		before, _ := blue.Await(t.Context(), 0)
		brief, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		defer cancel()
		if s, err := blue.Await(brief, before.Version); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("with no change to wait for: got %+v, %v", s, err)
		}
		time.AfterFunc(20*time.Millisecond, func() { red.Do(t.Context(), player.Resign{}) })
		after, err := blue.Await(t.Context(), before.Version)
		if err != nil || after.Version <= before.Version || after.Phase != player.Over {
			t.Errorf("Blue wakes to %+v, %v", after, err)
		}
	})
}

func TestOfTwoVolleysAtOnceFromARemoteSeatOnlyOneIsFired(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		red, blue := remoteSeats(t, database)(t, rules.Classic())
		seattest.Move(t, blue, ai.New(ai.Easy, 1, ai.Habits{}))
		seattest.Move(t, red, ai.New(ai.Easy, 2, ai.Habits{}))
		errs := make(chan error)
		for _, c := range []space.Coord{{Row: 1, Col: 1}, {Row: 1, Col: 2}} {
			go func() { errs <- red.Do(t.Context(), player.Fire{Volley: []space.Coord{c}}) }()
		}
		first, second := <-errs, <-errs
		if state, _ := red.State(t.Context()); len(state.Shots) != 1 || (first == nil) == (second == nil) {
			t.Errorf("got %v and %v, and the shots are %v", first, second, state.Shots)
		}
	})
}
