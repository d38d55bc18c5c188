package tournaments

import (
	"cmp"
	"context"
	"fmt"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
)

// List returns the tournaments that are not over, and then the newest.
func (ts *Tournaments) List(ctx context.Context) (wire.Tournaments, error) {
	all, err := ts.store.Tournaments(ctx)
	list := wire.Tournaments{Tournaments: []wire.Listing{}}
	for _, t := range all {
		if !t.Cancelled.Valid && err == nil {
			if err = ts.cache.Look(ctx, t.ID, func(c *tournament) { t.Cancelled.V = c.cancelled }); err == nil {
				ts.store.NoteCancelled(t.ID, t.Cancelled.V) // which only saves looking again
			}
		}
		t.Interrupted = t.Cancelled.V
		list.Tournaments = append(list.Tournaments, t.Listing)
	}
	return list, err
}

// Standings returns how a tournament stands, as the asker may see it.
func (ts *Tournaments) Standings(
	ctx context.Context, asker online.PlayerID, id wire.TournamentID,
) (t wire.Tournament, err error) {
	a, err := ts.attendanceAt(ctx, id, 0)
	if err != nil {
		return t, err
	}
	var namesErr error
	err = ts.cache.Look(ctx, id, func(c *tournament) {
		var names []player.Name
		if names, namesErr = ts.namesIn(ctx, c); namesErr == nil {
			t = c.standings(names, a, asker)
		}
	})
	return t, cmp.Or(err, namesErr)
}

func (ts *Tournaments) namesIn(ctx context.Context, c *tournament) (names []player.Name, err error) {
	for i, e := range c.entrants {
		name, err := ts.games.NameOf(ctx, e.id)
		if err != nil {
			return nil, err
		}
		if e.removed {
			name = player.Name(fmt.Sprintf("(removed %d)", i+1))
		}
		names = append(names, name)
	}
	return names, nil
}

// Await returns once a tournament's version is later than after, or stop is closed.
func (ts *Tournaments) Await(
	ctx context.Context, id wire.TournamentID, after online.Version, stop <-chan struct{},
) error {
	return ts.cache.Await(ctx, id, stop, func(c *tournament) bool { return c.version() > after })
}

func (c *tournament) standings(names []player.Name, a attendance, asker online.PlayerID) wire.Tournament {
	plan, table := c.plan(), c.table
	if c.series == nil {
		table = plan.NewTable()
	}
	t := wire.Tournament{
		Listing: c.Listing, Version: c.version(), Seconds: c.Seconds, Games: c.played, Total: plan.Total(),
		Away: []player.Name{},
	}
	t.Interrupted = c.cancelled
	if c.Phase == wire.Finished {
		t.Seed = c.Seed
	}
	commands := make([]string, len(c.entrants))
	rows := table.Standings()
	for i, row := range rows {
		e := c.entrants[row.Player]
		rows[i].Name = names[row.Player]
		commands[row.Player] = string(e.level)
		isNeeded := c.Phase == wire.Open || c.Phase == wire.Playing && row.Games < (len(rows)-1)*c.GamesPerPair
		if isNeeded && !e.isAmong(a.present) && (e.playing == 0 || a.isSilent()) {
			t.Away = append(t.Away, rows[i].Name)
		}
	}
	t.Paused = c.Phase == wire.Playing && a.isSilent() && len(t.Away) > 0
	t.Players, t.CrossTable = wire.Standings(commands, rows)
	for i, row := range rows {
		if asker != online.Admin && asker != c.entrants[row.Player].id {
			t.Players[i].Forfeited = t.Players[i].ByKind()
		}
	}
	return t
}
