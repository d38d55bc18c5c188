package games

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

var (
	errNotYours = wire.Refuse(wire.NotYourGame, "you are not playing in this game")
	errNotOver  = wire.Refuse(wire.NotOver, "the game is not over yet")
)

// play has one of a game's players act, and the computer reply in the same event.
func (gs *Games) play(
	ctx context.Context, who online.PlayerID, id game.ID, act func(*storedGame, game.Side) error,
) (wire.State, error) {
	g, err := gs.change(ctx, id, func(g *storedGame) error {
		side := g.sideOf(who)
		if side == 0 {
			return errNotYours
		}
		gs.noteActive(g.snapshot, side)
		if err := act(g, side); err != nil {
			return wire.ProblemOf(err, wire.BadFleet)
		}
		return gs.reply(ctx, g)
	})
	if err != nil {
		return wire.State{}, err
	}
	return gs.stateFor(ctx, g, who)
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
	return gs.play(ctx, who, id, func(g *storedGame, side game.Side) error {
		next := g.volleys.Of(side) + 1
		if n < next && slices.Equal(g.volley(side, n), volley) {
			return nil
		}
		if n != next {
			return wire.Refuse(wire.WrongNumber, fmt.Sprintf("your next move is number %d, not %d", next, n))
		}
		return g.take(side, fire, space.Join(volley))
	})
}

// volley returns a side's nth volley.
func (g *storedGame) volley(side game.Side, n int) []space.Coord {
	own := slices.DeleteFunc(g.game.Moves(), func(move game.Move) bool { return move.Side != side })
	return own[n-1].Volley
}

// Resign gives a game up. One between people is only abandoned, until the first shot.
func (gs *Games) Resign(ctx context.Context, who online.PlayerID, id game.ID, r wire.Resignation) (wire.State, error) {
	forfeit := strings.TrimSpace(fmt.Sprintf("%.200s", prose.Plain(r.Forfeit)))
	return gs.play(ctx, who, id, func(g *storedGame, side game.Side) error {
		switch {
		case g.reason == wire.Resigned && g.concession.Side == side, g.reason == wire.Abandoned:
			return nil // a repeat
		case g.isWaiting(), g.isBetweenPeople() && !g.game.Started() && forfeit == "":
			return g.take(side, abandon, "")
		}
		return g.take(side, resign, forfeit)
	})
}

// IsDue reports whether a game is waiting on a player's fleet or volley.
func (gs *Games) IsDue(ctx context.Context, who online.PlayerID, id game.ID) bool {
	g, err := gs.look(ctx, id)
	return err == nil && g.sideOf(who) != 0 && g.mustMove(g.sideOf(who))
}

// Abandon ends a game with no winner, unless it is over.
func (gs *Games) Abandon(ctx context.Context, id game.ID) error {
	_, err := gs.change(ctx, id, func(g *storedGame) error {
		if g.reason != "" {
			return nil
		}
		return g.take(game.One, abandon, "")
	})
	return err
}

