package games

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// Rematch offers the opponent of a finished game another like it, or accepts their offer.
func (gs *Games) Rematch(ctx context.Context, who online.PlayerID, id game.ID) (wire.State, error) {
	state, err := gs.rematch(ctx, who, id)
	if err == nil && state.Phase == wire.Waiting {
		err = gs.noteOffer(ctx, id, who, true)
	}
	return state, err
}

// noteOffer shows in a finished game whether one of its players is waiting for a rematch.
func (gs *Games) noteOffer(ctx context.Context, id game.ID, who online.PlayerID, stands bool) error {
	_, err := gs.change(ctx, id, func(m *match) error {
		side := m.sideOf(who)
		switch {
		case stands == (m.offeredBy == side), m.events >= maxEvents:
			return nil
		case stands:
			return m.take(side, offer, "")
		}
		return m.take(side, withdraw, "")
	})
	return err
}

func (gs *Games) rematch(ctx context.Context, who online.PlayerID, id game.ID) (wire.State, error) {
	m, err := gs.look(ctx, id)
	switch {
	case err != nil:
		return wire.State{}, err
	case m.sideOf(who) == 0:
		return wire.State{}, errNotYours
	case m.reason == "":
		return wire.State{}, errNotOver
	case m.second == "":
		return wire.State{}, wire.Refuse(wire.NotFound, "that game had no opponent to play again")
	}
	// The id is the same for both players, so that a repeat finds the game that it made.
	next := game.ID(KeyOf(fmt.Sprint(id, m.Seed, m.Began.UnixMilli(), m.Invite)))
	again, err := gs.look(ctx, next)
	if err == nil && again.reason == "" && again.sideOf(who) != 0 {
		return gs.stateFor(ctx, again, who)
	}
	if err == nil {
		next = game.ID(KeyOf(rand.Text()))
	}
	settings := store.Game{ID: next, First: who, Rules: m.Rules, Seconds: m.Seconds, Level: m.Level}
	if m.Level != "" {
		return gs.start(ctx, settings)
	}
	settings.Previous = id
	settings.Starter = game.One
	if m.sideOf(who) == m.Starter { // the first shot changes sides
		settings.Starter = game.Two
	}
	return gs.seek(ctx, settings, store.Seek("rematch "+id))
}
