package server_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/server"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// fakeSeat is a seat whose state a test sets. It has only the methods that these tests reach.
type fakeSeat struct {
	online.Seat
	state    online.State
	failures int // how many more times the server cannot be reached
	said     []online.Phrase
}

func (s *fakeSeat) Await(context.Context, online.Version) (online.State, error) {
	if s.failures > 0 {
		s.failures--
		return online.State{}, online.ErrUnreachable
	}
	return s.state, nil
}

func (s *fakeSeat) Latest() online.State { return s.state }

func (s *fakeSeat) Invitation(context.Context) online.Invitation { return online.Invitation{} }

func (s *fakeSeat) Say(_ context.Context, phrase online.Phrase) error {
	s.said = append(s.said, phrase)
	return nil
}

// join takes up a battle against Ann. What is printed after that goes to out.
func join(t *testing.T) (g *server.Game, seat *fakeSeat, out *strings.Builder) {
	t.Helper()
	r, err := record.Read(strings.NewReader(`battleship record 1
		rules size=3 fleet=Tug:2
		player 1 human
		player 2 human Ann
		1 place Tug A1-A2
		2 place Tug C1-C2
		1 fire B1`))
	if err != nil {
		t.Fatal(err)
	}
	seat = &fakeSeat{state: online.State{State: player.StateOf(r, game.One), Version: 1}}
	out = &strings.Builder{}
	h := &server.Host{Console: console.New(t.Context(), console.Options{Out: out})}
	g = h.At(seat).(*server.Game)
	if _, err := g.Begin(t.Context()); err != nil {
		t.Fatal(err)
	}
	out.Reset()
	return g, seat, out
}

// wantNews fetches the state, and checks what that prints.
func wantNews(t *testing.T, g *server.Game, out *strings.Builder, want string) {
	t.Helper()
	out.Reset()
	if _, err := g.State(t.Context()); err != nil || out.String() != want {
		t.Errorf("got %q and %v, want %q", out, err, want)
	}
}

func TestTheOpponentsLeavingAndComingBackAreEachToldOnce(t *testing.T) {
	g, seat, out := join(t)
	seat.state.Opponent.IsAway = true
	wantNews(t, g, out, "Ann has left. The game goes on, and so does the clock.\n")
	wantNews(t, g, out, "")
	seat.state.Opponent.IsAway = false
	wantNews(t, g, out, "Ann has come back.\n")
}

func TestWhatTheOpponentSaysIsToldOnce(t *testing.T) {
	g, seat, out := join(t)
	seat.state.Opponent.Said = []online.Phrase{"gg"}
	wantNews(t, g, out, "Ann says: Good game!\n")
	wantNews(t, g, out, "")
}

func TestOnlyASetPhraseIsPassedOn(t *testing.T) {
	g, seat, _ := join(t)
	for words, isPhrase := range map[string]bool{"gg": true, "Good game": true, "you are slow": false} {
		if err := g.Say(words); (err == nil) != isPhrase {
			t.Errorf("%q: got %v", words, err)
		}
	}
	if want := []online.Phrase{"gg", "gg"}; !slices.Equal(seat.said, want) {
		t.Errorf("the server was given %q, want %q", seat.said, want)
	}
}

func TestAShortOutageIsToldOfOnceAndWaitedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, seat, out := join(t)
		seat.failures = 3
		wantNews(t, g, out, "Lost the connection to the server. Trying again.\nConnected again.\n")
	})
}

func TestALongOutageIsGivenUpOnAfterTwentySeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, seat, _ := join(t)
		seat.failures = 1000
		start := time.Now()
		_, err := g.State(t.Context())
		if !errors.Is(err, online.ErrUnreachable) || time.Since(start) != 20*time.Second {
			t.Errorf("got %v after %v", err, time.Since(start))
		}
	})
}
