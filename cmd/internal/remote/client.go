// Package remote is the game's client of a server. It treats all that a server sends as
// untrusted, and gives a token to no server but the one that it came from.
package remote

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// Options says whose client it is.
type Options struct {
	Name      string // if empty, the one last used on this server, or else LoginName
	LoginName string
	JoinCode  string
	Token     wire.Token // a new one from the admin, which is kept once it has worked
	Folder    string     // the data folder, where tokens are kept
	NoSave    bool
}

// Client is a player.Server. It signs up when it first has to.
type Client struct {
	address    Address
	options    Options
	tokenStore tokenStore
	token      wire.Token
	web        func() *http.Client
	// pendingKey is that of a request for a game which was never answered.
	pendingKey string
}

// New returns a client, without yet using the network.
func New(address Address, o Options) *Client {
	c := &Client{address: address, options: o, tokenStore: tokenStoreFor(o.Folder, address, o.NoSave)}
	c.options.Name = cmp.Or(strings.TrimSpace(o.Name), c.tokenStore.read(lastName), o.LoginName)
	c.token = cmp.Or(o.Token, wire.Token(c.tokenStore.read(tokenOf(c.options.Name))))
	c.web = sync.OnceValue(newWebClient)
	return c
}

// Flags returns the flags that make this client again.
func (c *Client) Flags() string {
	name := prose.Plain(c.options.Name)
	if strings.ContainsAny(name, " '") {
		name = `"` + name + `"`
	}
	return fmt.Sprintf("--server %s --name %s", c.address, name)
}

func (c *Client) signUp(ctx context.Context) error {
	if c.options.Name == "" {
		return errors.New("choose a name to play under, with --name")
	}
	// A token that could not be kept would lose the name for good.
	if err := c.tokenStore.write(lastName, c.options.Name); err != nil {
		return fmt.Errorf("cannot keep a token: %w. To play without keeping one, use --no-save", err)
	}
	request := wire.SignUp{Name: c.options.Name, Code: c.options.JoinCode}
	account, _, err := ask[wire.Account](ctx, c, http.MethodPost, "/v1/players", encode(request))
	switch CodeOf(err) {
	case wire.BadName:
		return fmt.Errorf("%w. Start again with another --name", err)
	case wire.NameTaken:
		return fmt.Errorf("%w. Start again with another --name, or if it is yours, with a --token from the admin", err)
	case wire.BadJoinCode:
		return fmt.Errorf("%w. Start again with --join-code", err)
	}
	if err != nil {
		return err
	}
	if c.token, err = ParseToken(string(account.Token)); err != nil {
		return errNonsense
	}
	return c.tokenStore.write(tokenOf(c.options.Name), string(c.token))
}

// asPlayer makes a request that needs a token. A server that no longer knows ours may have
// a new database, so it signs up again.
func (c *Client) asPlayer(ctx context.Context, request func() error) error {
	if c.token != "" {
		err := request()
		if err == nil {
			c.tokenStore.write(lastName, c.options.Name)
			return c.tokenStore.write(tokenOf(c.options.Name), string(c.token))
		}
		if CodeOf(err) != wire.BadToken {
			return err
		}
	}
	if c.options.Token != "" {
		return errors.New("the server does not know that --token: check that it was copied whole")
	}
	c.token = ""
	if err := c.signUp(ctx); err != nil {
		return err
	}
	return request()
}

// open posts a request that is answered with a game.
func (c *Client) open(ctx context.Context, path string, body []byte) (player.Remote, error) {
	s := &seat{client: c}
	if err := c.asPlayer(ctx, func() error { return s.update(ctx, http.MethodPost, path, body) }); err != nil {
		return nil, err
	}
	c.tokenStore.write(gameOf(c.options.Name), string(s.id())) // it is only a reminder
	return s, nil
}

// Play begins a game.
func (c *Client) Play(ctx context.Context, set rules.Set, opponent player.Name) (player.Remote, error) {
	body := encode(wire.NewGame{Rules: set.String(), Opponent: wire.Opponent(opponent)})
	c.pendingKey = cmp.Or(c.pendingKey, rand.Text())
	s, err := c.open(ctx, "/v1/games", body)
	if !errors.Is(err, player.ErrUnreachable) {
		c.pendingKey = ""
	}
	return s, err
}

// Join uses an invite.
func (c *Client) Join(ctx context.Context, invite wire.Invite) (player.Remote, error) {
	return c.open(ctx, "/v1/invites/"+url.PathEscape(string(invite)), nil)
}

// Unfinished also lists the last game played here if it has ended since, so that its
// result is seen and kept.
func (c *Client) Unfinished(ctx context.Context) (games []player.Remote, err error) {
	if c.token == "" {
		return nil, nil
	}
	var list wire.Games
	err = c.asPlayer(ctx, func() (err error) {
		list, _, err = ask[wire.Games](ctx, c, http.MethodGet, "/v1/games", nil)
		return err
	})
	if err != nil {
		return nil, err
	}
	// Those of a tournament are a bot's to play.
	list.Games = slices.DeleteFunc(list.Games, func(s wire.State) bool { return s.Tournament != "" })
	last := game.ID(c.tokenStore.read(gameOf(c.options.Name)))
	if last != "" && !slices.ContainsFunc(list.Games, func(s wire.State) bool { return s.ID == last }) {
		if ended, _, err := ask[wire.State](ctx, c, http.MethodGet, gamePath(last), nil); err == nil {
			list.Games = slices.Insert(list.Games, 0, ended)
		}
	}
	for _, state := range list.Games {
		s := &seat{client: c}
		if err := s.accept(state, 0); err != nil {
			return nil, err
		}
		games = append(games, s)
	}
	return games, nil
}

func gamePath(id game.ID) string {
	return "/v1/games/" + url.PathEscape(string(id))
}
