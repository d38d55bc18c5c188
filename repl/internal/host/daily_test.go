package host_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/battleship/battleship/repl/internal/daily"
	"github.com/battleship/battleship/repl/internal/texttest"
)

const isPractice = ", practice.\nScore: "

// sink fires at each square of the fleet of a day in March, and returns all that the run has printed.
func (r *run) sink(day int) string {
	r.t.Helper()
	for _, s := range daily.Fleet(time.Date(2026, 3, day, 0, 0, 0, 0, time.UTC)) {
		for _, c := range s.Squares() {
			r.play(c.String())
		}
	}
	return r.out.String()
}

// startDaily begins a run, and that day's game.
func startDaily(t *testing.T, home string, day int) *run {
	t.Helper()
	r := start(t, home, day)
	r.begin(r.Daily(t.Context(), ""))
	return r
}

func TestOnlyTheFirstTryOnTheDayCountsTowardsTheStreak(t *testing.T) {
	home := t.TempDir()
	startDaily(t, home, 10).sink(10)
	texttest.WantIn(t, startDaily(t, home, 11).sink(11), "Streak: 2 days.")
	texttest.WantIn(t, startDaily(t, home, 11).sink(11), isPractice)

	r := startDaily(t, home, 12)
	texttest.WantIn(t, r.DailyStatus(), "unfinished; 2 days running")
	r.resign()
	texttest.WantIn(t, r.out.String(), "given up after 0 shots")
	texttest.WantIn(t, startDaily(t, home, 12).sink(12), isPractice)

	r = start(t, home, 14)
	r.begin(r.Daily(t.Context(), "yesterday"))
	texttest.WantIn(t, r.sink(13), "Daily 2026-03-13: 17 shots", isPractice)
	texttest.WantIn(t, startDaily(t, home, 14).sink(14), "Streak: 1 day.")
}

func TestADailyGameIsResumedAndCannotBeBegunAfresh(t *testing.T) {
	home := t.TempDir()
	startDaily(t, home, 14).play("a1")
	r := start(t, home, 14)
	r.begin(r.Latest(t.Context()))
	r.play("a2")
	texttest.WantIn(t, startDaily(t, home, 14).sink(14), "Daily 2026-03-14: 19 shots, par 35. Streak: 1 day.")
}

func TestDeletingADailyGameGivesUpTheDayOnceAShotIsFired(t *testing.T) {
	for want, shots := range map[string][]string{"Streak: 1 day.": nil, isPractice: {"a1"}} {
		home := t.TempDir()
		r := startDaily(t, home, 14)
		r.play(shots...)
		r.check(r.Delete(1))
		texttest.WantIn(t, startDaily(t, home, 14).sink(14), want)
	}
}

func TestATryDoesNotCountOnceACopyHasShownTheFleet(t *testing.T) {
	home := t.TempDir()
	r := startDaily(t, home, 14)
	r.play("a1")
	copied := filepath.Join(t.TempDir(), "copy.txt")
	played, _ := r.game.Record()
	r.check(r.Archive.SaveCopy(played, copied))
	r.begin(r.FromFile(copied))
	r.resign()
	r.begin(r.Latest(t.Context()))
	texttest.WantIn(t, r.sink(14), "18 shots", isPractice)
}

func TestATryDoesNotCountOnceTheDayIsOver(t *testing.T) {
	home := t.TempDir()
	startDaily(t, home, 13)
	r := start(t, home, 14)
	r.begin(r.Latest(t.Context()))
	texttest.WantIn(t, r.sink(13), "That day is over", isPractice)
}

func TestGivingUpInOneTerminalGivesUpInAll(t *testing.T) {
	home := t.TempDir()
	first := startDaily(t, home, 14)
	startDaily(t, home, 14).resign()
	texttest.WantIn(t, first.sink(14), "17 shots, par 35, practice.")
}
