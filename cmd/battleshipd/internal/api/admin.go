package api

import (
	"net/http"

	"github.com/battleship/battleship/cmd/internal/wire"
)

func (s *Server) openTournament(c *call) error {
	request, err := decode[wire.NewTournament](c, `{"name":"Spring cup","rules":"classic","games":10}`)
	if err != nil {
		return err
	}
	id, err := s.service.Tournaments.Open(c.r.Context(), request, c.r.Header.Get("Idempotency-Key"))
	if err != nil {
		return err
	}
	s.config.Log.Info("the admin opened a tournament", "tournament", id)
	return s.showTournament(c, http.StatusCreated, id)
}

func (s *Server) startTournament(c *call) error {
	if err := s.service.Tournaments.Start(c.r.Context(), c.tournament()); err != nil {
		return err
	}
	s.config.Log.Info("the admin started a tournament", "tournament", c.tournament())
	return s.showTournament(c, http.StatusOK, c.tournament())
}

func (s *Server) cancelTournament(c *call) error {
	if err := s.service.Tournaments.Cancel(c.r.Context(), c.tournament()); err != nil {
		return err
	}
	s.config.Log.Info("the admin cancelled a tournament", "tournament", c.tournament())
	return s.showTournament(c, http.StatusOK, c.tournament())
}

func (s *Server) newToken(c *call) error {
	account, err := s.service.ReplaceToken(c.r.Context(), c.r.PathValue("name"))
	if err == nil {
		s.config.Log.Info("the admin gave a new token", "player", account.Name)
	}
	return answer(c, http.StatusOK, account, err)
}

func (s *Server) removePlayer(c *call) error {
	name, err := s.service.RemovePlayer(c.r.Context(), c.r.PathValue("name"))
	if err == nil {
		s.config.Log.Info("the admin removed a player", "player", name)
	}
	return answer(c, http.StatusOK, wire.Account{Name: name}, err)
}
