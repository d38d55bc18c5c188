package input_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/battleship/battleship/repl/internal/input"
)

func TestCommandSplitsOffTheFirstWord(t *testing.T) {
	for line, want := range map[string][2]string{
		" Quit. ":           {"quit", ""},
		"ＨＥＬＰ\u3000undo":    {"help", "undo"},
		"save My Game.txt ": {"save", "My Game.txt"},
		"show me the board": {"board", ""},
		"my row b":          {"row", "b my"},
		"/hint":             {"hint", ""},
		"?":                 {"?", ""},
	} {
		if word, rest := input.Command(line); [2]string{word, rest} != want {
			t.Errorf("%q: got %q, %q", line, word, rest)
		}
	}
}

func TestAPathLosesItsQuotesAndATildeIsTheHomeFolder(t *testing.T) {
	getenv := func(string) string { return "me" }
	for typed, want := range map[string]string{
		`"my game.txt"`:                          "my game.txt",
		`'~/x.txt'`:                              filepath.Join("me", "x.txt"),
		"~" + string(os.PathSeparator) + "y.txt": filepath.Join("me", "y.txt"),
		"~x.txt":                                 "~x.txt",
		`"`:                                      `"`,
	} {
		if got := input.Path(typed, getenv); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}
