package api

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
)

func (s *Server) openTournament(c *call) error {
	request, err := decode[wire.NewTournament](c, `{"name":"Spring cup","rules":"classic","games":10}`)
	if err != nil {
		return err
	}
	id, err := s.league.Open(c.r.Context(), request, c.r.Header.Get("Idempotency-Key"))
	if err != nil {
		return err
	}
	s.config.Log.Info("the admin opened a tournament", "tournament", id)
	return s.showTournament(c, http.StatusCreated, id)
}

func (s *Server) startTournament(c *call) error {
	if err := s.league.Start(c.r.Context(), c.tournament()); err != nil {
		return err
	}
	s.config.Log.Info("the admin started a tournament", "tournament", c.tournament())
	return s.showTournament(c, http.StatusOK, c.tournament())
}

func (s *Server) cancelTournament(c *call) error {
	if err := s.league.Cancel(c.r.Context(), c.tournament()); err != nil {
		return err
	}
	s.config.Log.Info("the admin cancelled a tournament", "tournament", c.tournament())
	return s.showTournament(c, http.StatusOK, c.tournament())
}

func (s *Server) newToken(c *call) error {
	account, err := s.replaceToken(c)
	if err == nil {
		s.config.Log.Info("the admin gave a new token", "player", account.Name)
	}
	return answer(c, http.StatusOK, account, err)
}

// replaceToken shuts out the old token of the player in the path.
func (s *Server) replaceToken(c *call) (account wire.Account, err error) {
	typed := c.r.PathValue("name")
	errNoPlayer := wire.Refuse(wire.NotFound, fmt.Sprintf("there is no player called %.30q", typed))
	name, err := readName(typed)
	if err != nil {
		return account, errNoPlayer
	}
	account.Token = wire.Token(rand.Text())
	if account.Name, err = s.config.Store.Named(c.r.Context(), name); err == nil {
		err = s.config.Store.ReplaceToken(name, account.Token)
	}
	if err == store.ErrNotFound || err == store.ErrConflict {
		return account, errNoPlayer
	}
	return account, cmp.Or(err, s.noteWithdrawn())
}

// removePlayer frees the name last, so that a request which is cut short can be made again.
func (s *Server) removePlayer(c *call) error {
	account, err := s.replaceToken(c)
	if err != nil {
		return err
	}
	if err := s.league.Remove(c.r.Context(), account.Name); err != nil {
		return err
	}
	if err := s.hall.ResignAll(c.r.Context(), account.Name, "removed by the admin"); err != nil {
		return err
	}
	if err := s.config.Store.RemovePlayer(account.Name); err != nil && err != store.ErrConflict {
		return err
	}
	s.config.Log.Info("the admin removed a player", "player", account.Name)
	return answer(c, http.StatusOK, wire.Account{Name: account.Name}, nil)
}

// noteWithdrawn learns whether any token that this server remembers may have been withdrawn.
func (s *Server) noteWithdrawn() error {
	count, err := s.config.Store.Withdrawn(s.alive)
	s.callers.noteWithdrawn(count)
	return err
}
