package tournaments

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

func (ts *Tournaments) nudge() {
	select {
	case ts.nudged <- struct{}{}:
	default: // it is going to look anyway
	}
}

// Run counts results and begins games, until ctx ends. It keeps nothing of its own: each
// look starts from the database, so work that a crash cuts short is done at the next.
func (ts *Tournaments) Run(ctx context.Context, log *slog.Logger) {
	wasFailing := false
	for {
		select {
		case <-ts.nudged:
		case <-ctx.Done():
			return
		}
		ids, err := ts.store.Playing(ctx)
		for _, id := range ids {
			err = errors.Join(err, ts.organise(ctx, id))
		}
		if err != nil && !wasFailing && ctx.Err() == nil {
			log.Error("tournaments are held up", "error", err)
		}
		wasFailing = err != nil
	}
}

func (ts *Tournaments) organise(ctx context.Context, id wire.TournamentID) error {
	if err := ts.change(ctx, id, func(c *tournament) (*step, error) { return ts.results(ctx, c) }); err != nil {
		return err
	}
	err := ts.change(ctx, id, func(c *tournament) (*step, error) {
		a, err := ts.attendanceAt(ctx, id, c.replayed)
		if err != nil || c.Phase != wire.Playing {
			return nil, err
		}
		next := c.next(a)
		if next != nil && next.Walkovers != nil {
			ts.nudge() // since no game will end, and do so
		}
		return next, nil
	})
	if err != nil {
		return err
	}
	return ts.playLevels(ctx, id)
}

// attendanceAt leaves out those last heard before some time, who left when they were told that it was over.
func (ts *Tournaments) attendanceAt(
	ctx context.Context, id wire.TournamentID, since store.Time,
) (a attendance, err error) {
	a.now = ts.games.Now()
	if a.present, err = ts.store.HeardSince(ctx, game.ID(id), max(since, a.now.Add(-games.Silence))); err != nil {
		return a, err
	}
	a.Activity, err = ts.store.Activity(ctx, id)
	return a, err
}

// results returns a step that counts the games which have ended, or nil if none has.
func (ts *Tournaments) results(ctx context.Context, c *tournament) (*step, error) {
	unfinished, err := ts.store.UnfinishedIn(ctx, c.ID)
	if err != nil || c.Phase != wire.Playing {
		return nil, err
	}
	var results []result
	for i, s := range c.series {
		if s.game == "" || slices.Contains(unfinished, s.game) {
			continue
		}
		finished, err := ts.games.Record(ctx, online.Admin, s.game)
		if err != nil || !finished.Game.Over() { // another server has just cancelled it all
			return nil, err
		}
		r := arena.ResultOf(finished.Game, c.seats(s))
		results = append(results, result{i, r.Winner, r.Loser, r.Shots, r.Forfeit})
	}
	if results == nil {
		return nil, nil
	}
	return &step{Results: results}, nil
}

// playLevels moves on the games that no client plays in.
func (ts *Tournaments) playLevels(ctx context.Context, id wire.TournamentID) error {
	var begun []game.ID
	err := ts.cache.Look(ctx, id, func(c *tournament) {
		for _, s := range c.series {
			if s.game != "" && c.entrants[c.seats(s)[0]].level != "" {
				begun = append(begun, s.game)
			}
		}
	})
	for _, id := range begun {
		if err := ts.games.Advance(ctx, id); err != nil {
			return err
		}
		ts.nudge()
	}
	return err
}
