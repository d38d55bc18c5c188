package api

import (
	"cmp"
	"net/http"

	"github.com/battleship/battleship/cmd/internal/wire"
)

func (s *Server) signUp(c *call) error {
	request, err := decode[wire.SignUp](c, `{"name":"red"}`)
	if err != nil {
		return err
	}
	// By address even with a token, or each new player would bring a new allowance.
	if err := s.address(c.r).spend(signUpCost); err != nil {
		return err
	}
	if request.Invite != "" {
		request.Invite = wire.Invite(cmp.Or(cleanKey(string(request.Invite)), "none"))
	}
	account, err := s.service.SignUp(c.r.Context(), request)
	return answer(c, http.StatusCreated, account, err)
}
