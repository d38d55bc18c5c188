//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game/record"
)

func TestTheDocumentListsJustTheRoutesThatAreServed(t *testing.T) {
	s := serve(t, newSQLite(t))
	doc, _ := document()
	var listed []string
	for path, item := range doc.Paths.Map() {
		for method := range item.Operations() {
			listed = append(listed, method+" "+path)
		}
	}
	if served := slices.Sorted(slices.Values(s.Patterns)); !slices.Equal(slices.Sorted(slices.Values(listed)), served) {
		t.Errorf("listed %q\nserved %q", listed, served)
	}
	for _, path := range []string{"/healthz", "/readyz", "/metrics", "/openapi.json"} {
		client{t: t, url: s.url}.try("GET", path, "").ok()
	}
}

func TestTwoFriendsPlayAWholeGame(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		red, blue := friends(t, serve(t, database).url)
		red.fire(1, "C1").ok()
		want := `"version":6,"phase":"battle","you":2,"turn":1,"move":2,"due":1,"rules":{"rows":4,"cols":4,` +
			`"fleet":[{"name":"Destroyer","length":2},{"name":"Submarine","length":3}],"touch":"yes","firing":"single",` +
			`"announce":"sunk"},"players":["red","blue"],"placed":[true,true],"fleet":["C1-C2","D1-D3"],"seconds":10,` +
			`"deadline":"2026-03-14T09:30:10Z","shots":[{"by":1,"square":"C1","result":"hit"},` +
			`{"by":2,"square":"D4","result":"miss"}]}` + "\n"
		if got := blue.fire(1, "d4").body; !strings.HasSuffix(got, want) {
			t.Errorf("got  %swant %s", got, want)
		}
		if games := red.try("GET", "/v1/games", "").body; !strings.Contains(games, string(red.look().ID)) {
			t.Errorf("the list is %s", games)
		}
		red.try("GET", red.path+"/record", "").refused(409, wire.NotOver)
		for i, square := range strings.Fields("C2 D1 D2") {
			red.fire(i+2, square).ok()
			blue.fire(i+2, fmt.Sprint("C", i+1)).ok()
		}
		end := red.fire(5, "D3").ok()
		if got := fmt.Sprint(end.Phase, end.Winner, end.Reason, end.EnemyFleet); got != "over1sunk[C1-C2 D1-D3]" {
			t.Errorf("the end is %s", got)
		}
		r, err := record.Read(strings.NewReader(blue.try("GET", red.path+"/record", "").ok().body))
		if err != nil || !r.Game.Over() || r.Players.Two.Name != "blue" {
			t.Errorf("the record is %+v, %v", r, err)
		}
		if games := red.try("GET", "/v1/games", "").body; games != `{"games":[]}`+"\n" {
			t.Errorf("the list is %s", games)
		}
		offered := blue.try("POST", red.path+"/rematch", "").ok()
		accepted := red.try("POST", red.path+"/rematch", "").ok()
		again := red.try("POST", red.path+"/rematch", "").ok()
		if offered.ID != accepted.ID || again.body != accepted.body || fmt.Sprint(accepted.Players) != "[blue red]" {
			t.Errorf("the rematch is %s, %s and %s", offered.body, accepted.body, again.body)
		}
	})
}

func TestALevelRepliesUnderEveryRuleSet(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		url := serve(t, database).url
		for i, name := range append(rules.Names(), "size=3x5 fleet=Tug:2 firing=again") {
			red := signUp(t, url, fmt.Sprint("red", i))
			game := red.in(red.create(`{"rules":"` + string(name) + `","opponent":"expert"}`))
			state := game.try("PUT", game.path+"/fleet", `{"auto":true}`).ok()
			set, _ := rules.Parse(string(name))
			for left := wire.Texts(set.Size.Coords()); state.Phase != "over"; {
				due := state.Due
				state = game.fire(state.Move, strings.Join(left[:due], " ")).ok()
				left = left[due:]
			}
			if state.Reason != wire.Sunk || len(state.EnemyFleet) != len(set.Fleet) {
				t.Errorf("%s ends as %s", name, state.body)
			}
		}
	})
}

func TestARefusalHasACodeAndChangesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		url := serve(t, database).url
		red, blue := friends(t, url)
		stranger := client{t: t, url: url}
		green := seat{signUp(t, url, "green"), red.path}
		before := red.look().body
		red.place("A1-A2 A2-C2").refused(422, "overlap")
		red.place("A1-A2").refused(422, "missing-ship")
		red.place("A1-A4 B1-B3").refused(422, "wrong-length")
		red.place("A1-A2 B1-B3 C1-C2").refused(422, wire.BadFleet)
		red.try("PUT", red.path+"/fleet", `{}`).refused(422, wire.BadFleet)
		red.fire(1, "E5").refused(422, "off-board")
		red.fire(1, "A1 A2").refused(422, "volley-size")
		red.fire(1, "banana").refused(422, wire.BadSquare)
		red.fire(2, "A1").refused(409, wire.WrongNumber)
		red.fire(0, "A1").refused(400, wire.BadRequest)
		blue.fire(1, "A1").refused(409, wire.NotYourTurn)
		green.fire(1, "A1").refused(403, wire.NotYourGame)
		green.try("POST", red.path+"/resign", "").refused(403, wire.NotYourGame)
		stranger.try("POST", red.path+"/resign", "").refused(401, wire.BadToken)
		client{t: t, url: url, token: "guess"}.try("GET", red.path, "").refused(401, wire.BadToken)
		for _, body := range []string{"", "{", "[]", `{"square":"A1"}`, `{"squares":"A1"}`, `{"squares":["A1"]} x`} {
			red.try("PUT", red.path+"/moves/1", body).refused(400, wire.BadRequest)
		}
		red.try("PUT", red.path+"/moves/1", strings.Repeat(" ", 17<<10)).refused(413, wire.TooLarge)
		for want, r := range map[string]reply{
			`\"squares\" must be a list`: red.try("PUT", red.path+"/moves/1", `{"squares":"B5"}`),
			`{\"name\":\"red\"}`:         stranger.try("POST", "/v1/players", "name=red"),
			`\"A1-B2\": those squares`:   red.place("A1-B2 D1-D3"),
		} {
			if !strings.Contains(r.body, want) {
				t.Errorf("want %s in %s", want, r.body)
			}
		}
		red.try("DELETE", red.path, "").refused(405, wire.WrongMethod)
		red.try("GET", red.path+"?after=x", "").refused(400, wire.BadRequest)
		for _, path := range []string{"/v1/games/nothing", "/v1/games/a%00%ff", "/v2"} {
			red.try("GET", path, "").refused(404, wire.NotFound)
		}
		red.try("POST", "/v1/invites/a%00", "").refused(404, wire.NotFound)
		red.create(`{"opponent":"exprt"}`).refused(422, wire.BadOpponent)
		red.create(`{"opponent":"easy","rules":"size=2 fleet=2,2,2"}`).refused(422, wire.BadRules)
		red.create(`{"opponent":"easy","seconds":-1}`).refused(422, wire.BadClock)
		for _, name := range []string{"", `a\u0000`, `\u001b[2J`, "<b>", strings.Repeat("x", 21)} {
			stranger.try("POST", "/v1/players", `{"name":"`+name+`"}`).refused(422, wire.BadName)
		}
		for _, name := range []string{"RED", " ｒed ", "Expert"} {
			stranger.try("POST", "/v1/players", `{"name":"`+name+`"}`).refused(409, wire.NameTaken)
		}
		if after := red.look().body; after != before {
			t.Errorf("before %safter  %s", before, after)
		}
	})
}

func TestARetryGetsTheSameAnswer(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		red := signUp(t, serve(t, database).url, "red")
		red.header = http.Header{"Idempotency-Key": {"one"}}
		twice := func(request func() reply) reply {
			t.Helper()
			first, second := request().ok(), request().ok()
			if first.body != second.body {
				t.Errorf("first %sthen  %s", first.body, second.body)
			}
			return first
		}
		game := red.in(twice(func() reply { return red.create(`{"rules":"beginner","opponent":"easy"}`) }))
		twice(func() reply { return game.try("PUT", game.path+"/fleet", `{"auto":true}`) })
		twice(func() reply { return game.place("B1-B3 A2-A1") }) // in any order
		if shots := twice(func() reply { return game.fire(1, "A1") }).Shots; len(shots) != 2 {
			t.Errorf("the shots are %v", shots)
		}
		game.fire(1, "A2").refused(409, wire.WrongNumber)
		twice(func() reply { return game.try("POST", game.path+"/resign", "") })
		game.fire(2, "A2").refused(409, wire.Over)
	})
}

func TestAHiddenFleetShowsInNothingThatOthersAreSent(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		url := serve(t, database).url
		one, two := signUp(t, url, "red"), signUp(t, url, "blue")
		var seen []string
		for _, hidden := range []string{blueFleet, "B1-C1 A2-A4"} {
			red, _ := battle(one, two, hidden)
			stranger := seat{client{t: t, url: url}, red.path}
			text := red.look().body + red.fire(1, "C1").body + stranger.look().body + red.try("GET", "/v1/games", "").body
			if strings.Contains(stranger.look().body, "A1-A2") {
				t.Errorf("a stranger sees %s", stranger.look().body)
			}
			seen = append(seen, strings.ReplaceAll(text, string(red.look().ID), "ID"))
			red.try("POST", red.path+"/resign", "").ok()
		}
		if seen[0] != seen[1] {
			t.Errorf("one fleet shows as\n%s\nand the other as\n%s", seen[0], seen[1])
		}
		invite := one.create(beginners)
		if body := two.in(invite).look().body; strings.Contains(body, string(invite.Invite)) {
			t.Errorf("a stranger sees the invite: %s", body)
		}
	})
}

