package league

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/rules/game"
)

func (l *League) nudge() {
	select {
	case l.nudged <- struct{}{}:
	default: // it is going to look anyway
	}
}

// Run counts results and begins games, until ctx ends. It keeps nothing of its own: each
// look starts from the database, so work that a crash cuts short is done at the next.
func (l *League) Run(ctx context.Context, log *slog.Logger) {
	wasFailing := false
	for {
		select {
		case <-l.nudged:
		case <-ctx.Done():
			return
		}
		ids, err := l.store.Playing(ctx)
		for _, id := range ids {
			err = errors.Join(err, l.organise(ctx, id))
		}
		if err != nil && !wasFailing && ctx.Err() == nil {
			log.Error("tournaments are held up", "error", err)
		}
		wasFailing = err != nil
	}
}

func (l *League) organise(ctx context.Context, id wire.TournamentID) error {
	if err := l.change(ctx, id, func(c *cup) (*step, error) { return l.results(ctx, c) }); err != nil {
		return err
	}
	err := l.change(ctx, id, func(c *cup) (*step, error) {
		present, err := l.present(ctx, id)
		if err != nil || c.Phase != wire.Playing {
			return nil, err
		}
		next := c.next(present, l.hall.Now())
		if next != nil && next.Walkovers != nil {
			l.nudge() // since no game will end, and do so
		}
		return next, nil
	})
	if err != nil {
		return err
	}
	return l.playLevels(ctx, id)
}

func (l *League) present(ctx context.Context, id wire.TournamentID) ([]player.Name, error) {
	return l.store.HeardSince(ctx, id, l.hall.Now().Add(-staysFor))
}

// results returns a step that counts the games which have ended, or nil if none has.
func (l *League) results(ctx context.Context, c *cup) (*step, error) {
	unfinished, err := l.store.UnfinishedIn(ctx, c.ID)
	if err != nil || c.Phase != wire.Playing {
		return nil, err
	}
	var results []result
	for i, s := range c.series {
		if s.game == "" || slices.Contains(unfinished, s.game) {
			continue
		}
		finished, err := l.hall.Record(ctx, s.game)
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
func (l *League) playLevels(ctx context.Context, id wire.TournamentID) error {
	var games []game.ID
	_, err := l.look(ctx, id, func(c *cup) {
		for _, s := range c.series {
			if s.game != "" && c.entrants[c.seats(s)[0]].level != "" {
				games = append(games, s.game)
			}
		}
	})
	for _, id := range games {
		if err := l.hall.Advance(ctx, id); err != nil {
			return err
		}
		l.nudge()
	}
	return err
}
