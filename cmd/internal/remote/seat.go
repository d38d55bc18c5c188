package remote

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/ship"
)

// seat is a player.Remote.
type seat struct {
	client *Client

	mu     sync.Mutex
	latest wire.State // which has been checked
	ahead  time.Duration
	// A server takes only a whole fleet, so until then it is kept here.
	draft    []ship.Ship
	drafting bool
}

func (s *seat) known() wire.State {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.latest
}

func (s *seat) id() game.ID {
	return s.known().ID
}

// update makes a request that is answered with the game's state.
func (s *seat) update(ctx context.Context, method, path string, body []byte) error {
	state, ahead, err := ask[wire.State](ctx, s.client, method, path, body)
	if err != nil {
		return err
	}
	return s.accept(state, ahead)
}

func (s *seat) accept(state wire.State, ahead time.Duration) error {
	if _, err := readState(state); err != nil {
		return errNonsense
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if state.Version < s.latest.Version {
		return nil // it was overtaken on the way
	}
	if s.latest.ID != "" && !follows(state, s.latest) {
		return errNonsense
	}
	s.latest = state
	s.ahead = ahead
	return nil
}

func (s *seat) State(ctx context.Context, after player.Version) (player.State, error) {
	path := gamePath(s.id())
	if after > 0 {
		path += fmt.Sprint("?after=", after)
	}
	for {
		if err := s.update(ctx, http.MethodGet, path, nil); err != nil {
			return player.State{}, err
		}
		if s.known().Version > after {
			return s.withDraft()
		}
		select { // a server that is stopping answers at once
		case <-time.After(time.Second / 10):
		case <-ctx.Done():
		}
	}
}

func (s *seat) withDraft() (player.State, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	state, err := readState(s.latest)
	if s.drafting && len(state.Shots) == 0 && state.Phase != player.Over {
		state.Fleet = slices.Clone(s.draft)
		state.Phase = player.Placing
		state.MustMove = true
	}
	return state, err
}

func (s *seat) Do(ctx context.Context, a player.Action) error {
	state, _ := s.withDraft()
	switch a := a.(type) {
	case player.Arrange:
		return s.arrange(ctx, state, a.Fleet)
	case player.Fire:
		return s.fire(ctx, state, a)
	}
	return s.update(ctx, http.MethodPost, gamePath(s.id())+"/resign", nil)
}

// fire numbers the volley from the last state that was seen. So if an answer is lost, the
// same call makes the same request, which the server takes only once.
func (s *seat) fire(ctx context.Context, state player.State, a player.Fire) error {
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

func (s *seat) arrange(ctx context.Context, state player.State, fleet []ship.Ship) error {
	whole := len(fleet) == len(state.Rules.Fleet)
	if err := game.New("", state.Rules, game.One).Arrange(state.Side, fleet); err != nil {
		return err
	}
	if whole {
		body := encode(wire.Fleet{Ships: wire.Berths(state.Rules, fleet)})
		if err := s.update(ctx, http.MethodPut, gamePath(s.id())+"/fleet", body); err != nil {
			return err
		}
	} else if len(state.Shots) > 0 {
		return game.ErrStarted
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.draft = slices.Clone(fleet)
	s.drafting = !whole
	return nil
}

func (s *seat) Link() string {
	invite := s.known().Invite
	if invite == "" {
		return ""
	}
	return fmt.Sprintf("%s%s%.64s", s.client.address, joinPath, url.PathEscape(string(invite)))
}

func (s *seat) Deadline() time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.latest.Deadline.IsZero() {
		return time.Time{}
	}
	return s.latest.Deadline.Add(s.ahead)
}

func (s *seat) NoteHelp(help record.Help) {
	taken := s.helpTaken()
	if !slices.Contains(taken, string(help)) {
		s.client.tokenStore.write(helpIn(s.id()), strings.Join(append(taken, string(help)), " "))
	}
}

func (s *seat) helpTaken() []string {
	return strings.Fields(s.client.tokenStore.read(helpIn(s.id())))
}

func (s *seat) Record(ctx context.Context) (record.Record, error) {
	text, _, err := s.client.send(ctx, http.MethodGet, gamePath(s.id())+"/record", nil)
	if err != nil {
		return record.Record{}, err
	}
	r, err := record.Read(bytes.NewReader(text))
	if err != nil {
		return r, errNonsense
	}
	state, _ := s.withDraft()
	r.Players = state.Players
	r.Date = r.Date.Local()
	taken := s.helpTaken()
	for _, help := range []record.Help{record.Hint, record.Odds} {
		if slices.Contains(taken, string(help)) {
			r = r.WithHelp(help)
		}
	}
	if reminder := gameOf(s.client.options.Name); s.client.tokenStore.read(reminder) == string(s.id()) {
		s.client.tokenStore.write(reminder, "")
	}
	return r, nil
}

func (s *seat) Rematch(ctx context.Context) (player.Remote, error) {
	return s.client.open(ctx, gamePath(s.id())+"/rematch", nil)
}
