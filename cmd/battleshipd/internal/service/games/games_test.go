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
func battle(t *testing.T) (*games.Games, *store.Store, wire.State) {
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
	gs, err := games.New(t.Context(), database, time.Now)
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
	gs, database, state := battle(t)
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
