package api

import (
	"context"
	"net/http"

	"github.com/battleship/battleship/cmd/internal/wire"
)

func (c *call) tournament() wire.TournamentID {
	return wire.TournamentID(c.key("id"))
}

func (s *Server) tournaments(c *call) error {
	list, err := s.service.Tournaments.List(c.r.Context())
	return answer(c, http.StatusOK, list, err)
}

func (s *Server) standings(c *call) error {
	if c.after > 0 {
		err := s.poll(c, func(stop context.Context) error {
			return s.service.Tournaments.Await(c.r.Context(), c.tournament(), c.after, stop.Done())
		})
		if err != nil {
			return err
		}
	}
	return s.showTournament(c, http.StatusOK, c.tournament())
}

func (s *Server) showTournament(c *call, status int, id wire.TournamentID) error {
	t, err := s.service.Tournaments.Standings(c.r.Context(), c.player, id)
	return answer(c, status, t, err)
}

func (s *Server) enter(c *call) error {
	entry, err := decodeOptional[wire.Entry](c, `{"at_once":4}`)
	if err != nil {
		return err
	}
	if err := c.spend(createCost); err != nil {
		return err
	}
	if err := s.service.Tournaments.Enter(c.r.Context(), c.tournament(), c.player, entry); err != nil {
		return err
	}
	return s.showTournament(c, http.StatusOK, c.tournament())
}

func (s *Server) fixtures(c *call) error {
	return s.poll(c, func(stop context.Context) error {
		fixtures, err := s.service.Tournaments.Fixtures(c.r.Context(), c.tournament(), c.player, c.after, stop)
		return answer(c, http.StatusOK, fixtures, err)
	})
}
