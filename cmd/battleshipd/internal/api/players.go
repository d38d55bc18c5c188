package api

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules/notation"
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
	code := s.config.JoinCode
	if code != "" && request.Code == "" {
		return wire.Refuse(wire.BadJoinCode, "this server needs its join code: ask whoever runs it")
	}
	if code != "" && subtle.ConstantTimeCompare([]byte(strings.TrimSpace(request.Code)), []byte(code)) == 0 {
		return wire.Refuse(wire.BadJoinCode, "that is not this server's join code: ask whoever runs it")
	}
	name, err := readName(request.Name)
	if err != nil {
		return err
	}
	account := wire.Account{Name: name, Token: wire.Token(rand.Text())}
	err = s.config.Store.AddPlayer(account.Name, account.Token)
	if err == store.ErrConflict {
		return nameTaken(name)
	}
	return answer(c, http.StatusCreated, account, err)
}

var goodName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _.'’-]{0,19}$`)

func readName(text string) (player.Name, error) {
	name := player.Name(norm.NFC.String(strings.Join(strings.Fields(text), " ")))
	if !goodName.MatchString(string(name)) {
		return "", wire.Refuse(wire.BadName, "a name is 1 to 20 letters, digits, spaces and _ . ' - "+
			"and begins with a letter or a digit")
	}
	if slices.Contains(ai.Levels(), ai.Level(notation.Fold(string(name)))) {
		return "", nameTaken(name)
	}
	return name, nil
}

func nameTaken(name player.Name) error {
	return wire.Refuse(wire.NameTaken, fmt.Sprintf("the name %s is taken on this server", name))
}
