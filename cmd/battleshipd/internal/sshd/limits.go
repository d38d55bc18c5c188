package sshd

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"golang.org/x/time/rate"

	"github.com/battleship/battleship/repl/app"
)

// The limits on connections.
const (
	maxConnections = 1000
	maxPerAddress  = 250 // a class may share one, and a connection that has dropped lingers for some minutes
	maxRefused     = 50  // past either limit, that are being told why
	newPerSecond   = 10  // after a burst of maxConnections
	loginTime      = time.Minute
	goodbyeTime    = 5 * time.Second  // to send the last words of a visit
	idleTime       = 15 * time.Minute // with no key pressed
)

var (
	errFull        = errors.New("the server is full: try again soon")
	errAddressFull = fmt.Errorf("the server is full: it takes only %d connections from one address", maxPerAddress)
)

// admit returns what to call when a connection closes, and any refusal that the visitor is to be given. If there
// is no room even for that, leave is nil.
func (s *server) admit(address string) (leave func(), refusal error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.total >= maxConnections+maxRefused || s.connected[address] >= maxPerAddress+maxRefused:
		return nil, errFull
	case s.connected[address] >= maxPerAddress:
		refusal = errAddressFull
	case s.total >= maxConnections || !s.arrivals.Allow():
		refusal = errFull
	}
	s.total++
	s.connected[address]++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.total--
		s.connected[address]--
		if s.connected[address] == 0 {
			delete(s.connected, address)
		}
	}, refusal
}

// slowConn is read far faster than anybody types, but too slowly for its decryption to keep a core busy.
type slowConn struct {
	net.Conn
	ctx   context.Context
	bytes *rate.Limiter
}

func newSlowConn(ctx context.Context, conn net.Conn) slowConn {
	return slowConn{Conn: conn, ctx: ctx, bytes: rate.NewLimiter(8<<10, 2*maxUnread)}
}

func (c slowConn) Read(data []byte) (int, error) {
	n, err := c.Conn.Read(data[:min(len(data), 4<<10)])
	c.bytes.WaitN(c.ctx, n) // which fails only if the server is stopping
	return n, err
}

// Each key has the window drawn, so the work that a visitor causes is counted in frames of 80x24. Each has enough
// of their own for playing. Pastes, and whatever is over that, take turns at the frames that everybody shares.
const (
	frameCells     = 80 * 24
	framesToResize = 20 // since all of the window is sent again

	ownPerSecond, ownBurst       = 20, 300
	sharedPerSecond, sharedBurst = 200, 2000
)

// cost is how many of those it takes to draw the visitor's window some number of times.
func (t *terminal) cost(frames int) int {
	columns, rows := t.Size()
	return min(frames*max(1, columns*rows/frameCells), sharedBurst)
}

// awaitKeys returns once some keys may be acted on. A player's own allowance is the same in any window.
func (t *terminal) awaitKeys(keys int, isPaste bool) {
	if isPaste || !t.ownFrames.AllowN(time.Now(), keys) {
		t.sharedFrames.WaitN(t.ctx, t.cost(keys)) // which fails only if the visit is over
	}
}

func (t *terminal) awaitResize() {
	if cost := t.cost(framesToResize); !t.ownFrames.AllowN(time.Now(), cost) {
		t.sharedFrames.WaitN(t.ctx, cost)
	}
}

// The limits that keep one visitor's hints and reviews from slowing everybody's games.
const (
	coachTime = 10 * time.Second // for one request, once its turn has come
	coachRest = 4                // that visitor's next request waits this many times as long as their last one took
)

var errCoachSlow = errors.New("that would take the coach too long here")

func (v visit) newCoachLimit() app.Limit {
	var rested time.Time
	return func(ctx context.Context, waiting func(), work func(context.Context) error) error {
		select {
		case <-time.After(min(time.Until(rested), coachTime)):
		case <-ctx.Done():
		}
		if !v.coach.TryAcquire(1) {
			waiting()
			if err := v.coach.Acquire(ctx, 1); err != nil {
				return err
			}
		}
		defer v.coach.Release(1)
		ctx, stop := context.WithTimeout(ctx, coachTime)
		defer stop()
		start := time.Now()
		err := work(ctx)
		rested = time.Now().Add(coachRest * time.Since(start))
		if errors.Is(err, context.DeadlineExceeded) {
			return errCoachSlow
		}
		return err
	}
}
