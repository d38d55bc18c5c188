package stats_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/daily"
	"github.com/battleship/battleship/repl/internal/stats"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/game/solo"
)

const (
	header = "battleship record 1\nrules size=5 fleet=Tug:2,Barge:3\nplayer 1 human\nplayer 2 computer easy\n"
	fleets = "1 place Tug A1-A2\n1 place Barge E3-E5\n2 place Tug E1-E2\n2 place Barge C2-C4\n"
	loss   = fleets + "1 resign\n"
)

// win returns the moves of a game that the person wins in five hits, after some misses.
func win(misses string) string {
	text := fleets
	replies := strings.Fields("B1 B2 B3 B4 B5 C1 C2")
	for i, square := range strings.Fields(misses + " C3 C4 C2 E2 E1") {
		if i > 0 {
			text += "2 fire " + replies[i-1] + "\n"
		}
		text += "1 fire " + square + "\n"
	}
	return text
}

func march(day int) time.Time {
	return time.Date(2026, 3, day, 0, 0, 0, 0, time.UTC)
}

// homeWith returns a data folder with some finished games, the oldest first.
func homeWith(t *testing.T, games ...string) string {
	home := t.TempDir()
	os.Mkdir(filepath.Join(home, "games"), 0o700)
	for i, text := range games {
		os.WriteFile(filepath.Join(home, "games", fmt.Sprint(i, ".txt")), []byte(header+text), 0o600)
	}
	return home
}

// load returns the report on a data folder, and how it is shown.
func load(t *testing.T, home string) (report stats.Report, shown string) {
	t.Helper()
	var out strings.Builder
	c := console.New(t.Context(), console.Options{Out: &out})
	report, err := stats.Load(t.Context(), c, archive.New(c, store.Home(home), archive.Disk{}, false, time.Now), march(14))
	if err != nil {
		t.Fatal(err)
	}
	report.Show(c)
	return report, out.String()
}

func TestWinsLossesAndHelpAreCountedApart(t *testing.T) {
	report, shown := load(t, homeWith(t, win(""), win(""), loss, "help hint\n"+win(""), win(""), fleets, "junk"))
	texttest.WantIn(t, shown, "Without help: 4 games, 3 wins, 1 loss. Streak 1, best 2.", "6.txt")
	texttest.WantNotIn(t, shown, "| *") // three points make no chart

	var text, compact bytes.Buffer
	report.WriteJSON(&text)
	json.Compact(&compact, text.Bytes())
	texttest.WantIn(t, compact.String(),
		`{"games":4,"wins":3,"losses":1,"streak":1,"best_streak":2,"mean_shots":5,"best_shots":5,`,
		`"helped":{"games":1,"wins":1,"losses":0,"streak":1,`,
		`"groups":[{"level":"easy","rules":"classic size=5x5 fleet=Tug:2,Barge:3","helped":false,"games":4,`,
		`"shots":[5,5,5]`, `"hiding":[{"rows":5,"cols":5,"fleets":5,"squares":[[5,5,0,0,0],`, `6.txt: line 5`)
}

func TestTheShotsLostInEachGameAreTheSameFromTheCache(t *testing.T) {
	home := homeWith(t, win(""), win("A2 B1 A1"))
	first, shown := load(t, home)
	if lost := first.Lost.Games; len(lost) != 2 || lost[0] != 0 || lost[1] < 1 || lost[1] > 3 {
		t.Errorf("the shots lost are %v", lost)
	}
	texttest.WantNotIn(t, shown, "Shots lost in your latest games") // two points make no chart
	if second, _ := load(t, home); !slices.Equal(second.Lost.Games, first.Lost.Games) {
		t.Errorf("from the cache they are %v", second.Lost.Games)
	}
}

func TestFourGamesAreEnoughForCharts(t *testing.T) {
	_, shown := load(t, homeWith(t, win(""), win("A1"), win("A1 A2"), win("A1 A2 A3")))
	texttest.WantIn(t, shown, "Shots in your latest wins", "Shots lost in your latest games")
}

func TestOnlyFirstTriesWithoutHelpHaveADailyScore(t *testing.T) {
	home := homeWith(t)
	for i, try := range []struct {
		day    int
		kept   store.Try
		misses int // the first so many that reading order gives
		help   []record.Help
	}{
		{day: 8, kept: store.Finished, misses: 60},
		{day: 8, kept: store.Finished}, // the same try, finished again in another terminal
		{day: 9, kept: store.Finished, help: []record.Help{record.Undo}},
		{day: 10, kept: store.Finished, misses: 30},
		{day: 11, kept: store.GivenUp}, // it was resumed on a later day
		{day: 13, kept: store.Finished, misses: 1},
	} {
		r := daily.NewGame(record.Daily{Date: march(try.day)}, march(try.day))
		r.Help = try.help
		var hits []space.Coord
		for _, s := range r.Game.Fleet(game.Two) {
			hits = append(hits, s.Squares()...)
		}
		water := slices.DeleteFunc(r.Game.Rules().Size.Coords(), func(c space.Coord) bool { return slices.Contains(hits, c) })
		for _, c := range slices.Concat(water[:try.misses], hits) {
			(&solo.Game{Game: r.Game}).Fire([]space.Coord{c})
		}
		os.WriteFile(filepath.Join(home, "games", fmt.Sprint(i, ".txt")), r.Text(), 0o600)
		store.Home(home).KeepTry(march(try.day), try.kept)
	}
	for range 2 { // the second time is from the cache
		report, shown := load(t, home)
		texttest.WantIn(t, shown, "The daily fleet: sunk on 4 days. Streak 1, best 3.", "\n0 to 1.9    1     *******\n", "\n2 to 4.9    0\n")
		if s := report.Daily.Scores; len(s) != 3 || s[0] <= s[1] || s[1] <= s[2] || *report.Daily.BestScore != s[2] || report.Games != 0 {
			t.Errorf("got %+v", report)
		}
	}
}
