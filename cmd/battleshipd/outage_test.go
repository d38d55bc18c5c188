//go:build linux

package main

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/slowtest"
)

// inBattle starts a tournament of two pairs, and returns everyone's seat once the fleets are placed.
func inBattle(t *testing.T, s *server) (c cup, entrants []client, seats []seat) {
	c = openCup(t, s.url, `{"name":"Cup","rules":"beginner","games":1}`)
	for _, name := range []string{"red", "blue", "green", "gold"} {
		entrants = append(entrants, c.enter(name))
	}
	c.passConnected(s, 20, entrants...)
	c.start()
	for _, entrant := range entrants {
		seats = append(seats, c.nextGame(entrant))
		seats[len(seats)-1].place(redFleet).ok()
	}
	return c, entrants, seats
}

func TestATournamentPausesWhenEveryoneIsCutOff(t *testing.T) {
	for _, seconds := range []int{5, 15, 60} {
		t.Run(fmt.Sprint(seconds), func(t *testing.T) {
			onBoth(t, func(t *testing.T, database string) {
				s := serve(t, database)
				c, entrants, seats := inBattle(t, s)
				s.pass(seconds)
				want(t, c.standings().Paused, fmt.Sprint(seconds > 8))
				c.passConnected(s, 4, entrants[0]) // one is back before the rest
				for _, seat := range seats {
					wantEnd(t, seat.look(), "battle 0 ")
				}
				var playing sync.WaitGroup
				for _, entrant := range entrants {
					playing.Go(func() { c.play(entrant, 3) })
				}
				playing.Wait()
				wantResults(t, c.awaitEnd(), "[blue:3 [] gold:3 [] green:3 [] red:3 []]")
			})
		})
	}
}

func TestOneWhoIsCutOffLosesOnlyWhatTheAdminCanHaveReplayed(t *testing.T) {
	for seconds, lost := range map[int]string{5: "[]", 15: "[{ran out of time 1}]", 60: "[{not played: not connected 2} {ran out of time 1}]"} {
		t.Run(fmt.Sprint(seconds), func(t *testing.T) {
			t.Parallel()
			s := serve(t, newSQLite(t))
			c := openCup(t, s.url, `{"name":"Cup","rules":"beginner","games":3}`)
			red, blue := c.enter("red"), c.enter("blue")
			c.passConnected(s, 20, red, blue)
			c.start()
			c.nextGame(red).place(redFleet).ok()
			c.nextGame(blue).place(blueFleet).ok()
			c.passConnected(s, min(seconds, 15), blue)
			if seconds > 5 {
				c.awaitGames(1)
				c.passConnected(s, seconds-15, blue)
			}
			if seconds == 60 {
				c.awaitEnd()
			}
			if got := results(c.standings()); !strings.HasSuffix(got, " "+lost+"]") {
				t.Errorf("got %s, want red to have lost %s", got, lost)
			}
			if seconds == 60 {
				want(t, red.games("?phase=over").Walkovers, "[{"+string(c.id)+" blue red 2 not played: not connected}]")
				wantIn(t, red.try("GET", c.path[len("/v1"):]+"/games?player=blue", "").body, "walkover", "2 games")
			}
			wantAdmin(t, s, "replay Cup", "add --yes")
			wantAdmin(t, s, "replay Cup --yes", "Done")
			want(t, c.standings().Games, "0")
			var playing sync.WaitGroup
			playing.Go(func() { c.play(red, 3) })
			c.play(blue, 3)
			playing.Wait()
			wantResults(t, c.awaitEnd(), "[blue:3 [] red:3 []]")
			listed := red.games("?phase=over&tournament=" + string(c.id))
			standing := slices.DeleteFunc(listed.Games, func(s wire.State) bool { return s.IsReplayed })
			if len(standing) != 3 || listed.Walkovers != nil {
				t.Errorf("red's list has %d games that count, and the walkovers %v", len(standing), listed.Walkovers)
			}
		})
	}
}

