package repl_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/repl"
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

func TestResumeIsOfferedOnlyWhenThereIsAGame(t *testing.T) {
	config, _ := stored(t, "beginner")
	wantNotIn(t, typed(t, config, "help", "nonsense"), "resume")
	typed(t, config, "p", "r", "a1")
	wantIn(t, typed(t, config, "help"), "r, resume", "delete")
}

func TestEachCommandForSavedGamesReachesItsOwnJob(t *testing.T) {
	config, _ := stored(t, "beginner")
	typed(t, config, "p", "r", "resign", "p", "r")
	wantIn(t, typed(t, config, "games", "delete 1", "history", "forget"),
		"beginner  medium  0", "Deleted game 1", "beginner  lost", "Expert has")
}
