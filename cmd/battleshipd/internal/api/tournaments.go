package api

import (
	"context"
	"net/http"
	"time"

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

func (s *Server) enter(c *call, entry wire.Entry) error {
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

func (s *Server) openTournament(c *call, request wire.NewTournament) error {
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

func (s *Server) deleteTournament(c *call) error {
	plan, err := s.service.Tournaments.Delete(c.r.Context(), c.tournament(), c.confirm)
	if err == nil && c.confirm {
		s.config.Log.Info("the admin deleted a tournament", "tournament", c.tournament(), "games", plan.Games)
	}
	return answer(c, http.StatusOK, plan, err)
}

func (s *Server) replayForfeits(c *call) error {
	plan, err := s.service.Tournaments.Replay(c.r.Context(), c.tournament(), c.confirm)
	if err == nil && c.confirm {
		s.config.Log.Info("the admin had forfeits replayed", "tournament", c.tournament(), "games", plan.Games)
	}
	return answer(c, http.StatusOK, plan, err)
}

func (s *Server) prune(c *call) error {
	before, err := time.Parse(time.RFC3339, c.r.URL.Query().Get("before"))
	if err != nil {
		return wire.Refuse(wire.BadRequest, "before must be a time such as 2026-03-14T00:00:00Z")
	}
	plan, err := s.service.Games.Prune(c.r.Context(), before, c.confirm)
	if err == nil && c.confirm {
		s.config.Log.Info("the admin pruned games", "before", before, "games", plan.Games)
	}
	return answer(c, http.StatusOK, plan, err)
}
