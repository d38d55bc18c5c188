package remote

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// seat is an online.Seat. It holds the latest state that the server has sent.
type seat struct {
	client *Client

	mu     sync.Mutex
	latest wire.State   // which has been checked
	read   online.State // the same

	invitation online.Invitation // once it has been fetched
	help       []string          // taken in this run
}

func (s *seat) known() wire.State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.latest
}

func (s *seat) id() game.ID {
	return s.known().ID
}

// errSilent is the failure of a request that has had no answer for a quarter of the time for a move. Its
// connection may have died without a word, as when a laptop changes networks.
var errSilent = fmt.Errorf("%w (it does not answer)", online.ErrUnreachable)

// update makes a request that is answered with the game's state.
func (s *seat) update(ctx context.Context, method, path string, body []byte) error {
	before := s.known().Version
	if _, pace := s.Clock(); pace > 0 {
		var stop func()
		ctx, stop = context.WithTimeoutCause(ctx, max(pace/4, 5*time.Second), errSilent)
		defer stop()
	}
	state, err := ask[wire.State](ctx, s.client, method, path, body)
	if err != nil && context.Cause(ctx) == errSilent {
		s.client.web.CloseIdleConnections()
		return errSilent
	}
	if err != nil {
		return err
	}
	return s.accept(state, before)
}

// accept takes an answer to a request that was made at some version. It is earlier than that only
// if the server has been restored from a backup.
func (s *seat) accept(state wire.State, before online.Version) error {
	read, err := readState(state)
	if err != nil {
		return errNonsense
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if before <= state.Version && state.Version < s.latest.Version {
		return nil // it was overtaken on the way
	}
	if s.latest.ID != "" && !isSameGame(state, s.latest) {
		return errNonsense
	}
	s.latest, s.read = state, read
	return nil
}

func (s *seat) Latest() online.State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.read
}

func (s *seat) State(ctx context.Context) (player.State, error) {
	state, err := s.Await(ctx, 0)
	return state.State, err
}

func (s *seat) Await(ctx context.Context, after online.Version) (online.State, error) {
	path := gamePath(s.id())
	if after > 0 {
		path += fmt.Sprint("?after=", after)
	}
	for {
		err := s.update(ctx, http.MethodGet, path, nil)
		if err == errSilent && after > 0 { // there may only be no news
			err = s.update(ctx, http.MethodGet, gamePath(s.id()), nil)
		}
		if err != nil {
			return online.State{}, err
		}
		if s.known().Version != after {
			return readState(s.known())
		}
		select { // a server that is stopping answers at once
		case <-time.After(time.Second / 10):
		case <-ctx.Done():
		}
	}
}

func (s *seat) Do(ctx context.Context, a player.Action) error {
	state := s.Latest()
	switch a := a.(type) {
	case player.Arrange:
		return s.arrange(ctx, state, a)
	case player.Fire:
		return s.fire(ctx, state, a)
	}
	return s.update(ctx, http.MethodPost, gamePath(s.id())+"/resign", nil)
}

// fire numbers the volley from the last state that was seen. So if an answer is lost, the
// same call makes the same request, which the server takes only once.
func (s *seat) fire(ctx context.Context, state online.State, a player.Fire) error {
	if len(state.Fleet) < len(state.Rules.Fleet) {
		return game.ErrNotReady
	}
	if state.MustMove { // a slip is then refused at once, and in the usual words
		if err := rules.CheckVolley(state.EnemyWaters(), a.Volley, state.Due); err != nil {
			return err
		}
	}
	path := fmt.Sprint(gamePath(s.id()), "/moves/", s.known().Move)
	return s.update(ctx, http.MethodPut, path, encode(wire.Move{Squares: wire.Texts(a.Volley)}))
}

func (s *seat) arrange(ctx context.Context, state online.State, a player.Arrange) error {
	fleet := a.Fleet
	if err := game.New("", state.Rules, game.One).Arrange(state.Side, fleet); err != nil {
		return err
	}
	path, request := "/fleet", wire.Fleet{Ships: wire.Draft(state.Rules, fleet), IsRandom: a.IsRandom}
	if len(fleet) < len(state.Rules.Fleet) {
		path = "/draft"
	}
	return s.update(ctx, http.MethodPut, gamePath(s.id())+path, encode(request))
}

func (s *seat) Invitation(ctx context.Context) online.Invitation {
	invite := s.known().Invite
	if invite == "" {
		return online.Invitation{}
	}
	if s.invitation.Link == "" {
		offered, _ := ask[wire.Invitation](ctx, s.client, http.MethodGet, invitePath(invite), nil)
		s.invitation = readInvitation(offered, s.client.address, invite)
	}
	return s.invitation
}

func (s *seat) Clock() (deadline time.Time, pace time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.latest.Deadline.IsZero() {
		deadline = s.latest.Deadline.Add(time.Duration(s.client.ahead.Load()))
	}
	return deadline, time.Duration(s.latest.Seconds) * time.Second
}

