//go:build linux

package main

import (
	"strings"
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
