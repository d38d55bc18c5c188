//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
)

// cup is the admin, at one tournament.
type cup struct {
	client
	id   wire.TournamentID
	path string
}

func openCup(t testing.TB, url, body string) cup {
	t.Helper()
	admin := client{t: t, url: url, token: adminToken}
	id := admin.try("POST", "/v1/tournaments", body).ok().ID
	return cup{admin, wire.TournamentID(id), "/v1/tournaments/" + string(id)}
}

func (c cup) start() { c.try("POST", c.path+"/start", "").ok() }

func (c cup) standings() (t wire.Tournament) {
	json.Unmarshal([]byte(retry(c.t, func() reply { return c.try("GET", c.path, "") }).ok().body), &t)
	return t
}

func (c cup) awaitEnd() wire.Tournament {
	c.t.Helper()
	eventually(c.t, "the tournament to end", func() bool { return c.standings().Phase == wire.Finished })
	return c.standings()
}

func (c cup) enter(name string) client {
	entrant := signUp(c.t, c.url, name)
	entrant.try("POST", c.path+"/players", "").ok()
	return entrant
}

func (c cup) fixtures(entrant client, after online.Version) (f wire.Fixtures) {
	json.Unmarshal([]byte(entrant.try("GET", fmt.Sprint(c.path, "/games?after=", after), "").ok().body), &f)
	return f
}

// nextGame asks until an entrant has a game.
func (c cup) nextGame(entrant client) (s seat) {
	eventually(c.t, "a game", func() bool {
		for _, id := range c.fixtures(entrant, 0).Games {
			s = seat{entrant, "/v1/games/" + string(id)}
		}
		return s.path != "" && s.look().Phase != "over"
	})
	return s
}

// play plays so many of an entrant's games, firing row by row.
func (c cup) play(entrant client, games int) {
	for f := (wire.Fixtures{}); games > 0 && f.Phase != wire.Finished && !c.t.Failed(); {
		f = c.fixtures(entrant, f.Version)
		for _, id := range f.Games {
			playBeginner(seat{entrant, "/v1/games/" + string(id)})
			games--
		}
	}
}

// awaitGames returns once so many games have been counted.
func (c cup) awaitGames(n int) {
	c.t.Helper()
	eventually(c.t, "the results", func() bool { return c.standings().Games >= n })
}

// passConnected lets time go by, while some entrants keep asking for games.
func (c cup) passConnected(s *server, seconds int, entrants ...client) {
	gone, cancel := context.WithCancel(context.Background())
	cancel() // so that no request waits
	for range seconds {
		for _, entrant := range entrants {
			who, _ := s.backend.Identify(context.Background(), entrant.token)
			s.backend.Tournaments.Fixtures(context.Background(), c.id, who, 0, gone)
		}
		s.pass(1)
	}
}

func playBeginner(s seat) {
	state := s.look().ok()
	if len(state.Fleet) == 0 {
		state = s.try("PUT", s.path+"/fleet?wait=true", `{"auto":true}`).ok()
	}
	for state.Phase != "over" && (state.Phase != "battle" || state.Turn != state.You) && !s.t.Failed() {
		state = s.try("GET", fmt.Sprint(s.path, "?after=", state.Version), "").ok()
	}
	for state.Phase != "over" {
		square := fmt.Sprintf(`{"squares":["%c%d"]}`, 'A'+(state.Move-1)/4, 1+(state.Move-1)%4)
		state = s.try("PUT", fmt.Sprint(s.path, "/moves/", state.Move, "?wait=true"), square).ok()
	}
}

// results is each player's games and forfeits, by name.
func results(t wire.Tournament) string {
	rows := map[player.Name]string{}
	for _, p := range t.Players {
		rows[p.Name] = fmt.Sprint(p.Games, p.Reasons)
	}
	return strings.TrimPrefix(fmt.Sprint(rows), "map")
}

func wantResults(t *testing.T, got wire.Tournament, want string) {
	t.Helper()
	if results(got) != want {
		t.Errorf("got  %s\nwant %s", results(got), want)
	}
}

func TestLevelsOnAServerEndAsTheyDoOnOneMachine(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		c := openCup(t, serve(t, database).url,
			`{"name":"Levels","rules":"salvo size=6 fleet=Tug:2,Ark:4","games":7,"levels":["easy","Hard","medium","easy"]}`)
		if seed := c.standings().Seed; seed != 0 {
			t.Errorf("the seed %d is out before the end", seed)
		}
		c.start()
		got := c.awaitEnd()
		set, _ := rules.Parse("salvo size=6 fleet=Tug:2,Ark:4")
		local := arena.Tournament{Rules: set, Games: 7, Seed: got.Seed}
		for _, level := range []ai.Level{ai.Easy, ai.Hard, ai.Medium} {
			enter := func() series.Entrant { return series.Computer(level, ai.Habits{}) }
			local.Players = append(local.Players, arena.Contender{Name: player.Name(level), New: enter})
		}
		want := report.NewTournament(local, []string{"easy", "hard", "medium"}, local.Run(t.Context()), false)
		if !reflect.DeepEqual(got.Players, want.Players) || !reflect.DeepEqual(got.CrossTable, want.CrossTable) || got.Games != 21 {
			t.Errorf("got  %+v\nwant %+v", got, want)
		}
	})
}

