package service

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/secure/precis"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// NeedsJoinCode reports whether a new player must give the server's join code.
func (s *Service) NeedsJoinCode() bool {
	return s.config.JoinCode != ""
}

// IsAdmin reports whether a token is the admin's.
func (s *Service) IsAdmin(token wire.Token) bool {
	return token != "" && isSecret(string(token), string(s.config.AdminToken))
}

// isSecret compares a guess with a secret. It takes as long whichever letter is wrong, so its
// speed gives nothing away.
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
	if request.Token == "" {
		request.Token = wire.Token(rand.Text())
	}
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
	p = store.Player{ID: online.PlayerID("#" + games.NewKey()), Key: key}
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

// signedUpWith finds the player that the same request has already made, if there is one.
func (s *Service) signedUpWith(ctx context.Context, request wire.SignUp) (p store.Player, found bool, err error) {
	owner, err := s.config.Store.Identify(ctx, request.Token)
	if err != nil || owner == "" {
		return p, false, err
	}
	name, err := readName(request.Name)
	if err != nil {
		return p, false, nil // signUp refuses the name, once it has checked the join code
	}
	p, err = s.config.Store.Named(ctx, name)
	if err == store.ErrNotFound || err == nil && p.ID != owner {
		return p, false, wire.Refuse(wire.BadRequest, "that token is in use under another name")
	}
	return p, true, err
}

// checkWayIn refuses a request that has neither an open invite nor the join code, if one is needed.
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

// Rename gives a player another name, in their past games too, and frees the old one.
func (s *Service) Rename(ctx context.Context, who online.PlayerID, typedName string) (player.Name, error) {
	name, err := readName(typedName)
	if err != nil {
		return "", err
	}
	if err = s.config.Store.Rename(who, name); err == store.ErrConflict {
		return "", nameTaken(name)
	}
	if err != nil {
		return "", err
	}
	return name, s.noticeRemovals(context.WithoutCancel(ctx))
}

// Identify returns whose a token is, or "" if it is nobody's.
func (s *Service) Identify(ctx context.Context, token wire.Token) (online.PlayerID, error) {
	visitor, isVisitor := s.visitors.Load(token)
	if !isVisitor {
		return s.config.Store.Identify(ctx, token)
	}
	signedIn := visitor.(store.Player)
	p, err := s.config.Store.Player(ctx, signedIn.ID)
	if err != nil || p.Key != signedIn.Key { // the admin has shut their key out
		return "", err
	}
	return p.ID, nil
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
		return p, wire.Refuse(wire.NotFound, "there is no player called "+prose.QuoteLong(typedName))
	}
	return p, err
}

// IDOf returns the id of the player or the level that has a name. An empty name has an empty id.
func (s *Service) IDOf(ctx context.Context, name string) (online.PlayerID, error) {
	if name == "" || slices.Contains(ai.Levels(), ai.Level(name)) {
		return online.PlayerID(name), nil
	}
	p, err := s.Find(ctx, name)
	return p.ID, err
}

// ReplaceToken gives a player a new token, and shuts out the old one and any SSH key.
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
	if err := s.config.Store.ReplaceToken(who, token); err != nil {
		return "", err
	}
	return token, s.noticeRemovals(context.WithoutCancel(ctx))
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

var goodName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _.'’・·-]{0,19}$`)

// readName refuses a name that could not be seen, or could pass for somebody else's.
func readName(text string) (player.Name, error) {
	name, err := precis.Nickname.String(strings.Join(strings.Fields(text), " "))
	// Some scripts need these joiners to be typed, but two names must not differ only by one.
	name = strings.NewReplacer("\u200c", "", "\u200d", "").Replace(name)
	switch {
	case err != nil || !goodName.MatchString(name):
		return "", wire.Refuse(wire.BadName, "a name is 1 to 20 letters, digits, spaces and _ . ' - "+
			"and begins with a letter or a digit. Nothing in it may be invisible")
	case mixesLookAlikes(name):
		return "", wire.Refuse(wire.BadName, "a name may not mix alphabets that look alike, such as Latin and Cyrillic")
	case slices.Contains(ai.Levels(), ai.Level(notation.Fold(name))):
		return "", nameTaken(player.Name(name))
	}
	return player.Name(name), nil
}

func mixesLookAlikes(name string) bool {
	scripts := 0
	for _, script := range []*unicode.RangeTable{
		unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Armenian,
		unicode.Cherokee, unicode.Coptic, unicode.Lisu,
	} {
		if strings.ContainsFunc(name, func(r rune) bool { return unicode.Is(script, r) }) {
			scripts++
		}
	}
	return scripts > 1
}

func nameTaken(name player.Name) error {
	return wire.Refuse(wire.NameTaken, fmt.Sprintf("the name %s is taken on this server", name))
}
