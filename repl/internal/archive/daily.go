package archive

import (
	"time"

	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game/record"
)

// Try says how far the first try at a day's fleet has got, here or in another terminal.
func (a *Archive) Try(day time.Time) store.Try {
	if here := a.tries[day]; here == store.GivenUp || here == store.Finished {
		return here
	}
	if stored := a.home.Try(day); stored != store.NotBegun {
		return stored
	}
	return a.tries[day]
}

// KeepTry notes how far the first try at a day's fleet has got.
func (a *Archive) KeepTry(day time.Time, try store.Try) {
	a.tries[day] = try
	if !a.noSave {
		a.home.KeepTry(day, try)
	}
}

// Streak counts the days in a row, ending with some day, on which the daily fleet was sunk.
func (a *Archive) Streak(upTo time.Time) (days int) {
	for a.Try(upTo.AddDate(0, 0, -days)) == store.Finished {
		days++
	}
	return days
}

// ResumeDaily takes up the first try at a day's fleet, if that is unfinished.
func (a *Archive) ResumeDaily(day time.Time) (resumed Resumed, found bool) {
	wanted := record.Daily{Date: day}
	for i, g := range a.aside {
		if g.Record.Daily == wanted {
			return a.resumeAside(i), true
		}
	}
	paths, _ := a.home.Unfinished()
	for _, path := range paths {
		if r, err := record.Load(path); err == nil && r.Daily == wanted {
			resumed, err := a.claim(path)
			return resumed, err == nil
		}
	}
	return Resumed{}, false
}
