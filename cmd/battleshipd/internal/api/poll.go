package api

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
)

// longestPoll is shorter than the time for which proxies let a request be silent.
const longestPoll = 25 * time.Second

// maxWaiters is the most long polls at once, from everybody.
const maxWaiters = 20_000

// poll reads a request's "after", and has answer wait for a later version until stop
// is closed.
var errTooManyWaiters = wire.Refuse(wire.TooFast, "too many requests are waiting at once")

// poll counts a caller among the waiters while it runs await, which must return once
// stop is closed.
func (s *Server) poll(c *call, await func(stop <-chan struct{}) error) error {
	everybody := s.waiters.Add(1)
	defer s.waiters.Add(-1)
	own := c.waiters.Add(1)
	defer c.waiters.Add(-1)
	if everybody > maxWaiters || own > c.maxWaiters {
		return errTooManyWaiters
	}
	return await(s.timer.start(s.alive))
}

// showMove answers a fleet or a volley that has been taken. If the caller has asked to, and
// there is room, it first waits until the next is due.
func (s *Server) showMove(c *call, state wire.State) error {
	if !c.wait {
		return c.show(http.StatusOK, state, nil)
	}
	err := s.poll(c, func(stop <-chan struct{}) (err error) {
		for seen := player.Version(0); err == nil && state.IsWaitingOnOthers() && state.Version > seen; {
			seen = state.Version
			state, err = s.hall.Await(c.r.Context(), c.name, c.game(), seen, stop)
		}
		return err
	})
	if err == errTooManyWaiters {
		err = nil
	}
	return c.show(http.StatusOK, state, err)
}

// pollTimer times long polls. Those that begin at about the same time share one timer, so
// that an idle server wakes a few times a second, and not once for each of them.
type pollTimer struct {
	mu      sync.Mutex
	started time.Time
	running context.Context
}

// start returns a channel that is closed when the poll is to end, or alive does.
func (t *pollTimer) start(alive context.Context) <-chan struct{} {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.started) > time.Second/4 {
		running, stop := context.WithCancel(alive)
		time.AfterFunc(longestPoll, stop)
		t.started = time.Now()
		t.running = running
	}
	return t.running.Done()
}
