package tournaments

import (
	"context"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
)

// List returns the tournaments that are not over, and then the newest.
func (ts *Tournaments) List(ctx context.Context) (wire.Tournaments, error) {
	all, err := ts.store.Tournaments(ctx)
	list := wire.Tournaments{Tournaments: []wire.Listing{}}
	for _, t := range all {
		list.Tournaments = append(list.Tournaments, t.Listing)
	}
	return list, err
}

// Standings returns how a tournament stands.
func (ts *Tournaments) Standings(ctx context.Context, id wire.TournamentID) (t wire.Tournament, err error) {
	present, err := ts.present(ctx, id)
	if err != nil {
		return t, err
	}
	err = ts.cache.Look(ctx, id, func(c *tournament) { t = c.standings(present) })
	return t, err
}

// Await returns once a tournament's version is later than after, or stop is closed.
func (ts *Tournaments) Await(
	ctx context.Context, id wire.TournamentID, after player.Version, stop <-chan struct{},
) error {
	return ts.cache.Await(ctx, id, stop, func(c *tournament) bool { return c.version() > after })
}

func (c *tournament) standings(present []player.Name) wire.Tournament {
	plan, table := c.plan(), c.table
	if c.series == nil {
		table = plan.NewTable()
	}
	t := wire.Tournament{
		Listing: c.Listing, Version: c.version(), Seconds: c.Seconds, Games: c.played, Total: plan.Total(),
		Interrupted: c.cancelled, Away: []player.Name{},
	}
	if c.Phase == wire.Finished {
		t.Seed = c.Seed
	}
	commands := make([]string, len(c.entrants))
	rows := table.Standings()
	for i, row := range rows {
		e := c.entrants[row.Player]
		rows[i].Name = e.name
		commands[row.Player] = string(e.level)
		isNeeded := c.Phase == wire.Open || c.Phase == wire.Playing && row.Games < (len(rows)-1)*c.GamesPerPair
		if isNeeded && e.playing == 0 && !e.isAmong(present) {
			t.Away = append(t.Away, e.name)
		}
	}
	t.Players, t.CrossTable = wire.Standings(commands, rows)
	return t
}
