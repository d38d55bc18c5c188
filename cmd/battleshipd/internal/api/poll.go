package api

import (
	"context"
	"net/http"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
)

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

// showMove answers a fleet or a volley that has been taken. If the caller has asked to, and
// there is room, it first waits until the next is due.
func (s *Server) showMove(c *call, state wire.State) error {
	if !c.wait {
		return s.show(c, http.StatusOK, state, nil)
	}
	err := s.poll(c, func(stop context.Context) (err error) {
		state, err = s.service.Games.AwaitTurn(c.r.Context(), c.player, state, stop)
		return err
	})
	if err == errTooManyWaiters {
		err = nil
	}
	return s.show(c, http.StatusOK, state, err)
}