func TestAJoinCodeKeepsOthersOutAndATokenIsNotStored(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		stranger := client{t: t, url: serveWith(t, database, new(clock), "tuesday").url}
		stranger.try("POST", "/v1/players", `{"name":"red"}`).refused(403, wire.BadJoinCode)
		var account wire.Account
		json.Unmarshal([]byte(stranger.try("POST", "/v1/players", `{"name":"red","code":"tuesday"}`).ok().body), &account)
		db := openSQL(t, database)
		defer db.Close()
		var row string
		err := db.QueryRow("SELECT name_key || name || token_hash FROM players").Scan(&row)
		if err != nil || len(account.Token) < 26 || strings.Contains(row, string(account.Token)) {
			t.Errorf("%q is stored as %q, %v", account.Token, row, err)
		}
	})
}

// FuzzRequests gives each body to a new player in a new game, so that no limit hides it.
func FuzzRequests(f *testing.F) {
	for route, body := range []string{
		`{"name":"Zoë","code":""}`, `{"rules":"size=5 fleet=Tug:2","opponent":"anyone","seconds":5}`,
		`{"ships":["Destroyer a1 right","B1 B2 B3"]}`, `{"squares":["A1"]}`, `{"forfeit":"it crashed"}`,
		`{"name":"Cup","rules":"beginner","games":2,"seconds":5,"levels":["easy"]}`, `{"at_once":4}`,
	} {
		f.Add(uint8(route), body)
	}
	s := serve(f, newSQLite(f))
	players := 0
	f.Fuzz(func(t *testing.T, route uint8, body string) {
		players++
		var known struct{ Token, ID string }
		send := func(route, body string) {
			method, path, _ := strings.Cut(strings.Replace(route, "ID", known.ID, 1), " ")
			request := httptest.NewRequest(method, path, strings.NewReader(body))
			request.RemoteAddr = fmt.Sprint("address", players, ":1")
			if path == "/v1/tournaments" {
				request.Header.Set("Authorization", "Bearer "+adminToken)
			} else if known.Token != "" {
				request.Header.Set("Authorization", "Bearer "+known.Token)
			}
			answer := httptest.NewRecorder()
			s.ServeHTTP(answer, request)
			if answer.Code > 422 || json.Unmarshal(answer.Body.Bytes(), &known) != nil {
				t.Errorf("%s gives %d %s", route, answer.Code, answer.Body)
			}
		}
		steps := [][2]string{
			{"POST /v1/players", fmt.Sprintf(`{"name":"player %d"}`, players)},
			{"POST /v1/games", `{"rules":"beginner","opponent":"easy"}`},
			{"PUT /v1/games/ID/fleet", `{"auto":true}`},
			{"PUT /v1/games/ID/moves/1", `{"squares":["A1"]}`},
			{"POST /v1/games/ID/resign", ""},
			{"POST /v1/tournaments", `{"name":"Cup"}`},
			{"POST /v1/tournaments/ID/players", ""},
		}
		last := int(route) % len(steps)
		for _, step := range steps[:last] {
			send(step[0], step[1])
		}
		send(steps[last][0], body)
	})
}

func TestARetryOfASeekThatWasPairedMakesNoSecondGame(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		url := serve(t, database).url
		const seek = `{"opponent":"anyone"}`
		signUp(t, url, "red").create(seek).ok()
		blue := signUp(t, url, "blue")
		blue.header = http.Header{"Idempotency-Key": {"one"}}
		if first, second := blue.create(seek).ok(), blue.create(seek).ok(); first.body != second.body {
			t.Errorf("first %sthen  %s", first.body, second.body)
		}
	})
}

func TestASalvoOfThreeIsPlayedToTheLastSquare(t *testing.T) {
	t.Parallel()
	red := signUp(t, serve(t, newSQLite(t)).url, "red")
	game := red.in(red.create(`{"rules":"size=2 fleet=2,2 firing=3","opponent":"hard"}`))
	game.place("A1-A2 B1-B2").ok()
	game.fire(1, "A1").refused(422, "volley-size")
	if state := game.fire(1, "A1 A2 B1").ok(); state.Rules.Firing != "3" || len(state.Shots) != 6 || state.Due != 1 {
		t.Fatalf("got %s", state.body)
	}
	wantEnd(t, game.fire(2, "B2").ok(), "over 1 sunk")
}

func TestAPageOpenedOnTheServersOwnMachineShowsTheAddressForOthers(t *testing.T) {
	s := serve(t, newSQLite(t))
	for _, own := range []string{"http://localhost:8080/", "http://localhost/", "http://127.0.0.1/", "http://[::1]/"} {
		page := httptest.NewRecorder()
		s.ServeHTTP(page, httptest.NewRequest("GET", own, nil))
		if !strings.Contains(page.Body.String(), "--server "+outsideURL) {
			t.Errorf("%s does not show %s", own, outsideURL)
		}
	}
}
