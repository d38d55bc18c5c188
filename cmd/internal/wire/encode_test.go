package wire_test

import (
	"encoding/json"
	"testing"

	"github.com/battleship/battleship/cmd/internal/wire"
)

func TestTheQuickEncodingIsThePlainOne(t *testing.T) {
	shots := []wire.Shot{{By: 1, Square: "A1", Result: "miss"}, {By: 2, Square: "J10", Result: "sunk", Ship: `Zoë"<`}}
	for n := range len(shots) + 1 {
		state := wire.State{ID: "g", Fleet: []string{}, Reason: wire.Sunk, Shots: shots[:n]}
		if want, _ := json.Marshal(state); string(state.AppendJSON(nil)) != string(want) {
			t.Errorf("got  %s\nwant %s", state.AppendJSON(nil), want)
		}
	}
}
