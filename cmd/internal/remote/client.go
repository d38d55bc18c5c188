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
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// Options says whose client it is.
type Options struct {
	Name     string // if empty, the one last used on this server
	JoinCode string
	Token    wire.Token // a new one from the admin, which is kept once it has worked
	Folder   string     // the data folder, where tokens are kept
	NoSave   bool

	// These are for a client inside the server.
	Transport http.RoundTripper
	Return    string
}

// Client is a online.Server. It signs up when it first has to.
type Client struct {
	address    Address
	options    Options
	tokenStore tokenStore
	token      wire.Token
	web        func() *http.Client
	// pendingKey is that of a request for a game which was never answered.
	pendingKey   string
	pendingToken wire.Token  // the same, for signing up
	invite       wire.Invite // which lets it sign up with no join code
	fetched      sync.Map    // has the game.ID of each record that this run has had
}

// New returns a client, without yet using the network.
func New(address Address, o Options) *Client {
	c := &Client{address: address, options: o, tokenStore: tokenStoreFor(o.Folder, address, o.NoSave)}
	c.options.Name = cmp.Or(strings.TrimSpace(o.Name), c.tokenStore.read(lastName))
	c.token = cmp.Or(o.Token, wire.Token(c.tokenStore.read(tokenOf(c.options.Name))))
	c.web = sync.OnceValue(func() *http.Client { return newWebClient(o.Transport) })
	return c
}

// HowToReturn implements online.Server.
func (c *Client) HowToReturn(flags string) []string {
	if c.options.Return != "" {
		return []string{c.options.Return}
	}
	name := prose.Plain(c.options.Name)
	if strings.ContainsAny(name, " '") {
		name = `"` + name + `"`
	}
	return []string{"To come back to it, run:",
		fmt.Sprintf("battleship resume --server %s --name %s%s", c.address, name, flags)}
}

// ErrNoName is the refusal of a client that has not been told whose it is.
var ErrNoName = errors.New("choose a name for others to see, with --name")

// SignUp takes a name. An invite, which may be empty, does in place of the join code.
func (c *Client) SignUp(ctx context.Context, name string, invite wire.Invite) error {
	c.options.Name = strings.TrimSpace(name)
	c.invite = invite
	defer func() { c.invite = "" }()
	c.token = cmp.Or(c.options.Token, wire.Token(c.tokenStore.read(tokenOf(c.options.Name))))
	if c.token != "" {
		return nil
	}
	return c.signUp(ctx)
}

// signUp keeps its token before it sends it. So whatever goes wrong, it can be done again.
func (c *Client) signUp(ctx context.Context) error {
	name := c.options.Name
	if name == "" {
		return ErrNoName
	}
	c.pendingToken = cmp.Or(wire.Token(c.tokenStore.read(pendingOf(name))), c.pendingToken, wire.Token(rand.Text()))
	if err := c.tokenStore.write(pendingOf(name), string(c.pendingToken)); err != nil {
		return fmt.Errorf("cannot keep a token: %w. To play without keeping one, use --no-save", err)
	}
	request := wire.SignUp{Name: name, Code: c.options.JoinCode, Invite: c.invite, Token: c.pendingToken}
	account, _, err := ask[wire.Account](ctx, c, http.MethodPost, "/v1/players", encode(request))
	if err != nil {
		return err
	}
	if c.token, err = ParseToken(string(account.Token)); err != nil {
		return errNonsense
	}
	if c.keepToken() == nil { // or else the next run signs up again
		c.tokenStore.remove(pendingOf(name))
	}
	c.pendingToken = ""
	return nil
}

func (c *Client) keepToken() error {
	c.tokenStore.write(lastName, c.options.Name)
	return c.tokenStore.write(tokenOf(c.options.Name), string(c.token))
}

// Advise adds to a refusal of signing up the flag that would mend it.
func Advise(err error) error {
	switch CodeOf(err) {
	case wire.BadName:
		return fmt.Errorf("%w. Start again with another --name", err)
	case wire.NameTaken:
		return fmt.Errorf("%w. Start again with another --name, or if it is yours, with a --token from the admin", err)
	case wire.BadJoinCode:
		return fmt.Errorf("%w. Start again with --join-code", err)
	}
	return err
}

