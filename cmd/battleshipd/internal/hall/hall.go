// Package hall keeps the server's games in play. The database is the only truth: a
// change is judged on a copy of the game, appended to its log, and only then shown.
//
// An error is a *wire.Problem if the request is at fault, and otherwise the database's.
package hall

import (
	"context"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/game"
)

// Hall is one server's view of the games. It is safe for concurrent use.
type Hall struct {
	// OnResult, if it is set before any game is played, is called when this server ends
	// a game of a tournament.
	OnResult func()

	store *store.Store
	wall  func() time.Time
	lost  atomic.Int64 // how far the games' clock is behind the wall's
	// Rules that are not built in can cost a good part of a second a move, so together
	// they get one core.
	customRulesLimit *semaphore.Weighted

	mu     sync.Mutex
	tables map[game.ID]*table
}

// New opens a hall. Something must then call Tick every second.
func New(ctx context.Context, s *store.Store, wall func() time.Time) (*Hall, error) {
	h := &Hall{store: s, wall: wall, customRulesLimit: semaphore.NewWeighted(1), tables: map[game.ID]*table{}}
	return h, h.beat(ctx)
}

// table is the cache of one game.
type table struct {
	id       game.ID
	users    int // guarded by the hall's lock, as is lastUsed
	lastUsed time.Time
	changed  atomic.Pointer[chan struct{}] // closed, and replaced, at each change

	mu      sync.Mutex // is held through a commit, so nobody sees what is not stored
	match   *match     // never changed, only replaced
	trusted bool       // no event can be missing from match
}

// open returns a game's table, which stays in the cache until it is closed.
func (h *Hall) open(id game.ID) *table {
	h.mu.Lock()
	defer h.mu.Unlock()
	t := h.tables[id]
	if t == nil {
		t = &table{id: id}
		t.wake()
		h.tables[id] = t
	}
	t.users++
	return t
}

func (h *Hall) close(t *table) {
	h.mu.Lock()
	defer h.mu.Unlock()
	t.users--
	t.lastUsed = time.Now()
	// With no users, nobody else can be touching match.
	if t.users == 0 && t.match == nil {
		delete(h.tables, t.id)
	}
}

// forgetIdle keeps the cache to the games that are being played.
func (h *Hall) forgetIdle() {
	h.mu.Lock()
	defer h.mu.Unlock()
	idleSince := time.Now().Add(-time.Minute)
	maps.DeleteFunc(h.tables, func(_ game.ID, t *table) bool {
		return t.users == 0 && (t.match.reason != "" || t.lastUsed.Before(idleSince))
	})
}

func (t *table) wake() {
	next := make(chan struct{})
	if old := t.changed.Swap(&next); old != nil {
		close(*old)
	}
}

// Wake wakes the waiters on a game that another server has changed.
func (h *Hall) Wake(id game.ID) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if t := h.tables[id]; t != nil {
		t.wake()
	}
}

// WakeAll is Wake, for when any game may have changed.
func (h *Hall) WakeAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, t := range h.tables {
		t.wake()
	}
}

// catchUp reads what the cache may lack. It needs the table's lock.
func (h *Hall) catchUp(ctx context.Context, t *table) error {
	if t.trusted {
		return nil
	}
	m := t.match
	if m == nil {
		settings, err := h.store.Game(ctx, t.id)
		if err == store.ErrNotFound {
			return wire.Refuse(wire.NotFound, "there is no such game")
		}
		if err != nil {
			return err
		}
		if m, err = newMatch(settings); err != nil {
			return err
		}
	}
	events, err := h.store.Events(ctx, t.id, m.events)
	if err != nil {
		return err
	}
	if len(events) > 0 {
		if m, err = m.after(events); err != nil {
			return err
		}
		t.wake()
	}
	t.match = m
	t.trusted = !h.store.Shared()
	return nil
}

func (h *Hall) latest(ctx context.Context, t *table) (*match, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	err := h.catchUp(ctx, t)
	return t.match, err
}

func (h *Hall) look(ctx context.Context, id game.ID) (*match, error) {
	t := h.open(id)
	defer h.close(t)
	return h.latest(ctx, t)
}

// change has edit take steps on a copy of a game, and stores them as one event. If
// another server has got there first, edit is asked again about the new position.
func (h *Hall) change(ctx context.Context, id game.ID, edit func(*match) error) (*match, error) {
	t := h.open(id)
	defer h.close(t)
	t.mu.Lock()
	defer t.mu.Unlock()
	for {
		if err := h.catchUp(ctx, t); err != nil {
			return nil, err
		}
		next := t.match.copy()
		next.now = h.Now()
		if err := edit(next); err != nil || len(next.steps) == 0 {
			return t.match, err
		}
		err := h.append(t.match, next)
		if err == nil {
			t.match = next
			t.wake()
			return next, nil
		}
		t.trusted = false // even a commit that fails may have been made
		if err != store.ErrConflict {
			return nil, err
		}
	}
}

func (h *Hall) append(before, after *match) error {
	after.events++
	event := store.Event{Number: after.events, At: after.now, Steps: strings.Join(after.steps, "\n")}
	switch {
	case after.reason != "":
		if after.Tournament != "" && h.OnResult != nil {
			defer h.OnResult()
		}
		return h.store.AppendEnd(after.ID, event)
	case before.deadline == 0 && after.deadline != 0: // the second player, person or level, has sat down
		return h.store.AppendJoin(after.ID, event, after.second, after.nextCheck(after.now))
	}
	return h.store.Append(after.ID, event)
}
