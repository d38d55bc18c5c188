// Package eventlog keeps in memory the things that the database holds as logs of events: games
// and tournaments. The database is the only truth. A change is decided on the latest state,
// appended to the log, and only then shown. If another server appends first, it is decided again.
package eventlog

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/rules/game"
)

// Replayed is the state that some events lead to. It is a pointer, which is nil until they are read.
type Replayed interface {
	comparable
	// Events counts the events that have been applied.
	Events() int
}

// Cache holds the latest State of each log that is in use. It is safe for concurrent use.
type Cache[ID ~string, State Replayed] struct {
	store  *store.Store
	begin  Begin[ID, State]
	replay Replay[State]

	mu      sync.Mutex
	entries map[ID]*entry[State]
}

// Begin returns the state before a log's first event.
type Begin[ID ~string, State Replayed] func(context.Context, ID) (State, error)

// Replay returns the state after some more events.
type Replay[State Replayed] func(State, []store.Event) (State, error)

// New returns an empty cache. Something must call ForgetIdle now and then.
func New[ID ~string, State Replayed](s *store.Store, begin Begin[ID, State], replay Replay[State]) *Cache[ID, State] {
	return &Cache[ID, State]{store: s, begin: begin, replay: replay, entries: map[ID]*entry[State]{}}
}

type entry[State Replayed] struct {
	users    int // guarded by the cache's lock, as is lastUsed
	lastUsed time.Time
	changed  atomic.Pointer[chan struct{}] // closed, and replaced, at each change
	events   atomic.Int64                  // in state

	mu      sync.Mutex // is held through a commit, so nobody sees what is not stored
	state   State
	trusted bool // no event can be missing from state
}

func (e *entry[State]) set(state State) {
	e.state = state
	e.events.Store(int64(state.Events()))
}

// forget has the state read afresh. The caller holds its lock.
func (e *entry[State]) forget() {
	var missing State
	e.state = missing
	e.trusted = false
	e.wake()
}

// forgetOnPanic is deferred wherever a panic could leave the state half changed. The panic goes on.
func (e *entry[State]) forgetOnPanic() {
	if fault := recover(); fault != nil {
		e.forget()
		panic(fault)
	}
}

func (e *entry[State]) wake() {
	next := make(chan struct{})
	if old := e.changed.Swap(&next); old != nil {
		close(*old)
	}
}

// open returns an entry, which stays in the cache until it is closed.
func (c *Cache[ID, State]) open(id ID) *entry[State] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries[id] == nil {
		c.entries[id] = &entry[State]{}
		c.entries[id].wake()
	}
	c.entries[id].users++
	return c.entries[id]
}

func (c *Cache[ID, State]) close(id ID, e *entry[State]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	e.users--
	e.lastUsed = time.Now()
	// With no users, nobody else can be touching its state.
	var missing State
	if e.users == 0 && e.state == missing {
		delete(c.entries, id)
	}
}

// refresh makes an entry's state the latest. The caller holds its lock.
func (c *Cache[ID, State]) refresh(ctx context.Context, id ID, e *entry[State]) (err error) {
	if e.trusted {
		return nil
	}
	var missing State
	state := e.state
	if state == missing {
		if state, err = c.begin(ctx, id); err != nil {
			return err
		}
	}
	known := state.Events()
	for mayBeMore := true; mayBeMore; {
		events, err := c.store.Events(ctx, game.ID(id), state.Events())
		if err == nil && len(events) > 0 {
			state, err = c.replay(state, events)
		}
		if err != nil {
			return err
		}
		mayBeMore = len(events) == store.MaxEvents
	}
	e.set(state)
	e.trusted = !c.store.Shared() // or other servers may append too
	if state.Events() > known {
		e.wake()
	}
	return nil
}

// readLatest calls read while nothing else can read or change the entry.
func (c *Cache[ID, State]) readLatest(
	ctx context.Context, id ID, e *entry[State], read func(State) bool,
) (satisfied bool, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	defer e.forgetOnPanic()
	if err := c.refresh(ctx, id, e); err != nil {
		return false, err
	}
	return read(e.state), nil
}

