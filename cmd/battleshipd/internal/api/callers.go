package api

import (
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/battleship/battleship/cmd/internal/wire"
)

// allowance is what one caller may ask of the server.
type allowance struct {
	perSecond rate.Limit
	burst     int
	waiters   int64
}

// Limits go by token, so that a class behind one address do not share them. Only
// requests without a good token are counted by address.
var (
	perToken   = allowance{perSecond: 100, burst: 1000, waiters: 2 * 20}
	perAddress = allowance{perSecond: 100, burst: 2000, waiters: 200}
)

// Every request costs 1, against an allowance. These cost this much more.
const (
	signUpCost = 19
	createCost = 9
)

var errTooFast = wire.Refuse(wire.TooFast, "too many requests: slow down, and wait for moves with ?after=VERSION")

// caller is a player, or an address.
type caller struct {
	limiter    *rate.Limiter
	maxWaiters int64
	waiters    atomic.Int64
	lastSeen   time.Time // guarded by the callers' lock
}

func (c *caller) spend(cost int) error {
	if !c.limiter.AllowN(time.Now(), cost) {
		return errTooFast
	}
	return nil
}

// callers remembers those who have called lately, by id or by address.
type callers struct {
	mu    sync.Mutex
	known map[string]*caller
	swept time.Time
}

// find returns the caller with some key, who has a whole allowance if they are new.
func (cs *callers) find(key string, a allowance) *caller {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	now := time.Now()
	if now.Sub(cs.swept) > time.Second {
		// After a minute they would have their whole allowance again.
		maps.DeleteFunc(cs.known, func(_ string, c *caller) bool { return now.Sub(c.lastSeen) > time.Minute })
		cs.swept = now
	}
	if cs.known == nil {
		cs.known = map[string]*caller{}
	}
	if cs.known[key] == nil {
		cs.known[key] = &caller{limiter: rate.NewLimiter(a.perSecond, a.burst), maxWaiters: a.waiters}
	}
	cs.known[key].lastSeen = now
	return cs.known[key]
}