// ResignAll forfeits all of a player's unfinished games.
func (gs *Games) ResignAll(ctx context.Context, who online.PlayerID, reason string) error {
	ids, err := gs.store.Unfinished(ctx, who)
	if err != nil {
		return err
	}
	var failures []error
	for _, id := range ids {
		_, err := gs.Resign(ctx, who, id, wire.Resignation{Forfeit: reason})
		if !errors.Is(err, game.ErrOver) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// maxFleets is how often a side may change its fleet or its draft, since each time is stored.
const maxFleets = 200

// placementsOf writes a fleet in the order of the rules.
func placementsOf(set rules.Set, fleet []ship.Ship) string {
	return strings.Join(wire.Placements(set, fleet), " ")
}

// Place places a player's fleet, or replaces it until the first shot.
func (gs *Games) Place(ctx context.Context, who online.PlayerID, id game.ID, request wire.Fleet) (wire.State, error) {
	return gs.play(ctx, who, id, func(g *storedGame, side game.Side) error {
		if request.Auto && request.Ships == nil && g.isFleetRandom.Of(side) {
			return nil // a repeat
		}
		fleet, err := gs.readFleet(ctx, g.set, request, readWholeFleet)
		if err != nil {
			return err
		}
		placements := placementsOf(g.set, fleet)
		if placements == placementsOf(g.set, g.fleets.Of(side)) && g.drafts.Of(side) == nil {
			return nil // a repeat
		}
		// In a tournament, a client could call its fleet random only to put expert off its guard.
		if request.Auto || request.IsRandom && g.Tournament == "" {
			return g.changeFleet(side, auto, placements)
		}
		return g.changeFleet(side, place, placements)
	})
}

// Draft keeps the ships that a player has placed so far. It plays no part in the game.
func (gs *Games) Draft(ctx context.Context, who online.PlayerID, id game.ID, request wire.Fleet) (wire.State, error) {
	return gs.play(ctx, who, id, func(g *storedGame, side game.Side) error {
		fleet, err := gs.readFleet(ctx, g.set, request, wire.ReadDraft)
		if err != nil {
			return err
		}
		if err := g.game.Clone().Arrange(side, fleet); err != nil {
			return err
		}
		if placements := wire.Draft(g.set, fleet); !slices.Equal(placements, g.drafts.Of(side)) {
			return g.changeFleet(side, draft, strings.Join(placements, " "))
		}
		return nil
	})
}

func (g *storedGame) changeFleet(side game.Side, v verb, placements string) error {
	// Having made many drafts must not keep anyone from placing a fleet at all.
	if g.fleetChanges.Of(side) >= maxFleets && (v == draft || g.hasPlaced(side)) {
		return wire.Refuse(wire.LimitReached, fmt.Sprintf("a fleet can be changed only %d times", maxFleets))
	}
	return g.take(side, v, placements)
}

func (gs *Games) readFleet(
	ctx context.Context, set rules.Set, request wire.Fleet, read func(rules.Set, []string) ([]ship.Ship, error),
) (fleet []ship.Ship, err error) {
	if request.Auto == (request.Ships != nil) {
		return nil, errors.New(`send either {"ships":["A1-A5",...]} or {"auto":true}`)
	}
	if !request.Auto {
		return read(set, request.Ships)
	}
	// The game's own seed is not used: after a backup is restored, it would repeat a fleet that has been revealed.
	err = gs.withCPULimit(ctx, set, func() (err error) {
		fleet, err = set.RandomFleet(nil, game.NewSeed().Rand())
		return err
	})
	return fleet, err
}

func readWholeFleet(set rules.Set, placements []string) (fleet []ship.Ship, err error) {
	if len(placements) > len(set.Fleet) {
		return nil, fmt.Errorf("these rules have %d ships, not %d", len(set.Fleet), len(placements))
	}
	for _, text := range placements {
		s, err := readShip(set, fleet, text)
		if err != nil {
			return nil, fmt.Errorf("%.40q: %w", text, err)
		}
		fleet = append(fleet, s)
	}
	return fleet, set.CheckFleet(fleet)
}

// readShip gives a placement without a name to the first ship of its length that is left.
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

// levelOf returns "" for a side that a client plays. No player can have a level's name.
func (g *snapshot) levelOf(side game.Side) ai.Level {
	if side == game.Two {
		return g.Level
	}
	if level := ai.Level(g.First); slices.Contains(ai.Levels(), level) {
		return level
	}
	return ""
}

// reply makes the computer's moves, for as long as it owes one.
func (gs *Games) reply(ctx context.Context, g *storedGame) error {
	if g.Level == "" {
		return nil
	}
	return gs.withCPULimit(ctx, g.set, func() error {
		computer := g.computer(game.Two)
		for g.mustMove(game.Two) {
			if err := g.move(game.Two, computer); err != nil {
				return err
			}
		}
		return nil
	})
}

// advanceFor is how long one call of Advance may take.
const advanceFor = 50 * time.Millisecond

// Advance plays a game between two levels, but only for a moment, so that other work
// does not wait long for it.
func (gs *Games) Advance(ctx context.Context, id game.ID) error {
	_, err := gs.change(ctx, id, func(g *storedGame) error {
		return gs.withCPULimit(ctx, g.set, func() error {
			computers := game.PerSide[*ai.AI]{One: g.computer(game.One), Two: g.computer(game.Two)}
			for start := time.Now(); g.reason == "" && time.Since(start) < advanceFor; {
				side := g.sideToMove()
				if err := g.move(side, computers.Of(side)); err != nil {
					return err
				}
			}
			return nil
		})
	})
	return err
}

func (g *snapshot) computer(side game.Side) *ai.AI {
	seed := g.Seed.Derive("computer", 0)
	if g.Tournament != "" {
		seed = g.Seed.Derive("side", int(side)) // as in package arena
	}
	return ai.New(g.levelOf(side), seed, ai.Habits{Expect: ai.ExpectPeople})
}

// move has the computer place its fleet, or else fire, from its own view.
func (g *storedGame) move(side game.Side, computer *ai.AI) error {
	if !g.hasPlaced(side) {
		if g.levelOf(side.Other()) == "" { // against a client it needs a new seed, as in readFleet
			computer = ai.New(g.levelOf(side), game.NewSeed(), ai.Habits{Expect: ai.ExpectPeople})
		}
		fleet, err := computer.Place(g.game.Rules())
		if err != nil {
			return err
		}
		return g.take(side, place, placementsOf(g.set, fleet))
	}
	computer.SetEnemyIsRandom(g.isFleetRandom.Of(side.Other()))
	volley, err := computer.Aim(g.game.View(side))
	if err != nil {
		return err
	}
	return g.take(side, fire, space.Join(volley))
}