// Look calls read with the latest state. Nothing changes it until read returns.
func (c *Cache[ID, State]) Look(ctx context.Context, id ID, read func(State)) error {
	return c.Await(ctx, id, nil, func(state State) bool {
		read(state)
		return true
	})
}

// Await calls read with the latest state, and again after each change, until read returns true or stop is
// closed.
func (c *Cache[ID, State]) Await(ctx context.Context, id ID, stop <-chan struct{}, read func(State) bool) error {
	e := c.open(id)
	defer c.close(id, e)
	for {
		changed := *e.changed.Load()
		satisfied, err := c.readLatest(ctx, id, e, read)
		if err != nil || satisfied {
			return err
		}
		select {
		case <-changed:
		case <-stop:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Append stores one event, and returns the state after it. If it fails, it returns the state before it, or
// nil to have that read afresh.
type Append[State Replayed] func() (State, error)

// Change calls decide with the latest state, and then the Append that it returns, unless that is nil. Nothing
// else sees the state meanwhile. If decide alters it, it must return an Append.
func (c *Cache[ID, State]) Change(ctx context.Context, id ID, decide func(State) (Append[State], error)) error {
	e := c.open(id)
	defer c.close(id, e)
	e.mu.Lock()
	defer e.mu.Unlock()
	defer e.forgetOnPanic()
	// The state in memory is tried first, since asking PostgreSQL would cost a quarter of the moves.
	// If it is out of date, its event's number is taken. A refusal proves nothing, so that is decided again.
	var missing State
	if !e.trusted && e.state != missing {
		if appendEvent, err := decide(e.state); err == nil && appendEvent != nil {
			if err := e.apply(appendEvent); err != store.ErrConflict {
				return err
			}
		}
	}
	for {
		if err := c.refresh(ctx, id, e); err != nil {
			return err
		}
		appendEvent, err := decide(e.state)
		if err != nil || appendEvent == nil {
			return err
		}
		if err := e.apply(appendEvent); err != store.ErrConflict {
			return err
		}
	}
}

func (e *entry[State]) apply(appendEvent Append[State]) error {
	next, err := appendEvent()
	if err != nil {
		e.state = next
		e.trusted = false // even a commit that fails may have been made
		return err
	}
	e.set(next)
	e.wake()
	return nil
}

// Wake wakes those who wait on a log that another server has changed.
func (c *Cache[ID, State]) Wake(id ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if e := c.entries[id]; e != nil {
		e.wake()
	}
}

// WakeChanged asks the database which of the logs in use have changed, in case no notice has come.
func (c *Cache[ID, State]) WakeChanged(ctx context.Context) error {
	known := map[game.ID]int{}
	c.mu.Lock()
	for id, e := range c.entries {
		if e.users > 0 {
			known[game.ID(id)] = int(e.events.Load())
		}
	}
	c.mu.Unlock()
	if len(known) == 0 {
		return nil
	}
	changed, err := c.store.Changed(ctx, known)
	for _, id := range changed {
		c.Wake(ID(id))
	}
	return err
}

// ForgetAll has every log read afresh, since some may have been deleted.
func (c *Cache[ID, State]) ForgetAll() {
	c.mu.Lock()
	ids := slices.Collect(maps.Keys(c.entries))
	c.mu.Unlock()
	for _, id := range ids {
		e := c.open(id)
		e.mu.Lock()
		e.forget()
		e.mu.Unlock()
		c.close(id, e)
	}
}

// ForgetIdle drops what nobody is using, if it is finished or has not been used for a minute.
func (c *Cache[ID, State]) ForgetIdle(isFinished func(State) bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	idleSince := time.Now().Add(-time.Minute)
	maps.DeleteFunc(c.entries, func(_ ID, e *entry[State]) bool {
		return e.users == 0 && (e.lastUsed.Before(idleSince) || isFinished(e.state))
	})
}
