//go:build linux

package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/internal/wire"
)

func TestOnlyTheAdminDoesTheAdminsWork(t *testing.T) {
	t.Parallel()
	c := openCup(t, serve(t, newSQLite(t)).url, `{"name":"Cup","levels":["easy"]}`)
	red := c.enter("red")
	for _, request := range []string{
		"POST /v1/tournaments", "POST " + c.path + "/start", "POST " + c.path + "/cancel",
		"POST /v1/players/red/token", "DELETE /v1/players/red", "DELETE " + c.path + "?confirm=true",
		"POST " + c.path + "/replay", "DELETE /v1/games?before=2030-01-01T00:00:00Z",
	} {
		method, path, _ := strings.Cut(request, " ")
		red.try(method, path, "").refused(403, wire.NotAdmin)
		client{t: t, url: c.url}.try(method, path, "").refused(401, wire.BadToken)
		client{t: t, url: c.url, token: adminToken + "x"}.try(method, path, "").refused(401, wire.BadToken)
	}
	c.create(beginners).refused(401, wire.BadToken)
	if got := c.standings(); got.Phase != wire.Open || len(got.Players) != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestANewTokenShutsOutTheOldOnEveryServer(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		first := serve(t, database)
		second := first
		if strings.HasPrefix(database, "postgres") {
			second = serveWith(t, database, first.clock, "")
		}
		red, blue := friends(t, first.url)
		red.at(second).look().ok()
		admin := client{t: t, url: first.url, token: adminToken}
		admin.try("POST", "/v1/players/nobody/token", "").refused(404, wire.NotFound)
		var account wire.Account
		json.Unmarshal([]byte(admin.try("POST", "/v1/players/RED/token", "").ok().body), &account)
		red.look().refused(401, wire.BadToken)
		second.pass(1)
		red.at(second).look().refused(401, wire.BadToken)
		red.token = account.Token
		red.at(second).fire(1, "A1").ok()
		blue.fire(1, "A1").ok()
	})
}

func TestARemovedPlayerForfeitsAndLeavesNoNameOnTheWall(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		playing := openCup(t, s.url, `{"name":"Cup","rules":"beginner","games":3,"levels":["easy"]}`)
		open := openCup(t, s.url, `{"name":"Next"}`)
		rude := playing.enter("rude name")
		rude.try("POST", open.path+"/players", "").ok()
		_, friend := battle(rude, signUp(t, s.url, "blue"), blueFleet)
		playing.start()
		playing.nextGame(rude)

		playing.try("DELETE", "/v1/players/Rude%20name", "").ok()
		rude.try("GET", "/v1/games", "").refused(401, wire.BadToken)
		wantEnd(t, friend.look(), "over 2 resigned")
		wantResults(t, open.standings(), "[]")
		wantResults(t, playing.awaitEnd(),
			"[(removed 2):3 [{not played: removed by the admin 2} {removed by the admin 1}] easy:3 []]")
		heir := signUp(t, s.url, "rude name")
		heir.try("GET", playing.path+"/games", "").refused(403, wire.NotEntered)
		for _, path := range []string{friend.path, friend.path + "/record", strings.TrimPrefix(friend.path, "/v1"), "/v1/games?phase=over"} {
			if r := heir.try("GET", path, "").ok(); strings.Contains(r.body, "rude") || r.You != 0 {
				t.Errorf("%s has %s", path, r.body)
			}
		}
	})
}

func TestACancelledTournamentKeepsItsStandingsAndAbandonsItsGames(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		first := serve(t, database)
		c := openCup(t, first.url, `{"name":"Cup","rules":"beginner","games":3,"levels":["easy"]}`)
		red := c.enter("red")
		c.start()
		playBeginner(c.nextGame(red))
		game := c.nextGame(red)
		c.try("POST", c.path+"/cancel", "").ok()
		c.try("POST", c.path+"/cancel", "").ok()
		wantEnd(t, game.look(), "over 0 abandoned")
		c.try("POST", c.path+"/start", "").refused(409, wire.Over)
		first.stop()
		c.client = c.at(serve(t, database))
		if got := c.standings(); got.Phase != wire.Finished || !got.Interrupted || results(got) != "[easy:1 [] red:1 []]" {
			t.Errorf("got %+v", got)
		}
	})
}
