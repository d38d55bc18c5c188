package input_test

import (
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
