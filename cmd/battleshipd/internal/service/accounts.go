package service

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/online"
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

// minToken is the fewest characters in a token that a client makes up.
const minToken = 20

var goodToken = regexp.MustCompile(fmt.Sprintf(`^[!-~]{%d,200}$`, minToken))

// SignUp makes an account. A request that brings its own token can be repeated.
func (s *Service) SignUp(ctx context.Context, request wire.SignUp) (wire.Account, error) {
	if request.Token != "" && !goodToken.MatchString(string(request.Token)) {
		detail := fmt.Sprintf("a token is %d to 200 random ASCII characters, with no spaces", minToken)
		return wire.Account{}, wire.Refuse(wire.BadRequest, detail)
	}
	request.Token = cmp.Or(request.Token, wire.Token(rand.Text()))
	p, err := s.signUp(ctx, request, "")
	return wire.Account{Name: p.Name, Token: request.Token}, err
}

func (s *Service) signUp(ctx context.Context, request wire.SignUp, key wire.Fingerprint) (p store.Player, err error) {
	if p, isRepeat, err := s.signedUpWith(ctx, request); isRepeat || err != nil {
		return p, err
	}
	if err := s.checkWayIn(ctx, request); err != nil {
		return p, err
	}
	// No name begins with #, and an earlier player's id is a name.
	p = store.Player{ID: online.PlayerID("#" + games.KeyOf(rand.Text())), Key: key}
	if p.Name, err = readName(request.Name); err != nil {
		return p, err
	}
	if err = s.config.Store.AddPlayer(p, request.Token); err == store.ErrConflict {
		return p, nameTaken(p.Name)
	}
	if err != nil || request.Invite == "" {
		return p, err
	}
	// The invite is used at once, so that it lets in only one.
	ctx = context.WithoutCancel(ctx)
	if _, err = s.Games.Join(ctx, p.ID, request.Invite); errors.As(err, new(*wire.Problem)) {
		s.config.Store.RemovePlayer(p.ID)
	}
	return p, err
}

func (s *Service) signedUpWith(ctx context.Context, request wire.SignUp) (p store.Player, found bool, err error) {
	owner, err := s.config.Store.Identify(ctx, request.Token)
	name, nameErr := readName(request.Name)
	if owner == "" || nameErr != nil {
		return p, false, err
	}
	p, err = s.config.Store.Named(ctx, name)
	if err == store.ErrNotFound || err == nil && p.ID != owner {
		return p, false, wire.Refuse(wire.BadRequest, "that token is in use under another name")
	}
	return p, true, err
}

func (s *Service) checkWayIn(ctx context.Context, request wire.SignUp) error {
	switch {
	case request.Invite != "":
		invitation, err := s.Games.Invitation(ctx, request.Invite)
		if err == nil && !invitation.Open {
			return games.ErrTaken
		}
		return err
	case !s.NeedsJoinCode():
		return nil
	case request.Code == "":
		return wire.Refuse(wire.BadJoinCode, "this server needs its join code: ask whoever runs it")
	case !isSecret(strings.TrimSpace(request.Code), s.config.JoinCode):
		return wire.Refuse(wire.BadJoinCode, "that is not this server's join code: ask whoever runs it")
	}
	return nil
}

// Identify returns whose a token is, or "" if it is nobody's.
func (s *Service) Identify(ctx context.Context, token wire.Token) (online.PlayerID, error) {
	who := s.sessions.find(token)
	if who == "" {
		return s.config.Store.Identify(ctx, token)
	}
	if name, err := s.config.Store.NameOf(ctx, who); name == "" {
		return "", err
	}
	return who, nil
}

// WasWithdrawn reports whether the admin has shut a token out.
func (s *Service) WasWithdrawn(ctx context.Context, token wire.Token) (bool, error) {
	return s.config.Store.WasWithdrawn(ctx, token)
}

// Find returns the player with a name. It need not be one that could be taken today.
func (s *Service) Find(ctx context.Context, typedName string) (store.Player, error) {
	name := player.Name(strings.Join(strings.Fields(typedName), " "))
	p, err := store.Player{}, store.ErrNotFound
	if utf8.ValidString(typedName) && !strings.Contains(typedName, "\x00") { // which PostgreSQL refuses
		p, err = s.config.Store.Named(ctx, name)
	}
	if err == store.ErrNotFound {
		return p, wire.Refuse(wire.NotFound, fmt.Sprintf("there is no player called %.30q", typedName))
	}
	return p, err
}

// IDOf is Find, for a name that may also be a level's, or empty.
func (s *Service) IDOf(ctx context.Context, name string) (online.PlayerID, error) {
	if name == "" || slices.Contains(ai.Levels(), ai.Level(name)) {
		return online.PlayerID(name), nil
	}
	p, err := s.Find(ctx, name)
	return p.ID, err
}

// ReplaceToken gives a player a new token, and shuts out the old.
func (s *Service) ReplaceToken(ctx context.Context, typedName string) (wire.Account, error) {
	p, err := s.Find(ctx, typedName)
	if err != nil {
		return wire.Account{}, err
	}
	token, err := s.replaceToken(ctx, p.ID)
	return wire.Account{Name: p.Name, Token: token}, err
}

func (s *Service) replaceToken(ctx context.Context, who online.PlayerID) (wire.Token, error) {
	token := wire.Token(rand.Text())
	err := s.config.Store.ReplaceToken(who, token)
	return token, cmp.Or(err, s.noticeRemovals(context.WithoutCancel(ctx)))
}

// RemovePlayer forfeits a player's games. It frees their name last, so that a request which is
// cut short can be made again.
func (s *Service) RemovePlayer(ctx context.Context, typedName string) (player.Name, error) {
	p, err := s.Find(ctx, typedName)
	if err != nil {
		return "", err
	}
	if _, err := s.replaceToken(ctx, p.ID); err != nil {
		return "", err
	}
	if err := s.Tournaments.Remove(ctx, p.ID); err != nil {
		return "", err
	}
	if err := s.Games.ResignAll(ctx, p.ID, wire.RemovedByAdmin); err != nil {
		return "", err
	}
	if err := s.config.Store.RemovePlayer(p.ID); err != nil && err != store.ErrConflict {
		return "", err
	}
	return p.Name, s.noticeRemovals(context.WithoutCancel(ctx))
}