func TestAForfeitsTextIsOnlyItsOwnersAndTheAdminsAndATournamentCanBeDeleted(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		c := openCup(t, s.url, `{"name":"Cup","rules":"beginner","games":1,"levels":["easy"]}`)
		red, blue := c.enter("red"), signUp(t, s.url, "blue")
		c.start()
		game := c.nextGame(red)
		wantAdmin(t, s, "delete Cup --yes", "cancel it first")
		game.post("resign", `{"forfeit":"crashed (exit status 1): /home/jane.smith/bot.py"}`).ok()
		c.awaitEnd()
		for asker, mayRead := range map[wire.Token]bool{red.token: true, adminToken: true, blue.token: false, "": false} {
			for _, path := range []string{game.path, game.path + "/record", c.path} {
				body := client{t: t, url: s.url, token: asker}.try("GET", path, "").ok().body
				if strings.Contains(body, "jane") != mayRead || !strings.Contains(body, "crashed") {
					t.Errorf("%s shows %q %s", path, asker, body)
				}
				if page := red.try("GET", path[len("/v1"):], ""); strings.Contains(page.body, "jane") {
					t.Errorf("a page has %s", page.body)
				}
			}
		}
		wantAdmin(t, s, "delete Cup", "and 1 game", "add --yes")
		game.look().ok()
		wantAdmin(t, s, "delete Cup --yes", "Done")
		game.look().refused(404, wire.NotFound)
		c.try("GET", c.path, "").refused(404, wire.NotFound)
	})
}

func TestAHundredEntrantsForfeitFiveMillionGamesAndShareARank(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	s := serve(t, newSQLite(t))
	c := openCup(t, s.url, `{"name":"Cup","games":1000}`)
	there := c.enter("there")
	for i := range 98 {
		c.enter(fmt.Sprint("gone", i))
	}
	c.start()
	c.passConnected(s, 32, there)
	got := c.awaitEnd()
	want(t, fmt.Sprint(got.Games, got.Players[0].Rank, got.Players[1].Rank, got.Players[98].Rank), "4851000 1 2 2")
	wantAdmin(t, s, "standings Cup", "The players gone0 and gone1 are level.")
}

func TestASeatGoesOnFromARestoredBackupWithOtherRandomFleets(t *testing.T) {
	t.Parallel()
	database, backup := newSQLite(t), newSQLite(t)
	var current atomic.Pointer[server]
	current.Store(serve(t, database))
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { current.Load().ServeHTTP(w, r) }))
	defer front.Close()
	seat, _ := remote.New(remote.Address(front.URL), remote.Options{Name: "Ann"}).Play(t.Context(), rules.Classic(), "easy", 0)
	if err := store.Backup(t.Context(), database, backup); err != nil {
		t.Fatal(err)
	}
	fleet, _ := rules.Classic().RandomFleet(nil, rand.New(rand.NewPCG(1, 1)))
	playAndReveal := func() online.State {
		err := errors.Join(seat.Do(t.Context(), player.Arrange{Fleet: fleet}), seat.Do(t.Context(), player.Resign{}))
		state, _ := seat.Await(t.Context(), 0)
		if err != nil {
			t.Fatal(err)
		}
		return state
	}
	before := playAndReveal()
	current.Store(serve(t, backup))
	state, _ := seat.Await(t.Context(), before.Version)
	want(t, state.Phase, "placing")
	if after := playAndReveal(); slices.Equal(before.Result.Enemy, after.Result.Enemy) {
		t.Errorf("the level hides at %v again", after.Result.Enemy)
	}
}

func TestAServerThatStallsInACommitHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	database := newPostgres(t)
	stalling := stallAt(t, database, "commit")
	first := serve(t, stalling.url)
	second := serveWith(t, database, first.clock, "")
	stalling.armed.Store(true)
	go first.pass(1)
	<-stalling.stalled
	second.pass(1)
	if second.backend.IsFailing() {
		t.Error("the other server is not ready")
	}
}

// stall is a way to PostgreSQL that, once armed, passes on nothing after some word.
type stall struct {
	url     string
	armed   atomic.Bool
	stalled chan struct{}
}

func stallAt(t *testing.T, database, word string) *stall {
	target, _ := url.Parse(database)
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	t.Cleanup(func() { listener.Close() })
	s := &stall{url: strings.Replace(database, target.Host, listener.Addr().String(), 1), stalled: make(chan struct{})}
	pass := func(from, to net.Conn) {
		defer to.Close()
		for data := make([]byte, 1<<16); ; {
			n, err := from.Read(data)
			if bytes.Contains(data[:n], []byte(word)) && s.armed.Swap(false) {
				close(s.stalled)
				<-t.Context().Done()
			}
			if to.Write(data[:n]); err != nil {
				return
			}
		}
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			far, _ := net.Dial("tcp", target.Host)
			go pass(near, far)
			go pass(far, near)
		}
	}()
	return s
}

