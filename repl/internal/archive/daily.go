package archive

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/player/online"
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
	} else if _, isKept := a.dailies[day]; isKept {
		a.saveDaily(day)
	}
}

// Streak counts the days in a row, ending with some day, on which the daily fleet was sunk. If that
// day's is still to play, they end with the day before.
func (a *Archive) Streak(upTo time.Time) (days int) {
	if try := a.Try(upTo); try == store.NotBegun || try == store.Begun {
		upTo = upTo.AddDate(0, 0, -1)
	}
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
	if r, isKept := a.dailies[day]; isKept && !r.Game.Over() {
		a.announce(r)
		latest := r
		r.Game = r.Game.Clone()
		return Resumed{Record: r, Autosave: &Autosave{archive: a, latest: latest, kept: true}}, true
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

// LoadDailies reads what Dailies has, which another run may have added to.
func (a *Archive) LoadDailies(ctx context.Context) error {
	if a.Dailies == nil || a.HasUnsaved() {
		return nil
	}
	list, err := a.Dailies.Load(ctx)
	if err != nil {
		return errors.New("your daily games cannot be read just now: try again")
	}
	for _, d := range list {
		r, err := record.Read(strings.NewReader(d.Record))
		if err != nil {
			return fmt.Errorf("cannot read your daily game of %s: %w", d.Day, err)
		}
		day := r.Daily.Date
		a.dailies[day] = r
		switch {
		case d.IsSunk:
			a.tries[day] = store.Finished
		case d.IsClosed:
			a.tries[day] = store.GivenUp
		default:
			a.tries[day] = store.Begun
		}
	}
	return nil
}

func (a *Archive) saveDaily(day time.Time) error {
	try := a.tries[day]
	return a.Dailies.Save(online.Daily{
		Day: day.Format(time.DateOnly), Record: string(a.dailies[day].Text()),
		IsClosed: try == store.Finished || try == store.GivenUp, IsSunk: try == store.Finished,
	})
}

// isNewsToDailies is false if only the time played has changed. That is all that a run does as it ends, and
// by then the person may have played on in another.
func (s *Autosave) isNewsToDailies(r record.Record) bool {
	if s.archive.Dailies == nil || !r.IsDaily() || r.Daily.IsPractice {
		return false
	}
	r.Played = s.latest.Played
	return !s.kept || !bytes.Equal(r.Text(), s.latest.Text())
}

// withDailies adds to this run's finished games those of earlier runs that Dailies keeps, by their dates.
func (a *Archive) withDailies(games []record.Record) []record.Record {
	for _, r := range a.dailies {
		isListed := slices.ContainsFunc(games, func(g record.Record) bool { return g.Game.ID() == r.Game.ID() })
		if !r.Game.Over() || isListed {
			continue
		}
		later := slices.IndexFunc(games, func(g record.Record) bool { return g.Date.After(r.Date) })
		if later < 0 {
			later = len(games)
		}
		games = slices.Insert(games, later, r)
	}
	return games
}
