package tournaments

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// Enter enters a player. One who has entered may do so again at any time, to come back.
func (ts *Tournaments) Enter(ctx context.Context, id wire.TournamentID, who online.PlayerID, entry wire.Entry) error {
	atOnce := cmp.Or(entry.AtOnce, 1)
	if atOnce < 1 || atOnce > wire.MaxAtOnce {
		return wire.Refuse(wire.BadTournament, fmt.Sprint("at_once must be from 1 to ", wire.MaxAtOnce))
	}
	return ts.change(ctx, id, func(c *tournament) (*step, error) {
		i := c.find(who)
		switch {
		case i >= 0 && (c.entrants[i].atOnce == atOnce || c.Phase == wire.Finished):
			return nil, nil
		case c.Phase == wire.Finished:
			return nil, errOver
		case i < 0 && c.Phase == wire.Playing:
			return nil, wire.Refuse(wire.Started, "that tournament has started, and you are not in it")
		case i < 0 && len(c.entrants) >= maxEntrants:
			return nil, wire.Refuse(wire.LimitReached, fmt.Sprintf("that tournament is full, with %d", maxEntrants))
		}
		return &step{Enter: who, AtOnce: atOnce}, nil
	})
}

// Fixtures notes that an entrant is there, and lists its games in play that began after some
// version. If there are none it waits a little for one, or until stop is closed.
func (ts *Tournaments) Fixtures(
	ctx context.Context, id wire.TournamentID, who online.PlayerID, after online.Version, stop context.Context,
) (f wire.Fixtures, err error) {
	if err := ts.store.NoteHeard(id, who, ts.games.Now()); err == nil {
		ts.games.NoteActive(id)
	} else if err != store.ErrConflict {
		return f, err
	}
	ts.nudge()
	entered := false
	asking, giveUp := context.WithTimeout(stop, games.LongestAsk)
	defer giveUp()
	err = ts.cache.Await(ctx, id, asking.Done(), func(c *tournament) bool {
		i := c.find(who)
		entered = i >= 0
		f = c.fixtures(i, after)
		return !entered || len(f.Games) > 0 || f.Phase == wire.Finished
	})
	if err == nil && !entered {
		return f, wire.Refuse(wire.NotEntered, "you are not in that tournament: enter it first")
	}
	return f, err
}

func (c *tournament) fixtures(entrant int, after online.Version) wire.Fixtures {
	f := wire.Fixtures{Phase: c.Phase, Version: c.version(), Games: []game.ID{}}
	f.Total = (len(c.entrants) - 1) * c.GamesPerPair
	for _, s := range c.series {
		if !slices.Contains(s.pair[:], entrant) {
			continue
		}
		f.Played += c.GamesPerPair - s.gamesLeft()
		if s.game != "" && s.begunAt > after && c.Phase == wire.Playing {
			f.Games = append(f.Games, s.game)
		}
	}
	return f
}