func TestTwoServersWorkThroughPgBouncerWhichDropsTheirNotices(t *testing.T) {
	t.Parallel()
	database, _ := url.Parse(newPostgres(t))
	folder, port := filepath.Join(scratch, "pgbouncer"), freePort()
	os.Mkdir(folder, 0o755)
	os.WriteFile(folder+"/ini", fmt.Appendf(nil, "[databases]\n* = host=127.0.0.1 port=%s user=test\n[pgbouncer]\n"+
		"listen_addr = 127.0.0.1\nlisten_port = %s\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\n"+
		"default_pool_size = 3\nserver_round_robin = 1\n", database.Port(), port), 0o644)
	args := []string{folder + "/ini"}
	if os.Getuid() == 0 {
		args = append(args, "-u", "nobody")
	}
	begin(t, folder, slowtest.Need(t, "pgbouncer"), args...).says("process up")
	database.Host = "127.0.0.1:" + port
	first := serve(t, database.String())
	second := serveWith(t, database.String(), first.clock, "")
	inParallel(8, func(i int) {
		red, blue := battle(signUp(t, first.url, fmt.Sprint("red", i)), signUp(t, second.url, fmt.Sprint("blue", i)), blueFleet)
		time.AfterFunc(200*time.Millisecond, func() { red.fire(1, "C1") })
		// Were it not heard, the wait would end with no shot.
		want(t, len(blue.try("GET", blue.path+"?after=4", "").ok().Shots), "1")
	})
}

func TestAReplayWaitsForAnEntrantWhoHasOnlyJustLeft(t *testing.T) {
	t.Parallel()
	s := serve(t, newSQLite(t))
	c := openCup(t, s.url, `{"name":"Cup","rules":"beginner","games":1}`)
	red, blue := c.enter("red"), c.enter("blue")
	c.passConnected(s, 2, red, blue)
	c.start()
	first := c.nextGame(red)
	first.try("POST", first.path+"/resign", `{"forfeit":"crashed"}`).ok()
	c.awaitEnd()
	s.pass(1)
	wantAdmin(t, s, "replay Cup --yes", "Done")
	c.passConnected(s, 60, red)
	if games := red.try("GET", "/v1/games", "").ok(); strings.Contains(string(games.body), `"id"`) || c.standings().Games > 0 {
		t.Errorf("a game has begun without blue: %s", results(c.standings()))
	}
}

// withTeachersBot is inBattle, with a fifth entrant who is on the server's own machine.
func withTeachersBot(t *testing.T, s *server) (c cup, teacher client, students []client, seats []seat) {
	c = openCup(t, s.url, `{"name":"Cup","rules":"beginner","games":1}`)
	for _, name := range []string{"red", "blue", "green", "gold"} {
		students = append(students, c.enter(name))
	}
	teacher = c.enter("teacher")
	c.passConnected(s, 2, students...)
	c.start()
	for _, student := range students {
		seats = append(seats, c.nextGame(student))
		seats[len(seats)-1].place(redFleet).ok()
	}
	c.passConnected(s, 2, append(students, teacher)...)
	return c, teacher, students, seats
}

func TestATournamentPausesWhenMostAreCutOffAndWaitsForTheSlowest(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		c, teacher, students, seats := withTeachersBot(t, s)
		c.passConnected(s, 60, teacher)
		c.passConnected(s, 10, teacher, students[0])
		want(t, c.standings().Paused, "true")
		c.passConnected(s, 90, teacher, students[0], students[1])
		want(t, c.standings().Paused, "false")
		for _, seat := range seats {
			wantEnd(t, seat.look(), "battle 0 ")
		}
		var playing sync.WaitGroup
		for _, entrant := range append(students, teacher) {
			playing.Go(func() { c.play(entrant, 4) })
		}
		playing.Wait()
		wantResults(t, c.awaitEnd(), "[blue:4 [] gold:4 [] green:4 [] red:4 [] teacher:4 []]")
	})
}

func TestAPauseEndsIfMostHaveGoneHome(t *testing.T) {
	t.Parallel()
	s := serve(t, newSQLite(t))
	c, teacher, _, _ := withTeachersBot(t, s)
	c.passConnected(s, 10*60, teacher)
	want(t, c.standings().Games, "0")
	c.passConnected(s, 130, teacher)
	c.awaitGames(2)
	c.passConnected(s, 35, teacher)
	want(t, c.awaitEnd().Players[0].Name, "teacher")
}

func TestATournamentGoesOnWhenOnlyHalfAreCutOff(t *testing.T) {
	t.Parallel()
	s := serve(t, newSQLite(t))
	c, entrants, seats := inBattle(t, s)
	c.passConnected(s, 15, entrants[:2]...)
	want(t, c.standings().Paused, "false")
	want(t, seats[0].look().Phase, "over")
}
