package service

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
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

// NeedsJoinCode reports whether a new player must give one.
func (s *Service) NeedsJoinCode() bool {
	return s.config.JoinCode != ""
}

// IsAdmin reports whether a token is the admin's.
func (s *Service) IsAdmin(token wire.Token) bool {
	return token != "" && isSecret(string(token), string(s.config.AdminToken))
}

// isSecret takes as long whichever letter is wrong.
func isSecret(guess, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(guess), []byte(secret)) == 1
}

// SignUp makes an account.
func (s *Service) SignUp(request wire.SignUp) (wire.Account, error) {
	if s.NeedsJoinCode() && request.Code == "" {
		return wire.Account{}, wire.Refuse(wire.BadJoinCode, "this server needs its join code: ask whoever runs it")
	}
	if s.NeedsJoinCode() && !isSecret(strings.TrimSpace(request.Code), s.config.JoinCode) {
		return wire.Account{}, wire.Refuse(wire.BadJoinCode, "that is not this server's join code: ask whoever runs it")
	}
	name, err := readName(request.Name)
	if err != nil {
		return wire.Account{}, err
	}
	account := wire.Account{Name: name, Token: wire.Token(rand.Text())}
	err = s.config.Store.AddPlayer(account.Name, account.Token)
	if err == store.ErrConflict {
		return wire.Account{}, nameTaken(name)
	}
	return account, err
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

// ReplaceToken gives a player a new token, and shuts out the old.
func (s *Service) ReplaceToken(ctx context.Context, typedName string) (account wire.Account, err error) {
	errNoPlayer := wire.Refuse(wire.NotFound, fmt.Sprintf("there is no player called %.30q", typedName))
	name, err := readName(typedName)
	if err != nil {
		return account, errNoPlayer
	}
	account.Token = wire.Token(rand.Text())
	if account.Name, err = s.config.Store.Named(ctx, name); err == nil {
		err = s.config.Store.ReplaceToken(name, account.Token)
	}
	if err == store.ErrNotFound || err == store.ErrConflict {
		return account, errNoPlayer
	}
	return account, cmp.Or(err, s.forgetWithdrawn(context.WithoutCancel(ctx)))
}

// RemovePlayer forfeits a player's games. It frees their name last, so that a request which is
// cut short can be made again.
func (s *Service) RemovePlayer(ctx context.Context, typedName string) (player.Name, error) {
	account, err := s.ReplaceToken(ctx, typedName)
	if err != nil {
		return "", err
	}
	if err := s.Tournaments.Remove(ctx, account.Name); err != nil {
		return "", err
	}
	if err := s.Games.ResignAll(ctx, account.Name, "removed by the admin"); err != nil {
		return "", err
	}
	if err := s.config.Store.RemovePlayer(account.Name); err != nil && err != store.ErrConflict {
		return "", err
	}
	return account.Name, nil
}
