package wire_test

import (
	"encoding/json"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/game"
)

func TestAStatesJSONIsWhatTheStandardEncoderWrites(t *testing.T) {
	shots := []wire.Shot{
		wire.ShotOf(game.Shot{By: game.One, At: space.Coord{Row: 2, Col: 5}, Outcome: game.Miss}),
		wire.ShotOf(game.Shot{By: game.Two, At: space.Coord{Row: 1, Col: 10}, Outcome: game.Sunk, Ship: `<"大和">`}),
		{By: game.One, Square: "C3", Result: "hit"},
	}
	for _, list := range [][]wire.Shot{nil, {}, shots[:1], shots[1:], shots} {
		state := wire.State{ID: "game", Forfeit: `"shots":[]}`, Charts: []wire.Chart{{}}, Shots: list}
		if want, _ := json.Marshal(state); string(state.JSON()) != string(want) {
			t.Errorf("got  %s\nwant %s", state.JSON(), want)
		}
	}
}
