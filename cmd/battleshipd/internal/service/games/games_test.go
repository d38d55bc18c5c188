package games_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
)

const ann, bo online.PlayerID = "#ann", "#bo"

// battle returns a game in which both fleets are placed, and Ann is to fire.
func battle(t *testing.T, wall func() time.Time) (*games.Games, *store.Store, wire.State) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	database, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "server.db"))
	must(err)
	t.Cleanup(database.Close)
	gs, err := games.New(t.Context(), database, wall)
	must(err)
	state, err := gs.Create(t.Context(), ann, wire.NewGame{Opponent: wire.Friend}, "")
	must(err)
	_, err = gs.Join(t.Context(), bo, state.Invite)
	must(err)
	for _, who := range []online.PlayerID{bo, ann} {
		state, err = gs.Place(t.Context(), who, state.ID, wire.Fleet{Auto: true})
		must(err)
	}
	return gs, database, state
}

func TestAMoveThatCouldNotBeStoredIsNeverShown(t *testing.T) {
	gs, database, state := battle(t, time.Now)
	// Another server takes the next event's number.
	if err := database.Append(state.ID, store.Event{Number: int(state.Version), Steps: "1 fire B2"}); err != nil {
		t.Fatal(err)
	}
	if _, err := gs.Fire(t.Context(), ann, state.ID, 1, wire.Move{Squares: []string{"C3"}}); err == nil {
		t.Error("Ann had two first moves")
	}
	state, err := gs.State(t.Context(), bo, state.ID)
	if err != nil || len(state.Shots) != 1 || state.Shots[0].Square != "B2" {
		t.Errorf("got %v, %v, want only B2", state.Shots, err)
	}
}

func TestAMoveThatPanicsIsNeverShown(t *testing.T) {
	callsToPanic := -1
	gs, _, state := battle(t, func() time.Time {
		if callsToPanic--; callsToPanic == 0 {
			panic("between taking a step and storing it")
		}
		return time.Now()
	})
	gs.Fire(t.Context(), ann, state.ID, 1, wire.Move{Squares: []string{"C3"}})
	func() {
		defer func() {
			if recover() == nil {
				t.Error("the panic did not reach the caller")
			}
		}()
		callsToPanic = 2 // the second call is for the time at which the game has ended
		gs.Resign(t.Context(), bo, state.ID, wire.Resignation{})
	}()
	if state, err := gs.State(t.Context(), ann, state.ID); err != nil || state.Reason != "" || len(state.Shots) != 1 {
		t.Errorf("got %+v, %v, want the game as it is stored", state, err)
	}
}