func (s *seat) Say(ctx context.Context, phrase online.Phrase) error {
	return s.update(ctx, http.MethodPost, gamePath(s.id())+"/say", encode(wire.Remark{Phrase: phrase}))
}

func (s *seat) Leave(ctx context.Context) error {
	return s.update(ctx, http.MethodPost, gamePath(s.id())+"/leave", nil)
}

func (s *seat) NoteKept() {
	s.client.tokenStore.write(keptOf(s.client.options.Name, s.id()), string(s.id()))
}

func (s *seat) NoteHelp(help record.Help) {
	taken := s.helpTaken()
	if !slices.Contains(taken, string(help)) {
		s.help = append(taken, string(help))
		s.client.tokenStore.write(helpIn(s.id()), strings.Join(s.help, " "))
	}
}

func (s *seat) helpTaken() []string {
	if s.help != nil {
		return s.help
	}
	return strings.Fields(s.client.tokenStore.read(helpIn(s.id())))
}

func (s *seat) Record(ctx context.Context) (record.Record, error) {
	text, err := s.client.send(ctx, http.MethodGet, gamePath(s.id())+"/record", nil)
	if err != nil {
		return record.Record{}, err
	}
	r, err := record.Read(bytes.NewReader(text))
	if err != nil {
		return r, errNonsense
	}
	r.Players = s.Latest().Players
	r.Date = r.Date.Local()
	taken := s.helpTaken()
	for _, help := range []record.Help{record.Hint, record.Odds} {
		if slices.Contains(taken, string(help)) {
			r = r.WithHelp(help)
		}
	}
	s.client.fetched.Store(s.id(), true)
	return r, nil
}

func (s *seat) Rematch(ctx context.Context) (online.Seat, error) {
	return s.client.open(ctx, "", gamePath(s.id())+"/rematch", nil)
}

// BotGame is a bot's place at one game. Unlike a seat it is built for speed: a move and the
// wait for the next are one request, which is answered with only the new shots.
//
// After online.ErrUnreachable the same call may be made again, and will not take effect twice.
type BotGame struct {
	State online.State // the latest

	client *Client
	path   string
	move   int // the number of the next volley
}

// BotGame returns a game, which must be loaded before anything else.
func (c *Client) BotGame(id game.ID) *BotGame {
	return &BotGame{client: c, path: gamePath(id)}
}

// Load fetches the whole state.
func (g *BotGame) Load(ctx context.Context) error {
	return g.update(ctx, http.MethodGet, "?", nil, 0)
}

// Wait returns when the game has changed, or a long poll has ended.
func (g *BotGame) Wait(ctx context.Context) error {
	return g.update(ctx, http.MethodGet, fmt.Sprint("?after=", g.State.Version, "&"), nil, len(g.State.Shots))
}

// Do makes a move. It returns when the next is due, the game is over, or a long poll has ended.
func (g *BotGame) Do(ctx context.Context, a player.Action) error {
	known := len(g.State.Shots)
	switch a := a.(type) {
	case player.Arrange:
		body := encode(wire.Fleet{Ships: wire.Placements(g.State.Rules, a.Fleet)})
		return g.update(ctx, http.MethodPut, "/fleet?wait=true&", body, 0)
	case player.Fire:
		body := encode(wire.Move{Squares: wire.Texts(a.Volley)})
		return g.update(ctx, http.MethodPut, fmt.Sprint("/moves/", g.move, "?wait=true&"), body, known)
	case player.Resign:
		return g.update(ctx, http.MethodPost, "/resign?", encode(wire.Resignation{Forfeit: plain(a.Forfeit)}), 0)
	}
	return fmt.Errorf("a server cannot be asked to %T", a)
}

func (g *BotGame) update(ctx context.Context, method, request string, body []byte, skip int) error {
	w, err := ask[wire.State](ctx, g.client, method, fmt.Sprint(g.path, request, "skip=", skip), body)
	if err != nil {
		return err
	}
	if skip > 0 && w.Version < g.State.Version {
		return wire.Refuse(wire.WrongNumber, "the game has been restored from a backup")
	}
	var next online.State
	if skip == 0 {
		next, err = readState(w)
	} else {
		next, err = readLaterState(g.State, w)
	}
	if err != nil {
		return errNonsense
	}
	g.State = next
	g.move = w.Move
	return nil
}

// readLaterState is readState, for a battle whose earlier shots have been left out.
func readLaterState(s online.State, w wire.State) (online.State, error) {
	shots, err := readShots(s.Rules, w.Shots)
	mostShots := 2 * s.Rules.Size.Rows * s.Rules.Size.Cols
	if err != nil || len(s.Shots)+len(shots) > mostShots || !isSide(w.Turn) || w.Due < 0 || w.Due > rules.MaxVolley {
		return s, errNonsense
	}
	s.Shots = append(s.Shots, shots...)
	s.Version = w.Version
	s.Turn = w.Turn
	s.Due = w.Due
	s.MustMove = w.Phase == player.Battle && s.Turn == s.Side
	if w.Phase == player.Over {
		s.Phase = player.Over
		s.Result, err = readResult(s.Rules, w)
	}
	return s, err
}
