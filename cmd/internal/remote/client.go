// Package remote is the game's client of a server. It treats all that a server sends as
// untrusted, and gives a token to no server but the one that it came from.
package remote

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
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
	Return    string // how to come back to a game, in place of the usual command
}

// Client is an online.Server that is reached over HTTP. It signs up when it first has to.
type Client struct {
	address    Address
	options    Options
	tokenStore tokenStore
	tokenLock  sync.Mutex // is held to change the token, and to read it for a request from any goroutine
	token      wire.Token
	web        *http.Client
	ahead      atomic.Int64 // the nanoseconds by which our clock is ahead of the server's

	// A request that was never answered is sent again with the same key or token, so it takes effect once.
	pendingKey   string     // of a request for a game
	pendingToken wire.Token // of a request to sign up

	fetched sync.Map // has the game.ID of each record that this run has had
}

// New returns a client, without yet using the network.
func New(address Address, o Options) *Client {
	c := &Client{address: address, options: o, tokenStore: tokenStoreFor(o.Folder, address, o.NoSave)}
	c.web = newWebClient(o.Transport)
	c.setName(cmp.Or(strings.TrimSpace(o.Name), c.tokenStore.read(lastName)))
	return c
}

// setName also finds the name's token: the one in the options, or else any that was kept.
func (c *Client) setName(name string) {
	c.options.Name = name
	c.setToken(cmp.Or(c.options.Token, wire.Token(c.tokenStore.read(tokenOf(name)))))
}

func (c *Client) setToken(token wire.Token) {
	c.tokenLock.Lock()
	defer c.tokenLock.Unlock()
	c.token = token
}

// HowToReturn says how the player can come back to their game.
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
	c.setName(strings.TrimSpace(name))
	if c.token != "" {
		return nil
	}
	return c.signUp(ctx, invite)
}

