package service

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// MayUse reports whether the owner of an SSH key may use a name: it is free, or is already theirs. A player's
// token does in place of their name.
func (s *Service) MayUse(ctx context.Context, name string, key wire.Fingerprint) (bool, error) {
	p, err := s.Find(ctx, name)
	if errors.As(err, new(*wire.Problem)) {
		_, nameErr := readName(name)
		owner, err := s.config.Store.Identify(ctx, wire.Token(name))
		return err == nil && (nameErr == nil || owner != ""), err
	}
	return err == nil && p.Key == key, err
}

// AdoptKey gives a key to the player whose token has come in place of a name, and returns their name. It
// returns anything else as it is. A name that is in use is never taken for a token, which anyone may make up.
func (s *Service) AdoptKey(ctx context.Context, nameOrToken string, key wire.Fingerprint) (string, error) {
	_, err := s.Find(ctx, nameOrToken)
	if isUnknown := errors.As(err, new(*wire.Problem)); !isUnknown {
		return nameOrToken, err
	}
	if key == "" {
		return nameOrToken, nil
	}
	owner, err := s.config.Store.Identify(ctx, wire.Token(nameOrToken))
	if err != nil || owner == "" {
		return nameOrToken, err
	}
	if err := s.config.Store.SetKey(owner, key); err != nil {
		return "", err
	}
	name, err := s.Games.NameOf(ctx, owner)
	return string(name), errors.Join(err, s.noticeRemovals(ctx))
}

// Visit is a player's time on the server over SSH. It keeps what a data folder would, and so is their
// online.Dailies.
type Visit struct {
	wire.Account           // whose token works on this server, until End is called
	Unseen       []game.ID // the games that have ended since the player last pressed a key

	service *Service
	player  online.PlayerID

	mu              sync.Mutex
	lastKey, stored time.Time
}

// Visit signs in the owner of an SSH key, and signs them up if their name is new. Anyone with no key is
// signed up as a guest.
func (s *Service) Visit(ctx context.Context, request wire.SignUp, key wire.Fingerprint) (*Visit, error) {
	if key == "" {
		request.Name = fmt.Sprintf("Guest %.6s", strings.ToLower(rand.Text()))
	}
	p, err := s.Find(ctx, request.Name)
	isUnknown := errors.As(err, new(*wire.Problem))
	isSomebodyElses := err == nil && (key == "" || p.Key != key) // which signUp will refuse
	if isUnknown || isSomebodyElses {
		request.Token = wire.Token(rand.Text()) // which nobody is told
		p, err = s.signUp(ctx, request, key)
	}
	if err != nil {
		return nil, err
	}
	v := &Visit{Account: wire.Account{Name: p.Name, Token: wire.Token(rand.Text())}, service: s, player: p.ID}
	if v.Unseen, err = s.config.Store.Unseen(ctx, p.ID); err != nil {
		return nil, err
	}
	s.visitors.Store(v.Token, p)
	return v, nil
}

// NoteKey notes that the player is there. Only a key shows that, since a connection that has dropped goes on
// taking what is sent to it.
func (v *Visit) NoteKey() {
	const storeEvery = 10 * time.Second
	v.mu.Lock()
	defer v.mu.Unlock()
	v.lastKey = v.service.config.Now()
	if v.lastKey.Sub(v.stored) > storeEvery {
		v.stored = v.lastKey
		go v.service.config.Store.NoteSeen(v.player, v.lastKey) // if that fails, some news is told twice
	}
}

// End signs the player out.
func (v *Visit) End() {
	v.service.visitors.Delete(v.Token)
	v.mu.Lock()
	defer v.mu.Unlock()
	v.service.config.Store.NoteSeen(v.player, v.lastKey)
}

// Load implements online.Dailies.
func (v *Visit) Load(ctx context.Context) ([]online.Daily, error) {
	return v.service.config.Store.Dailies(ctx, v.player)
}

// Save implements online.Dailies.
func (v *Visit) Save(d online.Daily) error {
	return v.service.config.Store.SaveDaily(v.player, d)
}
