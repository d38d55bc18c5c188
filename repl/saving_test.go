package repl_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/repl/app"
)

// stored returns a set-up with a data folder of its own, and a clock that gains
// a second at every look.
func stored(t testing.TB, ruleText string) (config repl.Config, home string) {
	config, home = seeded(ruleText), filepath.Join(t.TempDir(), "home")
	config.Getenv = func(name string) string { return map[string]string{"BATTLESHIP_HOME": home}[name] }
	now := config.Now()
	config.Now = func() time.Time { now = now.Add(time.Second); return now }
	return config, home
}

func files(home, folder string) []string {
	paths, _ := filepath.Glob(filepath.Join(home, folder, "*"))
	return paths
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestAResumedGameGoesOnAsIfNeverLeft(t *testing.T) {
	script := []string{"p expert", "a1 a5", "r", "a1", "b2", "c3", "d4"}
	want := beginning(typed(t, seeded("classic"), script...), "Computer fires")
	for cut := 2; cut < len(script); cut++ {
		config, _ := stored(t, "classic")
		out := typed(t, config, script[:cut]...)
		config.Seed = nil
		second := typed(t, config, append([]string{"resume"}, script[cut:]...)...)
		wantIn(t, second, "continue your game")
		if got := beginning(out+second, "Computer fires"); cut > 2 && !slices.Equal(got, want) || len(got) != len(want) {
			t.Errorf("left after %q: got %q, want %q", script[:cut], got, want)
		}
	}
}

// witness checks, at each write, that what is being shown is already on disk.
type witness struct {
	t     *testing.T
	home  string
	shots int
}

func (w *witness) Write(text []byte) (int, error) {
	if shots := strings.Count(string(text), " fire at ") + strings.Count(string(text), " fires at "); shots > 0 {
		w.shots += shots
		if saved := read(w.t, files(w.home, "*")[0]); strings.Count(saved, " fire ") < w.shots {
			w.t.Errorf("%q is shown, but the file holds only:\n%s", text, saved)
		}
	}
	return len(text), nil
}

func TestEachMoveIsStoredBeforeItIsShown(t *testing.T) {
	config, home := stored(t, "beginner")
	out := &witness{t: t, home: home}
	config.In, config.Out = strings.NewReader("p\nr\n"+strings.Join(sweep(config.Rules), "\n")), out
	if err := repl.Run(context.Background(), config); err != nil || out.shots < 9 {
		t.Errorf("%v, after %d shots", err, out.shots)
	}
}

func TestNoSaveWritesNothing(t *testing.T) {
	config, home := stored(t, "beginner")
	config.NoSave, config.Seed = true, nil
	wantIn(t, typed(t, config, "p expert", "r", "a1", "resign", "p", "r", "a1"), "Expert remembers 1 fleet", "it is not saved")
	if _, err := os.Stat(home); err == nil {
		t.Error("the data folder was made")
	}
}

func TestAnUnfinishedGameShowsNothingOfTheEnemyFleet(t *testing.T) {
	const start = "battleship record 1\nrules beginner\nplayer 1 human\nplayer 2 computer easy\n1 place Destroyer A1-A2\n1 place Submarine B1-B3\n"
	var outs []string
	for _, hidden := range []string{"C1-C2\n2 place Submarine D1-D3", "A2-A3\n2 place Submarine B1-D1"} {
		path := filepath.Join(t.TempDir(), "game.txt")
		os.WriteFile(path, []byte(start+"2 place Destroyer "+hidden+"\n1 fire C1\n2 fire A1\n1 fire A4\n"), 0o644)
		var out strings.Builder
		config := repl.Config{In: strings.NewReader("\nwhat\nback\n\nend\n"), Out: &out}
		for _, err := range []error{
			app.Once(t.Context(), config, func(a *app.App) error { return app.ReplayFile(a, path, true) }),
			app.Once(t.Context(), config, func(a *app.App) error { return app.ReviewFile(a, path, false) }),
		} {
			if err != nil {
				t.Fatal(err)
			}
		}
		outs = append(outs, out.String())
	}
	if wantIn(t, outs[0], "Turn 1 of 2", "You fire at C1: hit", "You fire at A4: miss", "too few shots", "stays hidden"); outs[0] != outs[1] {
		t.Errorf("two hidden fleets show differently:\n%s\n%s", outs[0], outs[1])
	}
}

func TestASalvoOfThreeIsPlayedResumedAndReviewedAtEveryLevel(t *testing.T) {
	for _, level := range []string{"easy", "medium", "hard", "expert"} {
		config, home := stored(t, "size=5 fleet=5,5,5,5,5 firing=3") // which is full, so 25 shots win
		out := typed(t, config, "i", "p "+level, "r", "a1 a2", "a1 a2 a3", "a4", "a5", "b1")
		wantIn(t, out, "a salvo of 3 shots", "takes 3 squares on one line, not 2", "Fire shot 3 of 3")
		if fired := beginning(out, "Computer fires at"); len(fired) != 6 {
			t.Errorf("in two turns %s fires %q", level, fired)
		}
		out = typed(t, config, "resume", "hint", "b2 b3 b4", "b5 c1 c2", "c3 c4 c5", "d1 d2 d3", "d4 d5 e1", "e2 e3 e4", "e5", "review")
		wantIn(t, out, "Turn 3", "Turn 9", "You win")
		wantIn(t, read(t, files(home, "games")[0]), "firing=3\n", "1 fire A4 A5 B1", "1 fire E5 ")
	}
}

func TestSavedGamesAreListedResumedAndDeletedByNumber(t *testing.T) {
	config, _ := stored(t, "classic")
	typed(t, config, "p salvo", "r", "menu", "p russian", "r", "menu", "p beginner", "r", "a1")
	wantIn(t, typed(t, config, "games", "delete", "delete 2", "resume 2", "resign", "history", "replay 1"),
		"beginner  medium  1", "Say which", "Deleted game 2 (russian", "Resumed: salvo", "salvo  lost", "You resigned")
}

func TestACopyIsSavedUnderTheNameThatWasTyped(t *testing.T) {
	folder := t.TempDir()
	config := seeded("classic")
	config.NoSave = true
	config.Getenv = func(name string) string { return map[string]string{"HOME": folder}[name] }
	typed(t, config, "p", "r", "b5", `save as "~/my game.txt"`)
	wantIn(t, read(t, filepath.Join(folder, "my game.txt")), "battleship record 1\n", "seed 1 chosen\n", "1 fire B5")
}

func TestAHintTheOddsAndUndoEachCountAsHelp(t *testing.T) {
	config, _ := stored(t, "beginner")
	config.Seed = nil
	for _, help := range [][]string{{"board"}, {"hint"}, {"odds"}, {"a1", "undo"}} {
		typed(t, config, append([]string{"p", "r"}, help...)...)
		typed(t, config, "resume", "resign")
	}
	wantIn(t, typed(t, config, "stats"), "Without help: 1 game", "or a chosen seed: 3 games")
}

func TestForgetClearsExpertsMemory(t *testing.T) {
	config, _ := stored(t, "beginner")
	config.Seed = nil
	wantIn(t, typed(t, config, "p expert", "r", "resign", "p"), "Expert remembers 1 fleet")
	wantNotIn(t, typed(t, config, "forget", "p expert"), "remembers")
}

func TestResumeIsOfferedOnlyWhenThereIsAGame(t *testing.T) {
	config, _ := stored(t, "beginner")
	wantNotIn(t, typed(t, config, "help", "nonsense"), "resume")
	typed(t, config, "p", "r", "a1")
	wantIn(t, typed(t, config, "help"), "r, resume", "delete")
}

func TestTheHistoryAndAReviewCanBeWrittenAsJSON(t *testing.T) {
	config, _ := stored(t, "beginner")
	typed(t, config, "p", "r", "a1", "resign")
	var out strings.Builder
	config.Out = io.Discard
	err := app.Once(t.Context(), config, func(a *app.App) error {
		return errors.Join(app.WriteHistory(a, &out), app.WriteReview(a, "1", &out))
	})
	if err != nil {
		t.Fatal(err)
	}
	wantIn(t, out.String(), `"result": "lost"`, `"square": "A1"`)
}
