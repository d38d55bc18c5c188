package remote

import (
	"context"
	"fmt"
	"net/http"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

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
	w, _, err := ask[wire.State](ctx, g.client, method, fmt.Sprint(g.path, request, "skip=", skip), body)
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
