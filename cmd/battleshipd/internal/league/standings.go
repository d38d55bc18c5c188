package league

import (
	"context"

	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
)

// List returns the tournaments that are not over, and then the newest.
func (l *League) List(ctx context.Context) (wire.Tournaments, error) {
	all, err := l.store.Tournaments(ctx)
	list := wire.Tournaments{Tournaments: []wire.Listing{}}
	for _, t := range all {
		list.Tournaments = append(list.Tournaments, t.Listing)
	}
	return list, err
}

// Standings returns how a tournament stands.
func (l *League) Standings(ctx context.Context, id wire.TournamentID) (t wire.Tournament, err error) {
	present, err := l.present(ctx, id)
	if err != nil {
		return t, err
	}
	_, err = l.look(ctx, id, func(c *cup) { t = c.standings(present) })
	return t, err
}

// Await returns once a tournament's version is later than after, or stop is closed.
func (l *League) Await(ctx context.Context, id wire.TournamentID, after player.Version, stop <-chan struct{}) error {
	return l.await(ctx, id, nil, stop, func(c *cup) bool { return c.version() > after })
}

func (c *cup) standings(present []player.Name) wire.Tournament {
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
	t.Players, t.CrossTable = report.Standings(commands, rows)
	return t
}
