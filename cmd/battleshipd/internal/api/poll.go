package api

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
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
func (s *Server) poll(c *call, answer func(after player.Version, stop <-chan struct{}) error) error {
	text := c.r.URL.Query().Get("after")
	after, err := strconv.Atoi(cmp.Or(text, "0"))
	if err != nil || after < 0 {
		return wire.Refuse(wire.BadRequest, fmt.Sprintf("after must be the version of an answer, not %.20q", text))
	}
	if after > 0 {
		everybody := s.waiters.Add(1)
		defer s.waiters.Add(-1)
		own := c.waiters.Add(1)
		defer c.waiters.Add(-1)
		if everybody > maxWaiters || own > c.maxWaiters {
			return wire.Refuse(wire.TooFast, "too many requests are waiting at once")
		}
	}
	return answer(player.Version(after), s.timer.start(s.alive))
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