// signUp keeps its token before it sends it. So whatever goes wrong, it can be done again.
func (c *Client) signUp(ctx context.Context, invite wire.Invite) error {
	name := c.options.Name
	if name == "" {
		return ErrNoName
	}
	if kept := c.tokenStore.read(pendingOf(name)); kept != "" {
		c.pendingToken = wire.Token(kept)
	} else if c.pendingToken == "" {
		c.pendingToken = wire.Token(rand.Text())
	}
	if err := c.tokenStore.write(pendingOf(name), string(c.pendingToken)); err != nil {
		return fmt.Errorf("cannot keep a token: %w. To play without keeping one, use --no-save", err)
	}
	request := wire.SignUp{Name: name, Code: c.options.JoinCode, Invite: invite, Token: c.pendingToken}
	account, err := ask[wire.Account](ctx, c, http.MethodPost, "/v1/players", encode(request))
	if err != nil {
		return err
	}
	token, err := ParseToken(string(account.Token))
	if err != nil {
		return errNonsense
	}
	c.setToken(token)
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
// a new database, so it signs up again, with the invite if there is one.
func (c *Client) asPlayer(ctx context.Context, invite wire.Invite, request func() error) error {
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
	c.setToken("")
	err := c.signUp(ctx, invite)
	if isWithdrawn && CodeOf(err) == wire.BadJoinCode {
		return errors.New("the admin has withdrawn your token: start again with your new one, as --token")
	}
	if err != nil {
		return Advise(err)
	}
	return request()
}

// open posts a request that is answered with a game.
func (c *Client) open(ctx context.Context, invite wire.Invite, path string, body []byte) (online.Seat, error) {
	s := &seat{client: c}
	if err := c.asPlayer(ctx, invite, func() error { return s.update(ctx, http.MethodPost, path, body) }); err != nil {
		return nil, err
	}
	return s, nil
}

// Play begins a game.
func (c *Client) Play(
	ctx context.Context, set rules.Set, opponent player.Name, pace time.Duration,
) (online.Seat, error) {
	body := encode(wire.NewGame{Rules: set.String(), Opponent: wire.Opponent(opponent), Seconds: int(pace.Seconds())})
	if c.pendingKey == "" {
		c.pendingKey = rand.Text()
	}
	s, err := c.open(ctx, "", "/v1/games", body)
	if !errors.Is(err, online.ErrUnreachable) {
		c.pendingKey = ""
	}
	return s, err
}

// Join uses an invite.
func (c *Client) Join(ctx context.Context, invite wire.Invite) (online.Seat, error) {
	return c.open(ctx, invite, invitePath(invite), nil)
}

// Unfinished lists the games to come back to, the newest first.
func (c *Client) Unfinished(ctx context.Context) (games []online.Seat, err error) {
	if c.token == "" {
		return nil, nil
	}
	var list wire.Games
	err = c.asPlayer(ctx, "", func() (err error) {
		list, err = ask[wire.Games](ctx, c, http.MethodGet, "/v1/games", nil)
		return err
	})
	if err != nil {
		return nil, err
	}
	// A tournament's games are for a bot to play.
	list.Games = slices.DeleteFunc(list.Games, func(s wire.State) bool { return s.Tournament != "" })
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

func invitePath(invite wire.Invite) string {
	return "/v1/invites/" + url.PathEscape(string(invite))
}

// maxMissed is the most games that Missed goes back for.
const maxMissed = 200

// Missed lists the finished games that have not been kept here, the oldest first.
func (c *Client) Missed(ctx context.Context) (games []online.Seat, err error) {
	if c.token == "" {
		return nil, nil
	}
	ids, err := c.missedIDs(ctx)
	if err != nil {
		return nil, err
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

// missedIDs goes back through the pages of finished games, until one has a game that is already here.
// The older pages were looked through when that game was kept.
func (c *Client) missedIDs(ctx context.Context) (ids []game.ID, err error) {
	const withoutShots = "/v1/games?phase=over&tournament=none&skip=9999&page="
	var page wire.Page
	for {
		list, err := ask[wire.Games](ctx, c, http.MethodGet, withoutShots+url.QueryEscape(string(page)), nil)
		if err != nil {
			return nil, err
		}
		foundKept := false
		for _, state := range list.Games {
			if c.hasRecordOf(state.ID) {
				foundKept = true
			} else {
				ids = append(ids, state.ID)
			}
		}
		if foundKept || list.Next == "" || len(list.Games) == 0 || len(ids) >= maxMissed {
			return ids, nil
		}
		page = list.Next
	}
}

func (c *Client) hasRecordOf(id game.ID) bool {
	_, fetched := c.fetched.Load(id)
	return fetched || c.tokenStore.read(keptOf(c.options.Name, id)) != ""
}

// tokenStore is the folder that holds what is kept for one server. Each file is one line.
// The names of the folder and the files are a format that later versions must read.
type tokenStore struct {
	folder string
	noSave bool
}

// entry is the name of a file in a tokenStore.
type entry string

const lastName entry = "name"

func tokenOf(name string) entry {
	return entry(digest(notation.Fold(name)) + ".token")
}

// pendingOf names the file that holds a token that has been sent to sign up with, until that is answered.
func pendingOf(name string) entry {
	return entry(digest(notation.Fold(name)) + ".pending")
}

// keptOf names a file that exists once a finished game is in the data folder.
func keptOf(name string, id game.ID) entry {
	return entry(digest(notation.Fold(name)+" "+string(id)) + ".kept")
}

// helpIn names the file that lists the kinds of help that were taken in a game.
func helpIn(id game.ID) entry {
	return entry(digest(string(id)) + ".help")
}

// HasTokens reports whether a data folder has been used with any server.
func HasTokens(dataFolder string) bool {
	_, err := os.Stat(filepath.Join(dataFolder, "servers"))
	return dataFolder != "" && err == nil
}

// digest makes any text the name of a file.
func digest(text string) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(text)))
}

func tokenStoreFor(dataFolder string, address Address, noSave bool) tokenStore {
	if dataFolder == "" {
		return tokenStore{noSave: true}
	}
	return tokenStore{folder: filepath.Join(dataFolder, "servers", digest(string(address))), noSave: noSave}
}

func (s tokenStore) read(e entry) string {
	if s.folder == "" {
		return ""
	}
	data, _ := os.ReadFile(filepath.Join(s.folder, string(e)))
	return strings.TrimSpace(string(data))
}

func (s tokenStore) write(e entry, text string) error {
	if s.noSave || s.read(e) == text {
		return nil
	}
	if err := os.MkdirAll(s.folder, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.folder, string(e)), []byte(text+"\n"), 0o600)
}

func (s tokenStore) remove(e entry) {
	if !s.noSave {
		os.Remove(filepath.Join(s.folder, string(e)))
	}
}
