package api

import (
	"context"
	"errors"
	"maps"
	"net"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/battleship/battleship/cmd/battleshipd/internal/web"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
)

var (
	errNoToken = wire.Refuse(wire.BadToken, "send the header Authorization: Bearer TOKEN, with a token from "+
		"POST /v1/players on this server")
	errNoAdminToken = wire.Refuse(wire.BadToken, "this needs the server's admin token, BATTLESHIP_ADMIN_TOKEN")
	errNotAdmin     = wire.Refuse(wire.NotAdmin, "only the server's admin can do this")
)

// guard finds out who is calling, holds them to their allowance, and words any error.
func (s *Server) guard(a access, handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c := &call{w: w, r: r}
		err := s.admit(c, a)
		if err == nil && a != visitors { // a chat program may add anything to a page's link
			c.options, err = readOptions(r.URL.Query())
		}
		if err == nil {
			err = handle(c)
		}
		if err == nil {
			return
		}
		problem := errUnavailable
		if c.player == online.Admin { // who can mend the cause
			problem = wire.Refuse(wire.Unavailable, "its database is failing. If its disk is full, free 5 MB, "+
				"which even prune needs. The error is: "+err.Error())
		}
		// The pattern is logged, not the path, which may hold an invite.
		if !errors.As(err, &problem) && r.Context().Err() == nil && !s.service.IsFailing() {
			s.config.Log.Error("a request failed", "route", r.Pattern, "error", err)
		}
		if a == visitors {
			c.sendPage(problem.Status, web.Problem(problem))
			return
		}
		c.refuse(problem)
	}
}

// admit refuses a caller who may not use a route, or who has asked too often.
func (s *Server) admit(c *call, a access) error {
	if a == operators {
		return nil
	}
	if err := s.identify(c); err != nil {
		return err
	}
	if c.caller == nil {
		c.caller = s.address(c.r)
		if err := c.spend(1); err != nil {
			return err
		}
		return s.admitStranger(c, a)
	}
	if a == admins {
		if err := c.spend(1); err != nil {
			return err
		}
		return errNotAdmin
	}
	// A quick bot's moves must leave it enough for its other requests.
	isRunningLow := c.limiter.Tokens() < float64(perToken.burst)/2
	if a == movers && isRunningLow && s.service.Games.IsDue(c.r.Context(), c.player, c.game()) {
		return nil
	}
	return c.spend(1)
}

// admitStranger lets in, or refuses, anyone without a player's token.
func (s *Server) admitStranger(c *call, a access) error {
	isAdmin := s.service.IsAdmin(c.token)
	if isAdmin {
		c.player = online.Admin
	}
	switch {
	case a == admins && !isAdmin:
		return errNoAdminToken
	case a == admins, a == visitors, a == public && (isAdmin || c.r.Header.Get("Authorization") == ""):
		return nil
	}
	withdrawn, err := s.service.WasWithdrawn(c.r.Context(), c.token)
	if err != nil {
		return err
	}
	if !withdrawn {
		return errNoToken
	}
	problem := wire.Refuse(wire.BadToken, "the admin has withdrawn this token: ask for a new one")
	problem.Withdrawn = true
	return problem
}

// address returns the caller that stands for a request's IP address.
func (s *Server) address(r *http.Request) *caller {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	if s.config.BehindProxy {
		// Only the last is the proxy's own word.
		claims := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
		if last := strings.TrimSpace(claims[len(claims)-1]); last != "" {
			host = last
		}
	}
	return s.callers.find("address "+host, perAddress)
}

// identify sets the call's token, and its caller if that token is a player's.
func (s *Server) identify(c *call) error {
	scheme, token, _ := strings.Cut(c.r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return nil
	}
	c.token = wire.Token(strings.TrimSpace(token))
	who, err := s.service.Identify(c.r.Context(), c.token)
	if err != nil {
		return err
	}
	if who != "" {
		c.player = who
		c.caller = s.callers.find(string(who), perToken)
	}
	return nil
}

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
	if cs.known[key] == nil {
		cs.known[key] = &caller{limiter: rate.NewLimiter(a.perSecond, a.burst), maxWaiters: a.waiters}
	}
	cs.known[key].lastSeen = now
	return cs.known[key]
}

// longestPoll is shorter than the time for which proxies let a request be silent.
const longestPoll = 25 * time.Second

// maxWaiters is the most long polls at once, from everybody.
const maxWaiters = 20_000

var errTooManyWaiters = wire.Refuse(wire.TooFast, "too many requests are waiting at once")

// poll counts a caller among the waiters while it runs await, which must return once
// stop ends.
func (s *Server) poll(c *call, await func(stop context.Context) error) error {
	everybody := s.waiters.Add(1)
	defer s.waiters.Add(-1)
	own := c.waiters.Add(1)
	defer c.waiters.Add(-1)
	if everybody > maxWaiters || own > c.maxWaiters {
		return errTooManyWaiters
	}
	stop, cancel := context.WithTimeout(s.alive, longestPoll)
	defer cancel()
	return await(stop)
}
