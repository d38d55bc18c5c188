package api

import (
	"cmp"
	"errors"
	"maps"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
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

var (
	errTooFast = wire.Refuse(wire.TooFast, "too many requests: slow down, and wait for moves with ?after=VERSION")
	errNoToken = wire.Refuse(wire.BadToken, "send the header Authorization: Bearer TOKEN, with a token from "+
		"POST /v1/players on this server")
)

// caller is a player, or an address.
type caller struct {
	name       player.Name // empty for an address
	limiter    *rate.Limiter
	maxWaiters int64
	waiters    atomic.Int64
	lastSeen   atomic.Int64 // in seconds
}

func (c *caller) spend(cost int) error {
	if !c.limiter.AllowN(time.Now(), cost) {
		return errTooFast
	}
	return nil
}

// callers remembers those who have called lately, by token or by address.
type callers struct {
	mu    sync.Mutex
	known map[string]*caller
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

// guard finds out who is calling, holds them to their allowance, and words any error.
func (s *Server) guard(rt route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c := &call{w: w, r: r}
		err := s.admit(c, rt.access)
		if err == nil {
			c.options, err = readOptions(r.URL.Query())
		}
		if err == nil {
			err = rt.handle(c)
		}
		if err == nil {
			return
		}
		problem := errUnavailable
		// The pattern is logged, not the path, which may hold an invite.
		if !errors.As(err, &problem) && r.Context().Err() == nil && !s.failing.Load() {
			s.config.Log.Error("a request failed", "route", rt.pattern, "error", err)
		}
		c.refuse(problem)
	}
}

func (s *Server) admit(c *call, a access) error {
	if a == operators {
		return nil
	}
	header := c.r.Header.Get("Authorization")
	if header == "" {
		c.caller = s.address(c.r)
		if a != public {
			return cmp.Or[error](c.spend(1), errNoToken)
		}
		return c.spend(1)
	}
	if err := s.identify(c, header); err != nil {
		return err
	}
	// A quick bot's moves must leave it enough for its other requests.
	isRunningLow := c.limiter.Tokens() < float64(perToken.burst)/2
	if a == movers && isRunningLow && s.hall.IsDue(c.r.Context(), c.name, c.game()) {
		return nil
	}
	return c.spend(1)
}

func (s *Server) address(r *http.Request) *caller {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	return s.callers.add("address "+host, "", perAddress)
}

func (s *Server) identify(c *call, header string) error {
	scheme, token, _ := strings.Cut(header, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return errNoToken
	}
	c.token = wire.Token(strings.TrimSpace(token))
	key := "token " + string(c.token)
	if c.caller = s.callers.find(key); c.caller != nil {
		return nil
	}
	name, err := s.config.Store.Player(c.r.Context(), c.token)
	if err == store.ErrNotFound {
		return cmp.Or[error](s.address(c.r).spend(1), errNoToken)
	}
	if err == nil {
		c.caller = s.callers.add(key, name, perToken)
	}
	return err
}
