package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

var (
	errNotYours = wire.Refuse(wire.NotYourGame, "you are not playing in this game")
	errNotOver  = wire.Refuse(wire.NotOver, "the game is not over yet")
)

// play has one of a game's players act, and the computer reply in the same event.
func (gs *Games) play(
	ctx context.Context, who online.PlayerID, id game.ID, act func(*match, game.Side) error,
) (wire.State, error) {
	m, err := gs.change(ctx, id, func(m *match) error {
		side := m.sideOf(who)
		if side == 0 {
			return errNotYours
		}
		gs.noteActive(m)
		if err := act(m, side); err != nil {
			return asProblem(err)
		}
		return gs.reply(ctx, m)
	})
	if err != nil {
		return wire.State{}, err
	}
	return gs.stateFor(ctx, m, who)
}

func asProblem(err error) *wire.Problem {
	if problem, ok := err.(*wire.Problem); ok {
		return problem
	}
	return wire.ProblemOf(err, wire.BadFleet)
}

// Fire plays a player's volley of some number. If that volley has been fired already,
// it changes nothing.
func (gs *Games) Fire(ctx context.Context, who online.PlayerID, id game.ID, n int, move wire.Move) (wire.State, error) {
	var volley []space.Coord
	for _, text := range move.Squares {
		c, err := space.Parse(notation.Fold(text))
		if err != nil {
			return wire.State{}, wire.Refuse(wire.BadSquare, err.Error()+`: a square is written like "B5"`)
		}
		volley = append(volley, c)
	}
	return gs.play(ctx, who, id, func(m *match, side game.Side) error {
		next := m.volleys[side-game.One] + 1
		if n < next && slices.Equal(m.volley(side, n), volley) {
			return nil
		}
		if n != next {
			return wire.Refuse(wire.WrongNumber, fmt.Sprintf("your next move is number %d, not %d", next, n))
		}
		return m.take(side, fire, space.Join(volley))
	})
}

// volley returns a side's nth volley.
func (m *match) volley(side game.Side, n int) []space.Coord {
	own := slices.DeleteFunc(m.game.Moves(), func(move game.Move) bool { return move.Side != side })
	return own[n-1].Volley
}

// Resign gives a game up. One between people is only abandoned, until the first shot.
func (gs *Games) Resign(ctx context.Context, who online.PlayerID, id game.ID, r wire.Resignation) (wire.State, error) {
	forfeit := strings.TrimSpace(fmt.Sprintf("%.200s", prose.Plain(r.Forfeit)))
	return gs.play(ctx, who, id, func(m *match, side game.Side) error {
		concession, _ := m.game.Concession()
		switch {
		case m.reason == wire.Resigned && concession.Side == side, m.reason == wire.Abandoned:
			return nil // a repeat
		case m.isWaiting(), m.isBetweenPeople() && !m.game.Started() && forfeit == "":
			return m.take(side, abandon, "")
		}
		return m.take(side, resign, forfeit)
	})
}

// IsDue reports whether a game is waiting on a player's fleet or volley.
func (gs *Games) IsDue(ctx context.Context, who online.PlayerID, id game.ID) bool {
	m, err := gs.look(ctx, id)
	if err != nil || m.sideOf(who) == 0 || m.reason != "" {
		return false
	}
	return m.mustMove(m.sideOf(who))
}

// Abandon ends a game with no winner, unless it is over.
func (gs *Games) Abandon(ctx context.Context, id game.ID) error {
	_, err := gs.change(ctx, id, func(m *match) error {
		if m.reason != "" {
			return nil
		}
		return m.take(game.One, abandon, "")
	})
	return err
}

// ResignAll forfeits all of a player's unfinished games.
func (gs *Games) ResignAll(ctx context.Context, who online.PlayerID, reason string) error {
	ids, err := gs.store.Unfinished(ctx, who)
	for _, id := range ids {
		_, failure := gs.Resign(ctx, who, id, wire.Resignation{Forfeit: reason})
		if !errors.Is(failure, game.ErrOver) {
			err = cmp.Or(err, failure)
		}
	}
	return err
}
