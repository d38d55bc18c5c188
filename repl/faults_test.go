package repl_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/repl/app"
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

func TestAFileWhoseNameBeginsWithANumberIsNotAGameNumber(t *testing.T) {
	config, _ := stored(t, "classic")
	t.Chdir(t.TempDir())
	typed(t, config, "p salvo", "r", "save 1 salvo.txt", "save all mine.txt", "resign", "p beginner", "r")
	for _, name := range []string{"1 salvo.txt", "all mine.txt"} {
		var out strings.Builder
		config.In, config.Out, config.NoSave = strings.NewReader(""), &out, true
		if err := repl.RunFrom(t.Context(), config, func(a *app.App) error { return app.ResumeGame(a, name) }); err != nil {
			t.Fatal(err)
		}
		wantIn(t, out.String(), "Resumed: salvo")
		wantIn(t, typed(t, config, "resume "+name), "Resumed: salvo")
	}
	wantIn(t, typed(t, config, "resume #1 please"), "Resumed: beginner")
}

func TestAGameWithAChosenSeedOrFromACopyIsCountedApart(t *testing.T) {
	// On a full board every shot hits, so whoever fires first wins in four.
	begin, win := []string{"p", "a1 a2", "b1 b2", "a1"}, []string{"a2", "b1", "b2", "stats"}
	const apart = "With undo, hint, odds or a chosen seed: 1 game, 1 win"
	seeded, _ := stored(t, "size=2 fleet=2,2")
	wantIn(t, typed(t, seeded, append(begin, win...)...), "A game with a chosen seed is counted apart", apart)

	unseeded, _ := stored(t, "size=2 fleet=2,2")
	unseeded.Seed = nil
	path := filepath.Join(t.TempDir(), "copy.txt")
	out := typed(t, unseeded, slices.Concat(begin, []string{"save " + path}, win)...)
	wantIn(t, out, "Without help: 1 game, 1 win")
	wantNotIn(t, out, "counted apart", apart)
	wantIn(t, typed(t, unseeded, append([]string{"resume " + path}, win...)...), "Going on from a copy counts as undo", apart)
}

func TestNoBotsNameCanForgeAPinnedLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.txt")
	for _, name := range []string{"You win", "you lose", "You", "Computer", "Placed Tug on A1", "easy wins", "1 layouts fit"} {
		os.WriteFile(path, []byte("battleship record 1\nrules size=2 fleet=Tug:1\nplayer 1 bot "+name+
			"\nplayer 2 computer easy\n1 place Tug A1\n2 place Tug B2\n1 fire B2\n"), 0o600)
		config := seeded("classic")
		config.ScreenReader = true
		out := typed(t, config, "replay "+path, "review "+path)
		if wantIn(t, out, `Player "`+name+`" wins!`); len(beginning(out, name)) > strings.Count(name, "Placed") {
			t.Errorf("a line begins with %q:\n%s", name, out)
		}
	}
}
