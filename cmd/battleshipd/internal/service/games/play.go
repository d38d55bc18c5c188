package games

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// maxFleets is how often a side may place its fleet anew, since each time is stored.
const maxFleets = 100

var (
	errNotYours = wire.Refuse(wire.NotYourGame, "you are not playing in this game")
	errNotOver  = wire.Refuse(wire.NotOver, "the game is not over yet")
)

// play has one of a game's players act, and the computer reply in the same event.
func (gs *Games) play(
	ctx context.Context, name player.Name, id game.ID, act func(*match, game.Side) error,
) (wire.State, error) {
	m, err := gs.change(ctx, id, func(m *match) error {
		side := m.sideOf(name)
		if side == 0 {
			return errNotYours
		}
		if err := act(m, side); err != nil {
			return asProblem(err)
		}
		return gs.reply(ctx, m)
	})
	if err != nil {
		return wire.State{}, err
	}
	return gs.stateFor(m, name), nil
}

func asProblem(err error) *wire.Problem {
	if problem, ok := err.(*wire.Problem); ok {
		return problem
	}
	return wire.ProblemOf(err, wire.BadFleet)
}

// berthsOf writes a fleet in the order of the rules.
func berthsOf(set rules.Set, fleet []ship.Ship) string {
	return strings.Join(wire.Berths(set, fleet), " ")
}

// Place places a player's fleet, or replaces it until the first shot.
func (gs *Games) Place(ctx context.Context, name player.Name, id game.ID, request wire.Fleet) (wire.State, error) {
	return gs.play(ctx, name, id, func(m *match, side game.Side) error {
		fleet, err := gs.readFleet(ctx, m, side, request)
		if err != nil {
			return err
		}
		set := m.game.Rules()
		if berthsOf(set, fleet) == berthsOf(set, m.game.Fleet(side)) {
			return nil // a repeat
		}
		if m.fleets[side-game.One] >= maxFleets {
			return wire.Refuse(wire.LimitReached, fmt.Sprintf("a fleet can be changed only %d times", maxFleets))
		}
		return m.take(side, place, berthsOf(set, fleet))
	})
}

func (gs *Games) readFleet(ctx context.Context, m *match, side game.Side, request wire.Fleet) ([]ship.Ship, error) {
	set := m.game.Rules()
	var fleet []ship.Ship
	if request.Auto == (request.Ships != nil) {
		return nil, errors.New(`send either {"ships":["A1-A5",...]} or {"auto":true}`)
	}
	if request.Auto {
		err := gs.withCPULimit(ctx, set, func() (err error) {
			fleet, err = set.RandomFleet(nil, m.Seed.Derive("auto", int(side)).Rand())
			return err
		})
		return fleet, err
	}
	if len(request.Ships) > len(set.Fleet) {
		return nil, fmt.Errorf("these rules have %d ships, not %d", len(set.Fleet), len(request.Ships))
	}
	for _, text := range request.Ships {
		s, err := readShip(set, fleet, text)
		if err != nil {
			return nil, fmt.Errorf("%.40q: %w", text, err)
		}
		fleet = append(fleet, s)
	}
	return fleet, set.CheckFleet(fleet)
}

// readShip gives a berth without a name to the first ship of its length that is left.
func readShip(set rules.Set, placed []ship.Ship, text string) (ship.Ship, error) {
	squares, err := space.ParseList(text)
	if err != nil {
		return notation.ReadShip(text, set)
	}
	length := len(squares)
	if length == 2 {
		length = 1 + board.Distance(squares[0], squares[1])
	}
	left := set.Unplaced(placed)
	i := slices.IndexFunc(left, func(class ship.Class) bool { return class.Length == length })
	return rules.Shape(left[max(i, 0)], squares)
}

// Fire plays a player's volley of some number. If that volley has been fired already,
// it changes nothing.
func (gs *Games) Fire(ctx context.Context, name player.Name, id game.ID, n int, move wire.Move) (wire.State, error) {
	var volley []space.Coord
	for _, text := range move.Squares {
		c, err := space.Parse(notation.Fold(text))
		if err != nil {
			return wire.State{}, wire.Refuse(wire.BadSquare, err.Error()+`: a square is written like "B5"`)
		}
		volley = append(volley, c)
	}
	return gs.play(ctx, name, id, func(m *match, side game.Side) error {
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

// Resign gives a game up. One that has no opponent yet is abandoned.
func (gs *Games) Resign(ctx context.Context, name player.Name, id game.ID, r wire.Resignation) (wire.State, error) {
	forfeit := strings.TrimSpace(fmt.Sprintf("%.200s", prose.Plain(r.Forfeit)))
	return gs.play(ctx, name, id, func(m *match, side game.Side) error {
		concession, _ := m.game.Concession()
		switch {
		case m.reason == wire.Resigned && concession.Side == side, m.reason == wire.Abandoned:
			return nil // a repeat
		case m.isWaiting():
			return m.take(side, abandon, "")
		}
		return m.take(side, resign, forfeit)
	})
}

// IsDue reports whether a game is waiting on a player's fleet or volley.
func (gs *Games) IsDue(ctx context.Context, name player.Name, id game.ID) bool {
	m, err := gs.look(ctx, id)
	if err != nil || m.sideOf(name) == 0 || m.reason != "" {
		return false
	}
	return m.mustMove(m.sideOf(name))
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
func (gs *Games) ResignAll(ctx context.Context, name player.Name, reason string) error {
	ids, err := gs.store.Unfinished(ctx, name)
	for _, id := range ids {
		_, failure := gs.Resign(ctx, name, id, wire.Resignation{Forfeit: reason})
		if !errors.Is(failure, game.ErrOver) {
			err = cmp.Or(err, failure)
		}
	}
	return err
}
