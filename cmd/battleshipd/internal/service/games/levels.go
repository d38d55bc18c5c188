package games

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules/game"
)

// levelOf returns "" for a side that a client plays. No player can have a level's name.
func (m *match) levelOf(side game.Side) ai.Level {
	if side == game.Two {
		return m.Level
	}
	if level := ai.Level(m.First); slices.Contains(ai.Levels(), level) {
		return level
	}
	return ""
}

// reply makes the computer's moves, for as long as it owes one.
func (gs *Games) reply(ctx context.Context, m *match) error {
	if m.Level == "" {
		return nil
	}
	return gs.withCPULimit(ctx, m.game.Rules(), func() error {
		computer := m.computer(game.Two)
		for m.mustMove(game.Two) {
			if err := m.move(game.Two, computer); err != nil {
				return err
			}
		}
		return nil
	})
}

// Advance plays a game between two levels, but only for a moment, so that other work
// does not wait long for it.
func (gs *Games) Advance(ctx context.Context, id game.ID) error {
	_, err := gs.change(ctx, id, func(m *match) error {
		return gs.withCPULimit(ctx, m.game.Rules(), func() error {
			computers := [2]*ai.AI{m.computer(game.One), m.computer(game.Two)}
			for start := time.Now(); m.reason == "" && time.Since(start) < time.Second/20; {
				side := m.sideToMove()
				if err := m.move(side, computers[side-game.One]); err != nil {
					return err
				}
			}
			return nil
		})
	})
	return err
}

func (m *match) computer(side game.Side) *ai.AI {
	seed := m.Seed.Derive("computer", 0)
	if m.Tournament != "" {
		seed = m.Seed.Derive("side", int(side)) // as in package arena
	}
	return ai.New(m.levelOf(side), seed, ai.Habits{Expect: ai.ExpectPeople})
}

// move has the computer place its fleet, or else fire, from its own view.
func (m *match) move(side game.Side, computer *ai.AI) error {
	if !m.game.Placed(side) {
		if m.levelOf(side.Other()) == "" { // as with "auto", the dice are new
			computer = ai.New(m.levelOf(side), game.NewSeed(), ai.Habits{Expect: ai.ExpectPeople})
		}
		fleet, err := computer.Place(m.game.Rules())
		return cmp.Or(err, m.take(side, place, placementsOf(m.game.Rules(), fleet)))
	}
	computer.SetEnemyIsRandom(m.isAuto[side.Other()-game.One])
	volley, err := computer.Aim(m.game.View(side))
	return cmp.Or(err, m.take(side, fire, space.Join(volley)))
}