func TestEntrantsOnTwoServersPlayEachGameOnceAndTakeTurnsToBegin(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		first := serve(t, database)
		second := first
		if strings.HasPrefix(database, "postgres") {
			second = serveWith(t, database, first.clock, "")
		}
		c := openCup(t, first.url, `{"name":"Cup","rules":"beginner","games":4,"levels":["easy"]}`)
		entrants := []client{c.enter("red"), c.enter("blue").at(second), c.enter("green").at(second)}
		wantResults(t, c.standings(), "[blue:0 [] easy:0 [] green:0 [] red:0 []]")
		c.start()
		var playing sync.WaitGroup
		for _, entrant := range entrants {
			playing.Go(func() { c.play(entrant, 12) })
		}
		playing.Wait()
		wantResults(t, c.awaitEnd(), "[blue:12 [] easy:12 [] green:12 [] red:12 []]")
		db := openSQL(t, database)
		defer db.Close()
		var games, secondBegins int
		db.QueryRow("SELECT count(*), sum(starter - 1) FROM games").Scan(&games, &secondBegins)
		if games != 24 || secondBegins != 12 {
			t.Errorf("of %d games, side 2 began %d", games, secondBegins)
		}
	})
}

func TestAnEntrantWhoIsAwayHoldsNobodyUpAndCanComeBack(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		c := openCup(t, s.url, `{"name":"Cup","rules":"beginner","games":2,"levels":["easy"]}`)
		red, late := c.enter("red"), c.enter("late")
		c.enter("gone")
		c.start()
		c.play(red, 2)
		c.awaitGames(2)
		c.passConnected(s, 25, red)
		if got := c.standings(); got.Games != 2 || !slices.Contains(got.Away, "late") {
			t.Errorf("got %+v", got)
		}
		var playing sync.WaitGroup
		playing.Go(func() { c.play(red, 2) })
		c.play(late, 4)
		playing.Wait()
		c.awaitGames(6)
		c.passConnected(s, 28, red, late)
		if got := c.standings(); fmt.Sprint(got.Away) != "[gone]" || got.Phase != wire.Playing {
			t.Errorf("before the last call is up: %+v", got)
		}
		c.passConnected(s, 3, red, late)
		wantResults(t, c.awaitEnd(), "[easy:6 [] gone:6 [{not played: not connected 6}] late:6 [] red:6 []]")
	})
}

func TestAnEntrantWhoAsksButNeverMovesIsSoonOut(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		c := openCup(t, s.url, `{"name":"Cup","rules":"beginner","games":9,"seconds":1,"levels":["easy"]}`)
		idle := c.enter("idle")
		c.start()
		for range 3 {
			game := c.nextGame(idle)
			c.passConnected(s, 4, idle) // a second past the deadline
			wantEnd(t, game.look(), "placing 0 ")
			c.passConnected(s, 1, idle)
			wantEnd(t, game.look(), "over 2 timeout")
		}
		wantResults(t, c.awaitEnd(),
			"[easy:9 [] idle:9 [{not played: out of time in too many games running 6} {ran out of time 3}]]")
	})
}

func TestOfTwoEntrantsItIsTheOneWhoHasNotPlacedThatIsLate(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		c := openCup(t, s.url, `{"name":"Cup","rules":"beginner","games":1,"seconds":2}`)
		red, blue := c.enter("red"), c.enter("blue")
		c.start()
		var asking sync.WaitGroup
		asking.Go(func() { c.nextGame(blue) })
		c.nextGame(red).place(redFleet).ok()
		asking.Wait()
		c.passConnected(s, 8, red)
		wantResults(t, c.awaitEnd(), "[blue:1 [{ran out of time 1}] red:1 []]")
	})
}

func TestARefusalAboutATournamentHasACode(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		c := openCup(t, serve(t, database).url, `{"name":"Cup"}`)
		for body, code := range map[string]wire.Code{
			`{}`: wire.BadName, `{"name":"a\u001b[2J"}`: wire.BadName, `{"name":"a","games":1001}`: wire.BadTournament,
			`{"name":"a","seconds":-1}`: wire.BadClock, `{"name":"a","rules":"chess"}`: wire.BadRules,
			`{"name":"a","levels":["friend"]}`: wire.BadOpponent,
		} {
			c.try("POST", "/v1/tournaments", body).refused(422, code)
		}
		c.try("GET", "/v1/tournaments/nosuch", "").refused(404, wire.NotFound)
		red, outsider := c.enter("red"), signUp(t, c.url, "outsider")
		c.try("POST", c.path+"/start", "").refused(409, wire.NotReady)
		outsider.try("POST", c.path+"/players", `{"at_once":17}`).refused(422, wire.BadTournament)
		outsider.try("GET", c.path+"/games", "").refused(403, wire.NotEntered)
		c.enter("blue")
		c.start()
		c.start()
		outsider.try("POST", c.path+"/players", "").refused(409, wire.Started)
		red.try("POST", c.path+"/players", `{"at_once":2}`).ok()
		c.header = map[string][]string{"Idempotency-Key": {"once"}}
		c.try("POST", "/v1/tournaments", `{"name":"Again"}`).ok()
		c.try("POST", "/v1/tournaments", `{"name":"Again"}`).ok()
		if list := outsider.try("GET", "/v1/tournaments", "").body; strings.Count(list, `"id"`) != 2 {
			t.Errorf("the list is %s", list)
		}
	})
}

func TestComingBackWithFewerGamesAtOncePutsNobodyOut(t *testing.T) {
	t.Parallel()
	s := serve(t, newSQLite(t))
	c := openCup(t, s.url, `{"name":"Cup","rules":"beginner","games":2,"seconds":1,"levels":["easy","medium","hard"]}`)
	red := c.enter("red")
	red.try("POST", c.path+"/players", `{"at_once":3}`).ok()
	c.start()
	c.nextGame(red)
	red.try("POST", c.path+"/players", `{"at_once":1}`).ok()
	c.passConnected(s, 5, red)
	c.awaitGames(9)
	c.play(red, 3)
	wantResults(t, c.awaitEnd(), "[easy:6 [] hard:6 [] medium:6 [] red:6 [{ran out of time 3}]]")
}
