// Package games holds the server's rules about games: pairing, moves, clocks, and what each
// asker may see.
//
// An error is a *wire.Problem if the request is at fault, and otherwise the database's.
package games

import (
	"context"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/battleship/battleship/cmd/battleshipd/internal/eventlog"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/game"
)

// Games is one server's view of the games. It is safe for concurrent use.
type Games struct {
	// OnResult, if it is set before any game is played, is called when this server ends
	// a game of a tournament.
	OnResult func()

	store *store.Store
	wall  func() time.Time
	lost  atomic.Int64 // how far the games' clock is behind the wall's
	// Rules that are not built in can cost a good part of a second a move, so together
	// they get one core.
	customRulesLimit *semaphore.Weighted

	cache    *eventlog.Cache[game.ID, *match]
	visits   visits
	activity activity
}

// New opens the games. Something must then call Tick every second.
func New(ctx context.Context, s *store.Store, wall func() time.Time) (*Games, error) {
	gs := &Games{store: s, wall: wall, customRulesLimit: semaphore.NewWeighted(1)}
	gs.cache = eventlog.New(s, gs.catchUp)
	return gs, gs.beat(ctx)
}

// Wake wakes the waiters on a game that another server has changed.
func (gs *Games) Wake(id game.ID) {
	gs.cache.Wake(id)
}

// WakeChanged is Wake, for all that need it.
func (gs *Games) WakeChanged(ctx context.Context) error {
	return gs.cache.WakeChanged(ctx)
}

// catchUp never changes a match, so one that has been read can be kept.
func (gs *Games) catchUp(ctx context.Context, id game.ID, m *match) (_ *match, changed bool, err error) {
	if m == nil {
		settings, err := gs.store.Game(ctx, id)
		if err == store.ErrNotFound {
			return nil, false, wire.Refuse(wire.NotFound, "there is no such game")
		}
		if err != nil {
			return nil, false, err
		}
		if m, err = newMatch(settings); err != nil {
			return nil, false, err
		}
	}
	for {
		events, err := gs.store.Events(ctx, id, m.events)
		if err != nil || len(events) == 0 {
			return m, changed, err
		}
		changed = true
		if m, err = m.after(events); err != nil || len(events) < store.MaxEvents {
			return m, changed, err
		}
	}
}

func (gs *Games) look(ctx context.Context, id game.ID) (m *match, err error) {
	err = gs.cache.Look(ctx, id, func(latest *match) { m = latest })
	return m, err
}

// change has edit take steps on a copy of a game, and stores them as one event. If
// another server has got there first, edit is asked again about the new position.
func (gs *Games) change(ctx context.Context, id game.ID, edit func(*match) error) (m *match, err error) {
	wasOffer := false
	err = gs.cache.Change(ctx, id, func(before *match) (eventlog.Append[*match], error) {
		m = before
		wasOffer = m.isWaiting() && m.Previous != ""
		next := before.copy()
		next.now = gs.Now()
		if err := edit(next); err != nil || len(next.steps) == 0 {
			return nil, err
		}
		m = next
		return func() (*match, error) { return next, gs.append(before, next) }, nil
	})
	if err == nil && wasOffer && !m.isWaiting() {
		gs.noteOffer(ctx, m.Previous, m.First, false)
	}
	return m, err
}

func (gs *Games) append(before, after *match) error {
	after.events++
	event := store.Event{Number: after.events, At: after.now, Steps: strings.Join(after.steps, "\n")}
	switch {
	case before.reason == "" && after.reason != "":
		if after.Tournament != "" && gs.OnResult != nil {
			defer gs.OnResult()
		}
		winner, _ := after.game.Winner()
		return gs.store.AppendEnd(after.ID, event, gs.wall(), winner)
	case before.deadline == 0 && after.deadline != 0: // the second player, person or level, has sat down
		return gs.store.AppendJoin(after.ID, event, after.second, after.nextCheck(after.now))
	}
	return gs.store.Append(after.ID, event)
}

func (gs *Games) forgetIdle() {
	gs.cache.ForgetIdle(func(m *match) bool { return m.reason != "" })
}
