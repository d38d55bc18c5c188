package api

import (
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
	account, err := s.service.SignUp(request)
	return answer(c, http.StatusCreated, account, err)
}
