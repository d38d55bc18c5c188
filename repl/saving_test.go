package repl_test

import (
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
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

func TestAResumedGameLetsTheComputerMoveIfItIsItsTurn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "by hand.txt")
	text := "battleship record 1\nrules beginner\nplayer 1 human\nplayer 2 computer easy\n" +
		"1 place Destroyer A1-A2\n1 place Submarine B1-B3\n2 place Destroyer C1-C2\n2 place Submarine D1-D3\n1 fire A1\n"
	os.WriteFile(path, []byte(text), 0o644)
	config, _ := stored(t, "classic")
	out := typed(t, config, `resume "`+path+`"`, "c1")
	if wantIn(t, out, "You fire at C1: hit", "counts as undo"); len(beginning(out, "Computer fires")) != 2 || read(t, path) != text {
		t.Errorf("want two replies, and the file unchanged:\n%s", out)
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

func TestANewGameLeavesOldOnesToChooseFrom(t *testing.T) {
	config, home := stored(t, "classic")
	typed(t, config, "p salvo", "r")
	typed(t, config, "p beginner", "r", "a1")
	typed(t, config, "p") // nothing placed, so nothing to keep
	wantIn(t, typed(t, config, "games", "resume 3", "resume 2"), "beginner  medium  1", "There is no game 3", "Resumed: salvo")
	wantIn(t, typed(t, config, "resume"), "Resumed: salvo")
	if got := files(home, "unfinished"); len(got) != 2 {
		t.Errorf("the folder holds %q", got)
	}
}

// pause is input that runs a function when it is reached.
type pause func()

func (p pause) Read([]byte) (int, error) { p(); return 0, io.EOF }

func TestOneGameInTwoTerminalsLosesNoMove(t *testing.T) {
	config, home := stored(t, "classic")
	first := config
	first.Out, first.In = io.Discard, io.MultiReader(strings.NewReader("p\nr\na1\n"),
		pause(func() { typed(t, config, "resume", "b2") }), strings.NewReader("c3\n"))
	repl.Run(context.Background(), first)
	paths := files(home, "unfinished")
	if len(paths) != 2 {
		t.Fatalf("the folder holds %q", paths)
	}
	wantIn(t, read(t, paths[1]), "1 fire A1", "1 fire C3")
	wantIn(t, read(t, paths[0]), "1 fire A1", "1 fire B2")
}

func TestADamagedGameIsNamedAndLeftAlone(t *testing.T) {
	config, home := stored(t, "classic")
	typed(t, config, "p beginner", "r")
	typed(t, config, "p", "r", "a1")
	path := files(home, "unfinished")[1]
	damaged := strings.Replace(read(t, path), "1 fire A1", "1 fire A11", 1)
	os.WriteFile(path, []byte(damaged), 0o600)
	wantIn(t, typed(t, config, "resume"), path+": line 21: A11 is off the board", "Resumed: beginner")
	if read(t, path) != damaged {
		t.Error("the damaged file was changed")
	}
}

func TestAFolderThatCannotBeWrittenGivesOneWarning(t *testing.T) {
	config, home := stored(t, "beginner")
	config.Seed = nil
	os.WriteFile(home, nil, 0o600)
	out := typed(t, config, "p expert", "r", "a1", "resign", "p", "r", "a1")
	wantIn(t, out, "Not saved: the latest moves of 2 games are lost")
	if wantNotIn(t, out, "is saved"); len(beginning(out, "Warning")) != 1 || len(beginning(out, "You fire at")) != 2 {
		t.Errorf("want one warning and two shots:\n%s", out)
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

func TestStoredDataIsForTheUserAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	config, home := stored(t, "beginner")
	config.Seed = nil
	typed(t, config, "p expert", "r", "resign", "p", "r")
	seen := 0
	filepath.Walk(home, func(path string, info fs.FileInfo, _ error) error {
		if seen++; info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return nil
	})
	if seen != 9 {
		t.Errorf("found %d files and folders, want 9", seen)
	}
}

func TestSaveAsksBeforeOverwriting(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Mój plik.txt")
	os.WriteFile(path, []byte("precious"), 0o644)
	wantIn(t, typed(t, seeded("classic"), "p", "r", "save "+path, "no", "save "+filepath.Dir(path), "save"), "Overwrite it?", "Not saved", "a folder", "Name a file")
	if read(t, path) != "precious" {
		t.Fatal("the file was overwritten")
	}
	typed(t, seeded("classic"), "p", "r", "b5", "save as "+path, "Yes")
	wantIn(t, typed(t, seeded("classic"), "replay nofile", "resume nofile"), "Cannot open nofile:")
	wantIn(t, read(t, path), "battleship record 1\n", "seed 1 chosen\n", "1 fire B5")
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

func TestExpertRemembersUntilToldToForget(t *testing.T) {
	config, _ := stored(t, "classic")
	withSeed := config
	config.Seed = nil
	same := []string{"p expert", "a1 a5", "j7 j10", "c10 e10", "f1 h1", "e5 e6"}
	unaware := typed(t, withSeed, append(same, "a1", "a2", "a3", "resign")...)
	for range 5 {
		wantIn(t, typed(t, config, append(same, "resign")...), "Expert will remember your fleet")
	}
	out := typed(t, config, append(same, "a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8")...)
	if wantIn(t, out, "Expert remembers 5 fleets"); strings.Contains(strings.Join(beginning(out, "Computer fires"), ""), "miss") {
		t.Errorf("expert misses a fleet that it has seen five times:\n%s", out)
	}
	if again := typed(t, withSeed, append(same, "a1", "a2", "a3", "resign")...); !slices.Equal(beginning(again, "Computer fires"), beginning(unaware, "Computer fires")) {
		t.Error("memory changed a game with a seed")
	}
	wantNotIn(t, typed(t, config, "forget", "p expert"), "remembers")
}

func TestADamagedMemoryIsNamedAndLeftAlone(t *testing.T) {
	config, home := stored(t, "beginner")
	config.Seed = nil
	const damaged = "battleship memory 1\n4x4 A1-A9\n"
	os.Mkdir(home, 0o700)
	os.WriteFile(filepath.Join(home, "memory.txt"), []byte(damaged), 0o600)
	wantIn(t, typed(t, config, "p expert", "r", "resign"), "memory.txt: line 2: ", "You lose")
	if read(t, filepath.Join(home, "memory.txt")) != damaged {
		t.Error("the damaged file was changed")
	}
}

func TestStatsCountWinsLossesAndHelpApart(t *testing.T) {
	// On a full board every shot hits, so whoever fires first wins in four.
	config, home := stored(t, "size=2 fleet=2,2")
	config.Seed = nil
	win := []string{"p", "a1 a2", "b1 b2", "a1", "a2", "b1", "b2"}
	typed(t, config, slices.Concat(win, win, []string{"p", "r", "resign"}, win)...)
	for _, help := range [][]string{{"hint"}, {"odds"}, {"a1", "undo"}} {
		typed(t, config, slices.Concat(win[:3], help)...)
		typed(t, config, slices.Concat([]string{"resume"}, win[3:])...)
	}
	typed(t, config, "p", "r", "a1")
	os.WriteFile(filepath.Join(home, "games", "junk.txt"), []byte("junk"), 0o600)

	var out strings.Builder
	config.Out = &out
	var compact json.RawMessage
	if err := app.Once(t.Context(), config, func(a *app.App) error { return app.WriteStats(a, config.Out) }); err != nil || json.Unmarshal([]byte(out.String()), &compact) != nil {
		t.Fatalf("%v:\n%s", err, &out)
	}
	compact, _ = json.Marshal(compact)
	wantIn(t, string(compact),
		`{"games":4,"wins":3,"losses":1,"streak":1,"best_streak":2,"mean_shots":4,"best_shots":4,"helped":{"games":3,"wins":3,"losses":0,"streak":3,`,
		`"groups":[{"level":"medium","rules":"classic size=2x2 fleet=Destroyer:2,Corvette:2","helped":false,"games":4,`,
		`"shots":[4,4,4]`, `"hiding":[{"rows":2,"cols":2,"fleets":6,"squares":[[6,6],[6,6]]}]`, `junk.txt: line 1`)
	stats := typed(t, config, "stats")
	wantIn(t, stats, "Without help: 4 games, 3 wins, 1 loss. Streak 1, best 2.", "junk.txt")
	wantNotIn(t, stats, "| *") // three points make no chart
	wantIn(t, typed(t, config, append(win, "stats")...), "  4 | * * * *")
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
