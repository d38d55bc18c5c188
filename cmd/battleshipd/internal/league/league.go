// Package league runs the server's tournaments. Like a game, a tournament is a row of
// settings and a log of numbered events, so any server can take its next step, and only
// one can store it. Its pairs and its table are those of package arena.
//
// An error is a *wire.Problem if the request is at fault, and otherwise the database's.
package league

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/hall"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/game"
)

// League is one server's view of the tournaments. It is safe for concurrent use.
type League struct {
	store  *store.Store
	hall   *hall.Hall
	wall   func() time.Time
	nudged chan struct{} // there may be something to organise

	mu     sync.Mutex
	cached map[wire.TournamentID]*cached
}

// New opens a league. Something must then call Run, and Tick every second.
func New(s *store.Store, h *hall.Hall, wall func() time.Time) *League {
	l := &League{store: s, hall: h, wall: wall, nudged: make(chan struct{}, 1)}
	l.cached = map[wire.TournamentID]*cached{}
	h.OnResult = l.nudge
	return l
}

// cached is the cache of one tournament.
type cached struct {
	lastUsed time.Time     // guarded by the league's lock, as is changed
	changed  chan struct{} // closed, and replaced, at each change

	mu      sync.Mutex // is held through a commit, so nobody sees what is not stored
	cup     *cup
	trusted bool // no event can be missing from cup
}

// open also returns a channel that is closed at the tournament's next change.
func (l *League) open(id wire.TournamentID) (*cached, <-chan struct{}) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.cached[id] == nil {
		l.cached[id] = &cached{changed: make(chan struct{})}
	}
	l.cached[id].lastUsed = time.Now()
	return l.cached[id], l.cached[id].changed
}

// Wake wakes the waiters on a tournament that has changed.
func (l *League) Wake(id wire.TournamentID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if c := l.cached[id]; c != nil {
		close(c.changed)
		c.changed = make(chan struct{})
	}
}

// Tick is a second's work.
func (l *League) Tick() {
	l.nudge()
	l.mu.Lock()
	defer l.mu.Unlock()
	idleSince := time.Now().Add(-time.Minute) // which is longer than any poll or commit
	maps.DeleteFunc(l.cached, func(_ wire.TournamentID, c *cached) bool { return c.lastUsed.Before(idleSince) })
}

var errNoTournament = wire.Refuse(wire.NotFound, "there is no such tournament: use the id that its page shows")

// catchUp reads what the cache may lack. It needs the cache's lock.
func (l *League) catchUp(ctx context.Context, id wire.TournamentID, c *cached) error {
	if c.cup == nil {
		settings, err := l.store.Tournament(ctx, id)
		if err == store.ErrNotFound {
			return errNoTournament
		}
		if err != nil {
			return err
		}
		c.cup = newCup(settings)
	}
	for !c.trusted {
		events, err := l.store.Events(ctx, game.ID(id), c.cup.events)
		if err != nil || len(events) == 0 {
			c.trusted = err == nil && !l.store.Shared()
			return err
		}
		for _, event := range events {
			var s step
			if err := json.Unmarshal([]byte(event.Steps), &s); err != nil {
				return fmt.Errorf("event %d of tournament %s is damaged: %w", event.Number, id, err)
			}
			c.cup.take(s, event.At)
		}
	}
	return nil
}

// look calls read with the tournament as it stands, which read must not keep. It returns a
// channel that is closed at the next change.
func (l *League) look(ctx context.Context, id wire.TournamentID, read func(*cup)) (<-chan struct{}, error) {
	c, changed := l.open(id)
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := l.catchUp(ctx, id, c); err != nil {
		return nil, err
	}
	read(c.cup)
	return changed, nil
}

// await calls read, and again after each change, until it is satisfied, some time has
// passed, or stop is closed.
func (l *League) await(
	ctx context.Context, id wire.TournamentID, timeUp <-chan time.Time, stop <-chan struct{}, read func(*cup) bool,
) error {
	for {
		satisfied := false
		changed, err := l.look(ctx, id, func(c *cup) { satisfied = read(c) })
		if err != nil || satisfied {
			return err
		}
		select {
		case <-changed:
		case <-timeUp:
			return nil
		case <-stop:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// change stores the step that decide returns, unless it is nil, and only then takes it. If
// another server has got there first, decide is asked again.
func (l *League) change(ctx context.Context, id wire.TournamentID, decide func(*cup) (*step, error)) error {
	c, _ := l.open(id)
	c.mu.Lock()
	defer c.mu.Unlock()
	for {
		if err := l.catchUp(ctx, id, c); err != nil {
			return err
		}
		s, err := decide(c.cup)
		if err != nil || s == nil {
			return err
		}
		round := c.cup.roundFor(*s, l.hall.Now(), l.wall())
		if err = l.store.AppendRound(id, round); err == nil {
			c.cup.take(*s, round.At)
			l.Wake(id)
			return nil
		}
		c.trusted = false // even a commit that fails may have been made
		if err != store.ErrConflict {
			return err
		}
	}
}
