package api

import (
	"context"
	"net/http"
	"strconv"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
)

func (s *Server) create(c *call) error {
	request, err := decode[wire.NewGame](c, `{"rules":"classic","opponent":"easy"}`)
	if err != nil {
		return err
	}
	if err := c.spend(createCost); err != nil {
		return err
	}
	secret := ""
	if key := c.r.Header.Get("Idempotency-Key"); key != "" {
		secret = string(c.token) + " " + key
	}
	state, err := s.service.Games.Create(c.r.Context(), c.player, request, secret)
	return s.show(c, http.StatusCreated, state, err)
}

func (s *Server) list(c *call) (err error) {
	var games wire.Games
	query := c.r.URL.Query()
	switch query.Get("phase") {
	case "":
		games, err = s.service.Games.Unfinished(c.r.Context(), c.player)
	case string(player.Over):
		in := wire.TournamentID(cleanKey(query.Get("tournament")))
		games, err = s.service.Games.Finished(c.r.Context(), c.player, c.player, in, wire.Page(query.Get("page")))
	default:
		return wire.Refuse(wire.BadRequest, "phase must be over, or be left out")
	}
	for i, state := range games.Games {
		games.Games[i] = state.Skipping(c.skip)
	}
	return answer(c, http.StatusOK, games, err)
}

func (s *Server) join(c *call) error {
	state, err := s.service.Games.Join(c.r.Context(), c.player, wire.Invite(c.key("invite")))
	return s.show(c, http.StatusOK, state, err)
}

func (s *Server) state(c *call) error {
	answer := func(stop context.Context) error {
		state, err := s.service.Games.Await(c.r.Context(), c.player, c.game(), c.after, stop)
		return s.show(c, http.StatusOK, state, err)
	}
	if c.after == 0 {
		return answer(s.alive)
	}
	return s.poll(c, answer)
}

func (s *Server) place(c *call) error {
	request, err := decode[wire.Fleet](c, `{"auto":true}`)
	if err != nil {
		return err
	}
	state, err := s.service.Games.Place(c.r.Context(), c.player, c.game(), request)
	if err != nil {
		return err
	}
	return s.showMove(c, state)
}

func (s *Server) draft(c *call) error {
	request, err := decode[wire.Fleet](c, `{"ships":["A1-A5","-","-","-","-"]}`)
	if err != nil {
		return err
	}
	state, err := s.service.Games.Draft(c.r.Context(), c.player, c.game(), request)
	return s.show(c, http.StatusOK, state, err)
}

func (s *Server) say(c *call) error {
	request, err := decode[wire.Remark](c, `{"phrase":"gg"}`)
	if err != nil {
		return err
	}
	state, err := s.service.Games.Say(c.r.Context(), c.player, c.game(), request)
	return s.show(c, http.StatusOK, state, err)
}

func (s *Server) leave(c *call) error {
	state, err := s.service.Games.Leave(c.r.Context(), c.player, c.game())
	return s.show(c, http.StatusOK, state, err)
}

func (s *Server) fire(c *call) error {
	number, err := strconv.Atoi(c.r.PathValue("number"))
	if err != nil || number < 1 {
		return wire.Refuse(wire.BadRequest, `a move's number counts from 1: it is "move" in the state`)
	}
	move, err := decode[wire.Move](c, `{"squares":["B5"]}`)
	if err != nil {
		return err
	}
	state, err := s.service.Games.Fire(c.r.Context(), c.player, c.game(), number, move)
	if err != nil {
		return err
	}
	return s.showMove(c, state)
}

func (s *Server) resign(c *call) error {
	request, err := decodeOptional[wire.Resignation](c, `{"forfeit":"it crashed"}`)
	if err != nil {
		return err
	}
	state, err := s.service.Games.Resign(c.r.Context(), c.player, c.game(), request)
	return s.show(c, http.StatusOK, state, err)
}

func (s *Server) rematch(c *call) error {
	if err := c.spend(createCost); err != nil {
		return err
	}
	state, err := s.service.Games.Rematch(c.r.Context(), c.player, c.game())
	return s.show(c, http.StatusOK, state, err)
}

func (s *Server) record(c *call) error {
	finished, err := s.service.Games.Record(c.r.Context(), c.player, c.game())
	if err != nil {
		return err
	}
	return c.text(finished.Text())
}
