package archive_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/repl/internal/texttest"
)

func TestHistoryNumbersFinishedGamesFromTheNewest(t *testing.T) {
	a := start(t, newHome(t))
	_, err := a.Open("1")
	wantError(t, err, "there is no finished game yet")
	a.keep(against(t, "easy", "1 fire D3", "2 fire B1", "1 fire D4"), against(t, "hard", "1 resign"), against(t, "easy"))
	a.ShowHistory(false)
	rows := strings.Join(strings.Fields(a.out.String()), " ")
	texttest.WantIn(t, rows, "1 2026-03-14 hard custom lost 0 2 2026-03-14 easy custom won 2 Give")
	if r, err := a.Open("2"); err != nil || r.Players.Two.Name != "easy" {
		t.Errorf("game 2 is %v, %v", r.Players, err)
	}
	_, err = a.Open("3")
	wantError(t, err, "there is no game 3")

	var text bytes.Buffer
	a.WriteHistory(&text)
	texttest.WantIn(t, strings.Join(strings.Fields(text.String()), " "), `{ "games": [ { "number": 1, `,
		`{ "number": 2, "date": "2026-03-14T09:30:00Z", "opponent": "easy", `+
			`"rules": "classic size=4x4 fleet=Tug:2", "result": "won", "shots": 2, "file": `)
}

// wantLast checks whom the last finished game was against, and the last unfinished one.
func wantLast(t *testing.T, a run, level string) {
	t.Helper()
	if r, err := a.Open(""); err != nil || r.Players.Two.Name != level {
		t.Errorf("the last finished game is %v, %v", r.Players, err)
	}
	if resumed, err := a.ResumeLatest(); err != nil || resumed.Record.Players.Two.Name != level {
		t.Errorf("the last unfinished game is %v, %v", resumed.Record.Players, err)
	}
}

func TestStrayFilesAreNeverTakenForTheLastGame(t *testing.T) {
	home := newHome(t)
	a := start(t, home)
	a.keep(against(t, "hard", "1 resign"), against(t, "hard"))
	for _, folder := range []string{"games", "unfinished"} {
		os.WriteFile(filepath.Join(home, folder, "mygame.txt"), against(t, "easy").Text(), 0o600)
		os.WriteFile(filepath.Join(home, folder, "notes.txt"), []byte("buy milk"), 0o600)
		os.Mkdir(filepath.Join(home, folder, "old.txt"), 0o700)
	}
	os.Remove(filepath.Join(home, "latest-games")) // so that only the names give the order
	wantLast(t, a, "hard")
	texttest.WantNotIn(t, a.out.String(), "Cannot")
}

func TestTheLastGameIsTheOnePlayedLastWhateverTheClockSays(t *testing.T) {
	now := time.Now()
	backwards := func() time.Time {
		now = now.Add(-time.Hour)
		return now
	}
	a := startWith(t, newHome(t), false, backwards)
	for _, level := range []string{"easy", "medium", "hard"} {
		a.keep(against(t, level, "1 resign"), against(t, level))
	}
	wantLast(t, a, "hard")
	if r, err := a.Open("2"); err != nil || r.Players.Two.Name != "medium" {
		t.Errorf("the game before that is %v, %v", r.Players, err)
	}
}

func TestAListThatLeavesOutOneGameSaysSoInTheSingular(t *testing.T) {
	a := start(t, newHome(t))
	for range 16 {
		a.keep(against(t, "easy", "1 resign"), against(t, "easy"))
	}
	a.ShowHistory(false)
	a.List(false)
	texttest.WantIn(t, a.out.String(), "history all to see the 1 older one.", "games all to see the 1 older one.")
}
