// Package tournaments runs the server's tournaments. Like a game, a tournament is a row of
// settings and a log of numbered events, so any server can take its next step, and only
// one can store it. Its pairs and its table are those of package arena.
//
// An error is a *wire.Problem if the request is at fault, and otherwise the database's.
package tournaments

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/eventlog"
	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/game"
)

// Tournaments is one server's view of the tournaments. It is safe for concurrent use.
type Tournaments struct {
	store  *store.Store
	games  *games.Games
	wall   func() time.Time
	nudged chan struct{} // there may be something to organise
	cache  *eventlog.Cache[wire.TournamentID, *tournament]
}

// New opens the tournaments. Something must then call Run, and Tick every second.
func New(s *store.Store, g *games.Games, wall func() time.Time) *Tournaments {
	ts := &Tournaments{store: s, games: g, wall: wall, nudged: make(chan struct{}, 1)}
	ts.cache = eventlog.New(s, ts.catchUp)
	g.OnResult = ts.nudge
	return ts
}

// Wake wakes the waiters on a tournament that another server has changed.
func (ts *Tournaments) Wake(id wire.TournamentID) {
	ts.cache.Wake(id)
}

// WakeChanged is Wake, for all that need it.
func (ts *Tournaments) WakeChanged(ctx context.Context) error {
	return ts.cache.WakeChanged(ctx)
}

// ForgetAll is for when a tournament may have been deleted.
func (ts *Tournaments) ForgetAll() {
	ts.cache.ForgetAll()
}

// Tick is a second's work.
func (ts *Tournaments) Tick() {
	ts.nudge()
	ts.cache.ForgetIdle(func(*tournament) bool { return false }) // a finished one is still looked at
}

var errNoTournament = wire.Refuse(wire.NotFound, "there is no such tournament: use the id that its page shows")

// catchUp changes a tournament in place, so none may be kept once it has been read.
func (ts *Tournaments) catchUp(
	ctx context.Context, id wire.TournamentID, c *tournament,
) (_ *tournament, changed bool, err error) {
	if c == nil {
		settings, err := ts.store.Tournament(ctx, id)
		if err == store.ErrNotFound {
			return nil, false, errNoTournament
		}
		if err != nil {
			return nil, false, err
		}
		c = newTournament(settings)
	}
	for ; ; changed = true {
		events, err := ts.store.Events(ctx, game.ID(id), c.events)
		if err != nil || len(events) == 0 {
			return c, changed, err
		}
		for _, event := range events {
			var s step
			if err := json.Unmarshal([]byte(event.Steps), &s); err != nil {
				return nil, false, fmt.Errorf("event %d of tournament %s is damaged: %w", event.Number, id, err)
			}
			c.take(s, event.At)
		}
	}
}

// change stores the step that decide returns, unless it is nil, and only then takes it. If
// another server has got there first, decide is asked again.
func (ts *Tournaments) change(
	ctx context.Context, id wire.TournamentID, decide func(*tournament) (*step, error),
) error {
	return ts.cache.Change(ctx, id, func(c *tournament) (eventlog.Append[*tournament], error) {
		s, err := decide(c)
		if err != nil || s == nil {
			return nil, err
		}
		return func() (*tournament, error) {
			round := c.roundFor(*s, ts.games.Now(), ts.wall())
			err := ts.store.AppendRound(id, round)
			if err == nil {
				c.take(*s, round.At)
			}
			return c, err
		}, nil
	})
}
