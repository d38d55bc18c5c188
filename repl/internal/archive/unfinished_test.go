package archive_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/rules/game/record"
)

func TestUnfinishedGamesAreNumberedFromTheOnePlayedLast(t *testing.T) {
	home := newHome(t)
	start(t, home).keep(against(t, "easy"), against(t, "hard", "1 fire A1"))
	a := start(t, home)
	a.List(false)
	texttest.WantIn(t, a.out.String(), "1     2026-03-14 09:30  custom  hard   1")
	_, err := a.ResumeNumber(3)
	wantError(t, err, "there is no game 3")
	if resumed, err := a.ResumeNumber(2); err != nil || resumed.Record.Players.Two.Name != "easy" {
		t.Errorf("game 2 is %v, %v", resumed.Record.Players, err)
	}

	later := start(t, home)
	later.ResumeLatest()
	texttest.WantIn(t, later.out.String(), "Resumed: custom rules, against easy")
	if got := files(home, "unfinished"); len(got) != 2 {
		t.Errorf("the folder holds %q", got)
	}
}

func TestAGameThatWasSetAsideComesFirstAndOnlyOnce(t *testing.T) {
	a := start(t, newHome(t))
	a.keep(against(t, "easy"))
	a.SetAside(archive.Resumed{Record: against(t, "hard"), Autosave: a.NewAutosave()})
	for _, want := range []string{"hard", "easy"} {
		if resumed, err := a.ResumeLatest(); err != nil || resumed.Record.Players.Two.Name != want {
			t.Errorf("got %v, %v; want the game against %s", resumed.Record.Players, err, want)
		}
	}
}

func TestOneGameInTwoTerminalsLosesNoMove(t *testing.T) {
	home := newHome(t)
	first := start(t, home).NewAutosave()
	first.Save(against(t, "easy"))
	second, err := start(t, home).ResumeLatest()
	if err != nil {
		t.Fatal(err)
	}
	second.Autosave.Save(against(t, "easy", "1 fire B2"))
	first.Save(against(t, "easy", "1 fire C3"))
	paths := files(home, "unfinished")
	if len(paths) != 2 {
		t.Fatalf("the folder holds %q", paths)
	}
	texttest.WantIn(t, read(paths[0]), "1 fire B2")
	texttest.WantIn(t, read(paths[1]), "1 fire C3")
}

func TestOfTwoGamesThatOverlapTheLastIsTheOneThatMovedLast(t *testing.T) {
	home := newHome(t)
	first := start(t, home).NewAutosave()
	first.Save(against(t, "easy"))
	start(t, home).keep(against(t, "hard"))
	first.Save(against(t, "easy", "1 fire A1"))
	a := start(t, home)
	a.ResumeLatest()
	texttest.WantIn(t, a.out.String(), "against easy")
}

func TestADamagedGameIsNamedAndLeftAlone(t *testing.T) {
	home := newHome(t)
	a := start(t, home)
	a.keep(against(t, "easy"), against(t, "hard", "1 fire A1"))
	path := files(home, "unfinished")[1]
	damaged := strings.Replace(read(path), "1 fire A1", "1 fire A11", 1)
	os.WriteFile(path, []byte(damaged), 0o600)
	a.ResumeLatest()
	texttest.WantIn(t, a.out.String(), path+": line 12: A11 is off the board", "against easy")
	if read(path) != damaged {
		t.Error("the damaged file was changed")
	}
}

func TestGoingOnFromACopyCountsAsUndo(t *testing.T) {
	a := start(t, newHome(t))
	path := filepath.Join(t.TempDir(), "copy.txt")
	_, err := a.ResumeFile(path)
	wantError(t, err, "cannot open "+path)
	a.SaveCopy(against(t, "easy", "1 fire A1"), path)
	if resumed, err := a.ResumeFile(path); err != nil || !slices.Contains(resumed.Record.Help, record.Undo) {
		t.Errorf("the help is %v, %v", resumed.Record.Help, err)
	}
}

func TestOnlyTheGameThatIsNamedIsDeleted(t *testing.T) {
	home := newHome(t)
	a := start(t, home)
	a.keep(against(t, "easy", "1 fire A1"), against(t, "hard"))
	wantError(t, a.Delete(3), "there is no game 3")
	wantError(t, startWith(t, home, true, time.Now).Delete(1), "--no-save")
	a.Delete(2)
	texttest.WantIn(t, a.out.String(), "Deleted game 2 (custom, easy, after 1 shot)")
	if left := files(home, "unfinished"); len(left) != 1 || !strings.Contains(read(left[0]), "computer hard") {
		t.Errorf("what is left is %q", left)
	}
}