// asPlayer makes a request that needs a token. A server that no longer knows ours may have
// a new database, so it signs up again.
func (c *Client) asPlayer(ctx context.Context, request func() error) error {
	isWithdrawn := false
	if c.token != "" {
		err := request()
		isWithdrawn = IsWithdrawn(err)
		if err == nil && c.options.Token != "" {
			return c.keepToken()
		}
		if err == nil {
			c.tokenStore.write(lastName, c.options.Name)
		}
		if CodeOf(err) != wire.BadToken {
			return err
		}
	}
	if c.options.Token != "" {
		return errors.New("the server does not know that --token: check that it was copied whole")
	}
	c.token = ""
	err := c.signUp(ctx)
	if isWithdrawn && CodeOf(err) == wire.BadJoinCode {
		return errors.New("the admin has withdrawn your token: start again with your new one, as --token")
	}
	if err != nil {
		return Advise(err)
	}
	return request()
}

// open posts a request that is answered with a game.
func (c *Client) open(ctx context.Context, path string, body []byte) (online.Seat, error) {
	s := &seat{client: c}
	if err := c.asPlayer(ctx, func() error { return s.update(ctx, http.MethodPost, path, body) }); err != nil {
		return nil, err
	}
	return s, nil
}

// Play begins a game.
func (c *Client) Play(
	ctx context.Context, set rules.Set, opponent player.Name, pace time.Duration,
) (online.Seat, error) {
	body := encode(wire.NewGame{Rules: set.String(), Opponent: wire.Opponent(opponent), Seconds: int(pace.Seconds())})
	c.pendingKey = cmp.Or(c.pendingKey, rand.Text())
	s, err := c.open(ctx, "/v1/games", body)
	if !errors.Is(err, online.ErrUnreachable) {
		c.pendingKey = ""
	}
	return s, err
}

// Join uses an invite.
func (c *Client) Join(ctx context.Context, invite wire.Invite) (online.Seat, error) {
	c.invite = invite
	defer func() { c.invite = "" }()
	return c.open(ctx, invitePath(invite), nil)
}

// Unfinished implements online.Server.
func (c *Client) Unfinished(ctx context.Context) (games []online.Seat, err error) {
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
	for _, state := range list.Games {
		s := &seat{client: c}
		if err := s.accept(state, 0, 0); err != nil {
			return nil, err
		}
		games = append(games, s)
	}
	return games, nil
}

func gamePath(id game.ID) string {
	return "/v1/games/" + url.PathEscape(string(id))
}

func invitePath(invite wire.Invite) string {
	return "/v1/invites/" + url.PathEscape(string(invite))
}

// MaxMissed is the most games that Missed goes back for.
const MaxMissed = 200

// Missed implements online.Server.
func (c *Client) Missed(ctx context.Context) (games []online.Seat, err error) {
	var ids []game.ID
	const brief = "/v1/games?phase=over&tournament=none&skip=9999&page="
	for page, isLast := wire.Page(""), c.token == ""; !isLast; {
		list, _, err := ask[wire.Games](ctx, c, http.MethodGet, brief+url.QueryEscape(string(page)), nil)
		if err != nil {
			return nil, err
		}
		page = list.Next
		for _, state := range list.Games {
			if _, fetched := c.fetched.Load(state.ID); fetched ||
				c.tokenStore.read(keptOf(c.options.Name, state.ID)) != "" {
				page = "" // the earlier pages were looked through when that one was
			} else {
				ids = append(ids, state.ID)
			}
		}
		isLast = page == "" || len(list.Games) == 0 || len(ids) >= MaxMissed
	}
	for _, id := range slices.Backward(ids) {
		s := &seat{client: c}
		if err := s.update(ctx, http.MethodGet, gamePath(id), nil); err != nil {
			return nil, err
		}
		games = append(games, s)
	}
	return games, nil
}
