package repl_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/rules"
)

var update = flag.Bool("update", false, "rewrite the transcripts with what the game prints now")

// A transcript is its own script: what follows each prompt is typed, and the
// whole must come out the same.
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/transcripts/*.txt")
	if len(paths) == 0 {
		t.Fatal("there are no transcripts")
	}
	prompt := regexp.MustCompile(`(?m)^(?:Menu|Fire(?: \d+ shots)?|Place \S+ \d+ squares?)[>:] (.+)$`)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			want, _ := os.ReadFile(path)
			var script []string
			for _, match := range prompt.FindAllStringSubmatch(string(want), -1) {
				script = append(script, match[1])
			}
			config := seeded("classic")
			config.ScreenReader = strings.Contains(path, "screen-reader")
			got := typed(t, config, script...)
			if *update {
				os.WriteFile(path, []byte(got), 0o644)
			} else if got != string(want) {
				t.Errorf("the game now prints this (if that is right, run with -update):\n%s", got)
			}
		})
	}
}

// sweep returns a script that finishes any game: it offers every run of squares
// as a volley, and relies on the illegal ones being refused.
func sweep(set rules.Set) (script []string) {
	squares := set.Size.Coords()
	for i := range squares {
		script = append(script, squares[i].String())
		for n := 2; set.Firing == rules.Salvo && n <= len(set.Fleet) && i+n <= len(squares); n++ {
			script = append(script, space.Join(squares[i:i+n]))
		}
	}
	return script
}

func TestEveryRuleSetIsPlayedToTheEndInEveryMode(t *testing.T) {
	for _, name := range rules.Names() {
		t.Run(string(name), func(t *testing.T) {
			t.Parallel()
			var first string
			for _, mode := range []repl.Config{{}, {Color: app.ColorAlways}, {ScreenReader: true}} {
				config := seeded(string(name))
				config.Color, config.ScreenReader = mode.Color, mode.ScreenReader
				out := typed(t, config, append([]string{"p hard", "r"}, sweep(config.Rules)...)...)
				pinned := regexp.MustCompile(`(?m)^(Placed \w+ on [-\w]+|(You fire|Computer fires) at \w+: (miss|hit|sunk)|You (win|lose))`)
				events := strings.Join(pinned.FindAllString(out, -1), "\n")
				if first == "" {
					first = events
				}
				if events != first || strings.Count(events, "You win")+strings.Count(events, "You lose") != 1 || strings.Count(events, "Placed") != len(config.Rules.Fleet) {
					t.Errorf("in mode %+v the events are:\n%s", mode, events)
				}
				if coloured := strings.Contains(out, "\x1b["); coloured != (mode.Color == app.ColorAlways) {
					t.Errorf("in mode %+v, colour is %v", mode, coloured)
				}
				if mode.ScreenReader && strings.ContainsAny(out, "#[]|>~*") {
					t.Errorf("a screen reader is sent symbols:\n%s", out)
				}
			}
		})
	}
}

func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	out := typed(t, seeded("classic"), "help", "p", "help", "r", "help")
	_, out, _ = strings.Cut(out, "Menu> help")
	listed := regexp.MustCompile(`(?m)^  ([a-z]+)   `).FindAllStringSubmatch(out, -1)
	if len(listed) < 23 {
		t.Fatalf("only %d commands are listed:\n%s", len(listed), out)
	}
	for _, match := range listed {
		wantIn(t, reply(t, "classic", "", "help "+match[1]), "Example: "+match[1])
	}
}

func TestTheInstructionsDescribeTheRulesInForce(t *testing.T) {
	wantIn(t, reply(t, "classic", "play russian", "i"), "How to play: russian rules")
	wantIn(t, reply(t, "size=6x9 fleet=Tug:2", "", "i"), "F9", "Tug 2")
}
