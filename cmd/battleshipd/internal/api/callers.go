package api

import (
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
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

// What a request costs, against an allowance. Any other costs 1.
const (
	signUpCost = 20
	createCost = 10
)

var errTooFast = wire.Refuse(wire.TooFast, "too many requests: slow down, and wait for moves with ?after=VERSION")

// caller is a player, or an address.
type caller struct {
	name       player.Name // empty for an address
	limiter    *rate.Limiter
	maxWaiters int64
	waiters    atomic.Int64
	lastSeen   atomic.Int64 // in seconds
	withdrawn  atomic.Int64 // how many tokens had been, when the database last knew this one
}

func (c *caller) spend(cost int) error {
	if !c.limiter.AllowN(time.Now(), cost) {
		return errTooFast
	}
	return nil
}

// callers remembers those who have called lately, by token or by address.
type callers struct {
	mu        sync.Mutex
	known     map[string]*caller
	withdrawn atomic.Int64 // tokens, on any server
}

func (cs *callers) noteWithdrawn(count int64) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	cs.withdrawn.Store(max(count, cs.withdrawn.Load()))
}

func (cs *callers) find(key string) *caller {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	c := cs.known[key]
	if c != nil {
		c.lastSeen.Store(time.Now().Unix())
	}
	return c
}

func (cs *callers) add(key string, name player.Name, a allowance) *caller {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	if cs.known == nil {
		cs.known = map[string]*caller{}
	}
	if cs.known[key] == nil {
		cs.known[key] = &caller{name: name, limiter: rate.NewLimiter(a.perSecond, a.burst), maxWaiters: a.waiters}
	}
	cs.known[key].lastSeen.Store(time.Now().Unix())
	return cs.known[key]
}

// forgetIdle drops callers who by now would have their whole allowance again.
func (cs *callers) forgetIdle() {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	idleSince := time.Now().Add(-time.Minute).Unix()
	maps.DeleteFunc(cs.known, func(_ string, c *caller) bool { return c.lastSeen.Load() < idleSince })
}
