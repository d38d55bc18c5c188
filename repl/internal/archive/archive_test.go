package archive_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// run is one run of the program, as far as the archive goes.
type run struct {
	*archive.Archive
	console *console.Console
	out     *strings.Builder
}

// start opens the archive in a data folder. The answers are for any question that it asks.
func start(t *testing.T, home string, answers ...string) run {
	return startWith(t, home, false, time.Now, answers...)
}

func startWith(t *testing.T, home string, noSave bool, now func() time.Time, answers ...string) run {
	out := &strings.Builder{}
	c := console.New(t.Context(), console.Options{In: strings.NewReader(strings.Join(answers, "\n")), Out: out})
	t.Cleanup(func() { c.Close() })
	return run{Archive: archive.New(c, store.Home(home), archive.Disk{}, noSave, now), console: c, out: out}
}

// keep saves each record as a game of its own.
func (r run) keep(records ...record.Record) {
	for _, game := range records {
		r.NewAutosave().Save(game)
	}
}

// against returns a game against a level, on a board of 4x4. The person's one ship is on A1-A2,
// and the computer's on D3-D4.
func against(t *testing.T, level string, moves ...string) record.Record {
	t.Helper()
	text := "battleship record 1\ndate 2026-03-14T09:30:00Z\nrules size=4 fleet=Tug:2\n" +
		"player 1 human\nplayer 2 computer " + level + "\n1 place Tug A1-A2\n2 place Tug D3-D4\n"
	r, err := record.Read(strings.NewReader(text + strings.Join(moves, "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// newHome returns a data folder that does not exist yet.
func newHome(t *testing.T) string {
	return filepath.Join(t.TempDir(), "home")
}

func files(home, folder string) []string {
	paths, _ := filepath.Glob(filepath.Join(home, folder, "*"))
	return paths
}

func read(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want %q", err, want)
	}
}

func TestAGameIsNotKeptUntilThePersonHasDoneSomething(t *testing.T) {
	a := start(t, newHome(t))
	untouched := against(t, "easy")
	untouched.Game.Arrange(game.One, nil)
	a.keep(untouched)
	if a.HasUnfinished() {
		t.Error("a game with no ship placed was kept")
	}
	a.keep(against(t, "easy"))
	if !a.HasUnfinished() {
		t.Error("a game with a fleet was not kept")
	}
}

func TestEachOutageHasOneWarning(t *testing.T) {
	home := newHome(t)
	a := start(t, home)
	autosave := a.NewAutosave()
	saveTwice := func() {
		for range 2 {
			autosave.Save(against(t, "easy"))
			a.TellOfOutage()
		}
	}
	os.WriteFile(home, nil, 0o600) // a file where the folder should be
	saveTwice()
	if autosave.IsOnDisk() {
		t.Error("the game is said to be on disk")
	}
	os.Remove(home)
	saveTwice()
	if !autosave.CanBeResumed() {
		t.Error("the game was not saved once that was possible")
	}
	os.RemoveAll(home)
	os.WriteFile(home, nil, 0o600)
	saveTwice()
	a.keep(against(t, "hard"))
	a.Close()
	out := a.out.String()
	texttest.WantIn(t, out, "Not saved: the latest moves of 2 games are lost")
	if strings.Count(out, "Warning: cannot save") != 2 || strings.Count(out, "Saving works again") != 1 {
		t.Errorf("want two warnings, with good news between them:\n%s", out)
	}
}

func TestClosingClearsAwayTheFilesThatKilledRunsLeft(t *testing.T) {
	home := newHome(t)
	folders := []string{".", "games", "unfinished"}
	for _, folder := range folders {
		os.MkdirAll(filepath.Join(home, folder), 0o700)
		os.WriteFile(filepath.Join(home, folder, ".saving-123"), nil, 0o600)
	}
	start(t, home).Close()
	for _, folder := range folders {
		texttest.WantNotIn(t, strings.Join(files(home, folder), " "), ".saving-")
	}
}

func TestARunThatDoesNotSaveStillKnowsItsOwnFinishedGames(t *testing.T) {
	home := newHome(t)
	a := startWith(t, home, true, time.Now)
	a.keep(against(t, "easy"), against(t, "hard", "1 resign"))
	a.Close()
	if recent := a.Recent(); len(recent) != 1 || recent[0].Players.Two.Name != "hard" {
		t.Errorf("the recent games are %v", recent)
	}
	if _, err := os.Stat(home); err == nil {
		t.Error("the data folder was made")
	}
}

func TestACopyReplacesAFileOnlyIfThePersonAgrees(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Mój plik.txt")
	os.WriteFile(path, []byte("precious"), 0o644)
	a := start(t, "", "no", "Yes")
	r := against(t, "easy", "1 fire B3")
	wantError(t, a.SaveCopy(r, ""), "name a file")
	wantError(t, a.SaveCopy(r, filepath.Dir(path)), "a folder")
	wantError(t, a.SaveCopy(r, path), "not saved")
	if read(path) != "precious" {
		t.Fatal("the file was overwritten")
	}
	if err := a.SaveCopy(r, path); err != nil {
		t.Fatal(err)
	}
	texttest.WantIn(t, read(path), "1 fire B3")
	texttest.WantIn(t, a.out.String(), "Overwrite it?", "It holds both fleets")
}

func TestADamagedMemoryIsNamedAndLeftAlone(t *testing.T) {
	home := t.TempDir()
	const damaged = "battleship memory 1\n4x4 A1-A9\n"
	path := filepath.Join(home, "memory.txt")
	os.WriteFile(path, []byte(damaged), 0o600)
	a := start(t, home)
	memory := archive.NewMemory(a.console, store.Home(home), false)
	memory.Recall(against(t, "expert"))
	texttest.WantIn(t, a.out.String(), "memory.txt: line 2: ")
	texttest.WantIn(t, strings.Join(memory.Learn(against(t, "expert", "1 resign")), " "), "it is not saved")
	if read(path) != damaged {
		t.Error("the damaged file was changed")
	}
}
