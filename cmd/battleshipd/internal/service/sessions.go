package service

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
)

// This file holds the accounts of those who come with an SSH key, and no token.

// MayUse reports whether a name is free, or is a key's.
func (s *Service) MayUse(ctx context.Context, name string, key wire.Fingerprint) (bool, error) {
	p, err := s.Find(ctx, name)
	if errors.As(err, new(*wire.Problem)) {
		_, err := readName(name)
		return err == nil, nil
	}
	return err == nil && p.Key == key, err
}

// Visit signs in the owner of a key, and signs them up if their name is new. Anyone with no key is
// signed up as a guest. The account's token works on this server, until end is called.
func (s *Service) Visit(
	ctx context.Context, request wire.SignUp, key wire.Fingerprint,
) (account wire.Account, end func(), err error) {
	if key == "" {
		request.Name = fmt.Sprintf("Guest %.6s", strings.ToLower(rand.Text()))
	}
	p, err := s.Find(ctx, request.Name)
	if errors.As(err, new(*wire.Problem)) || err == nil && (key == "" || p.Key != key) {
		request.Token = wire.Token(rand.Text()) // which nobody is told
		p, err = s.signUp(ctx, request, key)
	}
	if err != nil {
		return account, nil, err
	}
	account = wire.Account{Name: p.Name, Token: wire.Token(rand.Text())}
	s.sessions.players.Store(account.Token, p.ID)
	return account, func() { s.sessions.players.Delete(account.Token) }, nil
}

// sessions is the tokens of the visits that are going on.
type sessions struct {
	players sync.Map // from wire.Token to online.PlayerID
}

func (s *sessions) find(token wire.Token) online.PlayerID {
	found, _ := s.players.Load(token)
	who, _ := found.(online.PlayerID)
	return who
}
