//go:build linux

package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/rules"
)

// The loop must not care where its games are kept. Each script here is one run of it, and the
// board is full, so that every shot hits.
func TestTheLoopIsTheSameOnEveryHost(t *testing.T) {
	const fleet = "a1 a2; b1 b2; "
	suite := map[string][]struct{ typed, want string }{
		"a game is won, kept and played again": {
			{"p; " + fleet + "a1; a2; b1; b2; replay; rematch", "You win; Replay:; A new game; Place Destroyer"},
			{"stats", "1 game, 1 win"},
		},
		"a slip costs nothing":       {{"p; a1 b2; " + fleet + "z9; a1; a1; a2", "off the board; already; You fire at A2"}},
		"a game is left at the menu": {{"p; " + fleet + "a1; menu; r; a2; log", "r, resume; You fire at A2; A1"}},
		"a game is resumed in another run": {
			{"p; " + fleet + "a1; quit", "resume"},
			{"resume; a2; b1; b2", "You win"},
		},
		"games are listed and picked by number": {
			{"games; resume", "no unfinished game"},
			{"p; " + fleet + "a1; menu; p; " + fleet + "a1; a2; menu; games; resume 3", "GAME; there is no game 3"},
			{"resume 1; resign; resume; resign; stats", "You lose; You lose; 2 losses"},
		},
	}
	for host, isOnline := range map[string]bool{"this machine": false, "a server": true} {
		for name, runs := range suite {
			t.Run(host+"/"+name, func(t *testing.T) {
				t.Parallel()
				folder, address := t.TempDir(), remote.Address(serve(t, newSQLite(t)).url)
				for _, run := range runs {
					var out strings.Builder
					config := repl.Config{In: strings.NewReader(strings.ReplaceAll(run.typed, "; ", "\n")), Out: &out}
					config.Rules, _ = rules.Parse("size=2 fleet=2,2")
					config.Getenv = func(name string) string { return map[string]string{"BATTLESHIP_HOME": folder}[name] }
					if isOnline {
						config.Server = remote.New(address, remote.Options{Name: "Ann", Folder: folder})
					}
					if err := repl.Run(t.Context(), config); err != nil {
						t.Fatal(err)
					}
					rest := strings.ToLower(out.String())
					for want := range strings.SplitSeq(strings.ToLower(run.want), "; ") {
						var found bool
						if _, rest, found = strings.Cut(rest, want); !found {
							t.Fatalf("after %q, want %q in its turn:\n%s", run.typed, want, &out)
						}
					}
				}
			})
		}
	}
}

// playOnline runs the loop on a server, as Ann.
func playOnline(t *testing.T, s *server, folder, typed string) string {
	t.Helper()
	var out strings.Builder
	config := repl.Config{In: strings.NewReader(strings.ReplaceAll(typed, "; ", "\n")), Out: &out}
	config.Getenv = func(name string) string { return map[string]string{"BATTLESHIP_HOME": folder}[name] }
	config.Server = remote.New(remote.Address(s.url), remote.Options{Name: "Ann", Folder: folder})
	if err := repl.Run(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantIn(t *testing.T, out string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(out, phrase) {
			t.Errorf("there is no %q in:\n%s", phrase, out)
		}
	}
}

func TestALossOnTimeIsToldAndCountedOnceAndApart(t *testing.T) {
	t.Parallel()
	s, folder := serve(t, newSQLite(t)), t.TempDir()
	out := playOnline(t, s, folder, "play friend Ann Bo; play easy fast; play beginner friend fast; a1 a2; quit")
	wantIn(t, out, "each player has their own name", "A pace is for a game with a person", outsideURL+"/join/")
	bo := signUp(t, s.url, "Bo")
	game := bo.in(bo.try("POST", "/v1/invites/"+regexp.MustCompile(`/join/(\w+)`).FindStringSubmatch(out)[1], ""))
	want(t, game.place(blueFleet).Seconds, "20")
	wantIn(t, playOnline(t, s, folder, "resume; b1 b3; c1; say good luck; menu"), "Place Submarine", "You fire at C1")
	want(t, game.fire(1, "A1").ok().Said, "[{1 gl}]")
	s.pass(23)
	out = playOnline(t, s, folder, "stats")
	wantIn(t, out, "Your game against Bo has ended. You lost. You forfeited: ran out of time.", "Between friends: 1 game")
	if strings.Contains(out+playOnline(t, s, folder, "stats"), "\a") || strings.Contains(out, "Streak") {
		t.Errorf("got %q", out)
	}
	markers, _ := filepath.Glob(folder + "/servers/*/*.kept")
	os.Remove(markers[0]) // as if an earlier version had stored the game
	out = playOnline(t, s, folder, "stats; play anyone; quit")
	if wantIn(t, out, "Between friends: 1 game", "is withdrawn"); strings.Contains(out, "has ended") {
		t.Errorf("it is told again:\n%s", out)
	}
}

func TestANameOutlastsTheLossOfTheAnswerToSigningUp(t *testing.T) {
	t.Parallel()
	s, folder := serve(t, newSQLite(t)), t.TempDir()
	var lost atomic.Bool
	lossy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !lost.Swap(true) {
			s.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
		s.ServeHTTP(w, r)
	}))
	defer lossy.Close()
	wantIn(t, playOnline(t, &server{url: lossy.URL}, folder, "p"), "reach the server")
	wantIn(t, playOnline(t, &server{url: lossy.URL}, folder, "p"), "A new game")
}
