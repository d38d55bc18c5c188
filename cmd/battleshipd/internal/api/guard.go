package api

import (
	"cmp"
	"errors"
	"net"
	"net/http"
	"strings"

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
func (s *Server) guard(rt route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		c := &call{w: w, r: r}
		err := s.admit(c, rt.access)
		if err == nil && rt.access != visitors { // a chat program may add anything to a page's link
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
		if !errors.As(err, &problem) && r.Context().Err() == nil && !s.service.IsFailing() {
			s.config.Log.Error("a request failed", "route", rt.pattern, "error", err)
		}
		if rt.access == visitors {
			c.sendPage(problem.Status, web.Problem(problem))
			return
		}
		c.refuse(problem)
	}
}

func (s *Server) admit(c *call, a access) error {
	if a == operators {
		return nil
	}
	if err := s.identify(c); err != nil {
		return err
	}
	if c.caller == nil {
		c.caller = s.address(c.r)
		return cmp.Or(c.spend(1), s.admitStranger(c, a))
	}
	if a == admins {
		return cmp.Or[error](c.spend(1), errNotAdmin)
	}
	// A quick bot's moves must leave it enough for its other requests.
	isRunningLow := c.limiter.Tokens() < float64(perToken.burst)/2
	if a == movers && isRunningLow && s.service.Games.IsDue(c.r.Context(), c.player, c.game()) {
		return nil
	}
	return c.spend(1)
}

// admitStranger is for anyone without a player's token.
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
	problem := *errNoToken
	var err error
	problem.Withdrawn, err = s.service.WasWithdrawn(c.r.Context(), c.token)
	if problem.Withdrawn {
		problem.Detail = "the admin has withdrawn this token: ask for a new one"
	}
	return cmp.Or[error](err, &problem)
}

func (s *Server) address(r *http.Request) *caller {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	if s.config.BehindProxy {
		// Only the last is the proxy's own word.
		claims := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
		host = cmp.Or(strings.TrimSpace(claims[len(claims)-1]), host)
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
	var err error
	if c.player, err = s.service.Identify(c.r.Context(), c.token); c.player != "" {
		c.caller = s.callers.find(string(c.player), perToken)
	}
	return err
}
