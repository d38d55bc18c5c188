package api

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"rsc.io/qr"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
)

func (s *Server) signUp(c *call, request wire.SignUp) error {
	// By address even with a token, or each new player would bring a new allowance.
	if err := s.address(c.r).spend(signUpCost); err != nil {
		return err
	}
	request.Invite = wire.Invite(cleanKey(string(request.Invite)))
	account, err := s.service.SignUp(c.r.Context(), request)
	return answer(c, http.StatusCreated, account, err)
}

func (s *Server) account(c *call) error {
	name, err := s.service.Games.NameOf(c.r.Context(), c.player)
	return answer(c, http.StatusOK, wire.Account{Name: name}, err)
}

func (s *Server) rename(c *call, request wire.NewName) error {
	if err := s.address(c.r).spend(signUpCost); err != nil {
		return err
	}
	name, err := s.service.Rename(c.r.Context(), c.player, request.Name)
	return answer(c, http.StatusOK, wire.Account{Name: name}, err)
}

func (s *Server) create(c *call, request wire.NewGame) error {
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

func (s *Server) list(c *call) error {
	var list wire.Games
	query := c.r.URL.Query()
	isBrief, err := readSwitch(query, "brief")
	if err != nil {
		return err
	}
	switch query.Get("phase") {
	case "":
		list, err = s.service.Games.Unfinished(c.r.Context(), c.player)
	case string(player.Over):
		in := wire.TournamentID(cleanKey(query.Get("tournament")))
		page, size := wire.Page(query.Get("page")), games.PageSize
		if isBrief {
			size = games.BriefPageSize
		}
		list, err = s.service.Tournaments.Finished(c.r.Context(), c.player, c.player, in, page, size)
	default:
		return wire.Refuse(wire.BadRequest, "phase must be over, or be left out")
	}
	if err != nil {
		return err
	}
	for i, state := range list.Games {
		if isBrief {
			state = state.Brief()
		}
		list.Games[i] = state.Skipping(c.skip)
	}
	return answer(c, http.StatusOK, list, nil)
}

func (s *Server) join(c *call) error {
	state, err := s.service.Games.Join(c.r.Context(), c.player, wire.Invite(c.key("invite")))
	return s.show(c, http.StatusOK, state, err)
}

func (s *Server) state(c *call) error {
	await := func(stop context.Context) error {
		state, err := s.service.Games.Await(c.r.Context(), c.player, c.game(), c.after, stop)
		return s.show(c, http.StatusOK, state, err)
	}
	if c.after == 0 {
		return await(s.alive)
	}
	return s.poll(c, await)
}

func (s *Server) place(c *call, request wire.Fleet) error {
	state, err := s.service.Games.Place(c.r.Context(), c.player, c.game(), request)
	return s.showMove(c, state, err)
}

func (s *Server) draft(c *call, request wire.Fleet) error {
	state, err := s.service.Games.Draft(c.r.Context(), c.player, c.game(), request)
	return s.show(c, http.StatusOK, state, err)
}

func (s *Server) say(c *call, request wire.Remark) error {
	state, err := s.service.Games.Say(c.r.Context(), c.player, c.game(), request)
	return s.show(c, http.StatusOK, state, err)
}

func (s *Server) leave(c *call) error {
	state, err := s.service.Games.Leave(c.r.Context(), c.player, c.game())
	return s.show(c, http.StatusOK, state, err)
}

func (s *Server) fire(c *call, move wire.Move) error {
	number, err := strconv.Atoi(c.r.PathValue("number"))
	if err != nil || number < 1 {
		return wire.Refuse(wire.BadRequest, `a move's number counts from 1: it is "move" in the state`)
	}
	state, err := s.service.Games.Fire(c.r.Context(), c.player, c.game(), number, move)
	return s.showMove(c, state, err)
}

// showMove is show, for a fleet or a volley. If the caller has asked to, and there is room, it first waits until
// the next is due.
func (s *Server) showMove(c *call, state wire.State, err error) error {
	if err != nil || !c.wait {
		return s.show(c, http.StatusOK, state, err)
	}
	err = s.poll(c, func(stop context.Context) (err error) {
		state, err = s.service.Games.AwaitTurn(c.r.Context(), c.player, state, stop)
		return err
	})
	if err == errTooManyWaiters {
		err = nil
	}
	return s.show(c, http.StatusOK, state, err)
}

func (s *Server) resign(c *call, request wire.Resignation) error {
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

func (s *Server) invitation(c *call) error {
	i, err := s.readInvitation(c)
	return answer(c, http.StatusOK, i, err)
}

// readInvitation adds the ways to use an invite to what the service knows of it.
func (s *Server) readInvitation(c *call) (wire.Invitation, error) {
	invite := wire.Invite(c.key("invite"))
	i, err := s.service.Games.Invitation(c.r.Context(), invite)
	if err != nil {
		return i, err
	}
	site := s.site(c.r)
	i.Link = fmt.Sprint(site.Origin, "/join/", invite)
	if site.SSH != "" {
		i.SSH = fmt.Sprint(site.SSH, " join ", invite)
	}
	code, err := qr.Encode(i.Link, qr.L)
	if err != nil {
		return i, wire.Refuse(wire.BadRequest, "the server's name is too long")
	}
	for y := range code.Size {
		row := make([]byte, code.Size)
		for x := range row {
			row[x] = '0'
			if code.Black(x, y) {
				row[x] = '1'
			}
		}
		i.QR = append(i.QR, string(row))
	}
	return i, nil
}

// SSHCommand returns the command that reaches the server at an origin, or "" if it does not serve SSH.
func (c Config) SSHCommand(origin string) string {
	u, err := url.Parse(origin)
	if err != nil || c.SSHPort == 0 {
		return ""
	}
	return fmt.Sprintf("ssh -t -p %d NAME@%s", c.SSHPort, u.Hostname())
}
