//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/slowtest"
)

func TestAMoveCanWaitForItsReplyAndSkipOldShots(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		red, blue := friends(t, serve(t, database).url)
		red.fire(1, "C1").ok()
		answered := make(chan reply)
		go func() { answered <- blue.try("PUT", blue.path+"/moves/1?wait=true&skip=1", `{"squares":["D4"]}`) }()
		awaitWaiters(red.client, 1)
		red.fire(2, "A4").ok()
		want := []wire.Shot{{By: 2, Square: "D4", Result: "miss"}, {By: 1, Square: "A4", Result: "miss"}}
		if r := <-answered; r.Turn != r.You || r.Fleet != nil || !slices.Equal(r.Shots, want) {
			t.Errorf("got %s", r.body)
		}
		if r := red.try("GET", red.path+"?skip=99", "").ok(); len(r.Shots) != 0 {
			t.Errorf("got %s", r.body)
		}
		blue.try("PUT", blue.path+"/moves/2?skip=-1", `{"squares":["D3"]}`).refused(400, wire.BadRequest)
		blue.try("PUT", blue.path+"/moves/2?wait=soon", `{"squares":["D3"]}`).refused(400, wire.BadRequest)
		if r := blue.look(); r.Move != 2 {
			t.Errorf("a refused move was made: %s", r.body)
		}
	})
}

func TestAResignationCanSayWhyABotForfeits(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		red, _ := friends(t, serve(t, database).url)
		for range 2 {
			wantEnd(t, red.try("POST", red.path+"/resign", `{"forfeit":"crashed\n2 resign\u001b"}`), "over 2 resigned")
		}
		if text := red.try("GET", red.path+"/record", "").body; !strings.Contains(text, "\n1 forfeit crashed 2 resign?\n") {
			t.Errorf("the record is %s", text)
		}
	})
}

func TestMovesThatAreDueLeaveSomeOfTheAllowance(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	red := signUp(t, serve(t, newSQLite(t)).url, "red")
	const manyShips = `{"rules":"classic size=26 fleet=9,9,9,9,9,9,9,9,9,9","opponent":"easy"}`
	var game seat
	for range 10 {
		game = red.in(red.create(manyShips))
		game.try("PUT", game.path+"/fleet", `{"auto":true}`).ok()
		for n := range 200 {
			game.load(t.Context(), "PUT", fmt.Sprint("/moves/", n+1), fmt.Sprintf(`{"squares":["%c%d"]}`, 'A'+n/26, 1+n%26))
		}
	}
	for range 100 {
		game.load(t.Context(), "GET", "", "")
	}
}
