package host

import (
	"context"
	"fmt"
	"time"

	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/daily"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// Daily begins a try at a day's fleet, or takes up the first try if that is unfinished.
func (l Local) Daily(ctx context.Context, date string) (Game, error) {
	today := daily.Day(l.Now())
	day, err := daily.ReadDay(date, today)
	if err != nil {
		return nil, err
	}
	if err := l.Archive.LoadDailies(ctx); err != nil {
		return nil, err
	}
	if l.Archive.Try(day) == store.Begun {
		if saved, found := l.Archive.ResumeDaily(day); found {
			return l.newLocalGame(saved.Record, saved.Autosave), nil
		}
		l.Archive.KeepTry(day, store.GivenUp)
	}
	d := record.Daily{Date: day, IsPractice: !day.Equal(today) || l.Archive.Try(day) != store.NotBegun}
	r := daily.NewGame(d, l.Now())
	autosave := l.Archive.NewAutosave()
	if d.IsPractice {
		l.Console.Say("", "A new game: practice, since only the first try on the day counts.")
	} else {
		l.Console.Say("", "A new game: today's fleet, which is the same for everyone.")
		autosave.Save(r)
		l.Archive.KeepTry(day, store.Begun)
	}
	return l.newLocalGame(r, autosave), nil
}

// IsDailyUnfinished reports whether the first try at today's fleet has begun, and is not over.
func (l Local) IsDailyUnfinished() bool {
	return l.Archive.Try(daily.Day(l.Now())) == store.Begun
}

// DailyStatus says how things stand with today's fleet.
func (l Local) DailyStatus() string {
	today := daily.Day(l.Now())
	status := "still to play"
	switch l.Archive.Try(today) {
	case store.Finished:
		status = "sunk"
	case store.GivenUp:
		status = "given up"
	case store.Begun:
		status = "unfinished"
	}
	if days := l.Archive.Streak(today); days > 1 {
		status += fmt.Sprintf("; %d days running", days)
	}
	return status
}

func (g *localGame) beginDaily(ctx context.Context, r record.Record) (*match.Match, error) {
	setup := match.Setup{Console: g.host.Console, Seat: daily.Seat{Seat: g.table.Seat(game.One)}, Controls: g.table}
	var par int // which is not shown until the end, since it hints at where the ships are
	err := g.host.Limit(ctx, func(ctx context.Context) (err error) {
		par, err = coach.Par(ctx, r.Game)
		return err
	})
	if err != nil {
		return nil, err
	}
	g.host.Console.Say("You only fire. Your score is for good aim, and not for luck.")
	setup.Subtitle = "daily " + r.Daily.Date.Format(time.DateOnly)
	isOnTheDay := r.Daily.Date.Equal(daily.Day(g.host.Now())) // it may then run past midnight
	if !isOnTheDay && !r.Daily.IsPractice {
		g.host.Console.Say("That day is over, so this is now practice.")
	}
	setup.OnEnd = func() []string { return g.endDaily(par, isOnTheDay) }
	return match.Begin(ctx, setup, r.Game.Fired(game.One))
}

// endDaily closes the day, whichever try it was, since the end shows the fleet.
func (g *localGame) endDaily(par int, isOnTheDay bool) []string {
	r := g.table.Record()
	a := g.host.Archive
	isOpen := a.Try(r.Daily.Date) == store.Begun
	r.Daily.IsPractice = r.Daily.IsPractice || !isOpen || !isOnTheDay
	counts := daily.IsSunk(r) && !r.Daily.IsPractice
	result := daily.Result(r, par)
	if counts {
		a.KeepTry(r.Daily.Date, store.Finished)
	} else if isOpen {
		a.KeepTry(r.Daily.Date, store.GivenUp)
	}
	if !daily.IsSunk(r) {
		return []string{result}
	}
	if counts && (a.IsKept() || a.Dailies != nil) {
		result += " Streak: " + prose.Count(a.Streak(r.Daily.Date), "day") + "."
	}
	return append([]string{result}, daily.Score(r, g.host.Console.Display())...)
}
