package repl_test

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/battleship/battleship/repl"
)

// scripted runs the loop on some steps. A string is typed, and a function is run
// when the game next asks for a line.
func scripted(t *testing.T, config repl.Config, steps ...io.Reader) string {
	t.Helper()
	var out strings.Builder
	config.In, config.Out = io.MultiReader(steps...), &out
	if err := repl.Run(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func keys(lines ...string) io.Reader {
	return strings.NewReader(strings.Join(lines, "\n") + "\n")
}

// pause is input that runs a function when it is reached.
type pause func()

func (p pause) Read([]byte) (int, error) { p(); return 0, io.EOF }

// outage returns steps that make saving fail, and make it work again.
func outage(home string) (begin, end pause) {
	begin = func() {
		os.Rename(home, home+".away")
		os.WriteFile(home, nil, 0o600)
	}
	end = func() {
		os.Remove(home)
		os.Rename(home+".away", home)
	}
	return begin, end
}

func TestMovesMadeDuringAnOutageAreSavedOnceItIsOver(t *testing.T) {
	for name, leaving := range map[string]io.Reader{"quit": keys("q"), "the end of input": strings.NewReader("")} {
		t.Run(name, func(t *testing.T) {
			config, home := stored(t, "classic")
			begin, end := outage(home)
			out := scripted(t, config, keys("p", "r", "a1"), begin, keys("a2", "a3"), end, leaving)
			wantIn(t, out, "Warning: cannot save", "Saving works again", "Your game is saved")
			wantIn(t, typed(t, config, "resume"), "after 3 shots")
		})
	}
}

func TestAGameThatEndsDuringAnOutageDoesNotComeBackUnfinished(t *testing.T) {
	config, home := stored(t, "beginner")
	config.Seed = nil
	begin, end := outage(home)
	scripted(t, config, keys("p expert", "r", "a1"), begin, keys("resign", "p", "r", "resign"), end)
	wantIn(t, typed(t, config, "resume", "stats", "p expert"),
		"There is no unfinished game", "Without help: 2 games, 0 wins, 2 losses", "Expert remembers 2 fleets")
}
