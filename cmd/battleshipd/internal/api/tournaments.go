package api

import (
	"net/http"

	"github.com/battleship/battleship/cmd/internal/wire"
)

func (c *call) tournament() wire.TournamentID {
	return wire.TournamentID(c.key("id"))
}

func (s *Server) tournaments(c *call) error {
	list, err := s.league.List(c.r.Context())
	return answer(c, http.StatusOK, list, err)
}

func (s *Server) standings(c *call) error {
	if c.after > 0 {
		err := s.poll(c, func(stop <-chan struct{}) error {
			return s.league.Await(c.r.Context(), c.tournament(), c.after, stop)
		})
		if err != nil {
			return err
		}
	}
	return s.showTournament(c, http.StatusOK, c.tournament())
}

func (s *Server) showTournament(c *call, status int, id wire.TournamentID) error {
	t, err := s.league.Standings(c.r.Context(), id)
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
	if err := s.league.Enter(c.r.Context(), c.tournament(), c.name, entry); err != nil {
		return err
	}
	return s.showTournament(c, http.StatusOK, c.tournament())
}

func (s *Server) fixtures(c *call) error {
	return s.poll(c, func(stop <-chan struct{}) error {
		fixtures, err := s.league.Fixtures(c.r.Context(), c.tournament(), c.name, c.after, stop)
		return answer(c, http.StatusOK, fixtures, err)
	})
}
