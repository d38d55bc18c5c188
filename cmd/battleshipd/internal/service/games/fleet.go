package games

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

// maxFleets is how often a side may change its fleet or its draft, since each time is stored.
const maxFleets = 200

// placementsOf writes a fleet in the order of the rules.
func placementsOf(set rules.Set, fleet []ship.Ship) string {
	return strings.Join(wire.Placements(set, fleet), " ")
}

// Place places a player's fleet, or replaces it until the first shot.
func (gs *Games) Place(ctx context.Context, who online.PlayerID, id game.ID, request wire.Fleet) (wire.State, error) {
	return gs.play(ctx, who, id, func(m *match, side game.Side) error {
		if request.Auto && request.Ships == nil && m.isAuto[side-game.One] {
			return nil // a repeat
		}
		set := m.game.Rules()
		fleet, err := gs.readFleet(ctx, set, request, readWholeFleet)
		if err != nil {
			return err
		}
		placements := placementsOf(set, fleet)
		if placements == placementsOf(set, m.game.Fleet(side)) && m.drafts[side-game.One] == nil {
			return nil // a repeat
		}
		// In a tournament, a client could claim so only to put expert off its guard.
		if request.Auto || request.Dealt && m.Tournament == "" {
			return m.changeFleet(side, auto, placements)
		}
		return m.changeFleet(side, place, placements)
	})
}

// Draft keeps the ships that a player has placed so far. It plays no part in the game.
func (gs *Games) Draft(ctx context.Context, who online.PlayerID, id game.ID, request wire.Fleet) (wire.State, error) {
	return gs.play(ctx, who, id, func(m *match, side game.Side) error {
		set := m.game.Rules()
		fleet, err := gs.readFleet(ctx, set, request, wire.ReadDraft)
		if err != nil {
			return err
		}
		if err := m.game.Clone().Arrange(side, fleet); err != nil {
			return err
		}
		if placements := wire.Draft(set, fleet); !slices.Equal(placements, m.drafts[side-game.One]) {
			return m.changeFleet(side, draft, strings.Join(placements, " "))
		}
		return nil
	})
}

func (m *match) changeFleet(side game.Side, v verb, placements string) error {
	// Having made many drafts must not keep anyone from placing a fleet at all.
	if m.fleets[side-game.One] >= maxFleets && (v == draft || m.game.Placed(side)) {
		return wire.Refuse(wire.LimitReached, fmt.Sprintf("a fleet can be changed only %d times", maxFleets))
	}
	return m.take(side, v, placements)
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
	// The dice are new, or a restored backup would deal again a fleet that has been revealed.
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
