package games

import (
	"cmp"
	"context"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/ship"
)

// State returns what someone may know of a game. The name is empty for a stranger.
func (gs *Games) State(ctx context.Context, name player.Name, id game.ID) (wire.State, error) {
	return gs.Await(ctx, name, id, 0, nil)
}

// Await is State, once the version is later than after or stop is closed.
func (gs *Games) Await(
	ctx context.Context, name player.Name, id game.ID, after player.Version, stop <-chan struct{},
) (wire.State, error) {
	var m *match
	var seekErr error
	err := gs.cache.Await(ctx, id, stop, func(latest *match) bool {
		isFirstLook := m == nil
		m = latest
		if isFirstLook && m.isWaiting() && m.Invite == "" && name == m.First {
			if err := gs.store.KeepSeeking(id, gs.Now().Add(seekLasts)); err != store.ErrConflict {
				seekErr = err
			}
		}
		return seekErr != nil || m.version() > after
	})
	if err := cmp.Or(err, seekErr); err != nil {
		return wire.State{}, err
	}
	return gs.stateFor(m, name), nil
}

// AwaitTurn returns a player's state once their next fleet or volley is due, or stop is closed.
func (gs *Games) AwaitTurn(
	ctx context.Context, name player.Name, state wire.State, stop <-chan struct{},
) (_ wire.State, err error) {
	for seen := player.Version(0); err == nil && state.IsWaitingOnOthers() && state.Version > seen; {
		seen = state.Version
		state, err = gs.Await(ctx, name, state.ID, seen, stop)
	}
	return state, err
}

func (m *match) version() player.Version {
	return player.Version(1 + m.events)
}

// stateFor builds every answer. Until the game is over, it takes only the asker's own ships.
func (gs *Games) stateFor(m *match, name player.Name) wire.State {
	s := wire.State{
		ID: m.ID, Version: m.version(), Phase: m.phase(), Turn: m.game.Turn(), Rules: m.spelled,
		Players: []player.Name{m.First, m.second}, Level: wire.Opponent(m.Level), Tournament: m.Tournament,
		Placed:  [2]bool{m.game.Placed(game.One), m.game.Placed(game.Two)},
		Seconds: m.Seconds, Reason: m.reason, Shots: m.announced,
	}
	if winner, won := m.game.Winner(); won {
		s.Winner = winner
		s.Played = int(m.played().Seconds())
	}
	if m.reason == "" && m.deadline != 0 {
		s.Deadline = gs.onTheWall(m.deadline)
	}
	side := m.sideOf(name)
	if side == 0 {
		return s
	}
	s.You = side
	s.Move = m.volleys[side-game.One] + 1
	s.Due = m.game.Due(side)
	s.Fleet = m.berths[side-game.One]
	if m.isWaiting() {
		s.Invite = m.Invite
	}
	if m.reason != "" {
		s.EnemyFleet = m.berths[side.Other()-game.One]
	}
	return s
}

func (m *match) phase() player.Phase {
	switch {
	case m.reason != "":
		return player.Over
	case m.isWaiting():
		return wire.Waiting
	case m.isReady():
		return player.Battle
	}
	return player.Placing
}

func (m *match) played() time.Duration {
	return time.Duration(m.now-m.began) * time.Millisecond
}

func (m *match) record() record.Record {
	r := record.Record{Game: m.game, Date: m.Began, Seed: m.Seed, Played: m.played()}
	r.Players[0] = record.Player{Kind: record.Human, Name: string(m.First)}
	r.Players[1] = record.Player{Kind: record.Human, Name: string(m.second)}
	for i := range r.Players {
		if m.levelOf(game.One+game.Side(i)) != "" {
			r.Players[i].Kind = record.Computer
		} else if m.Tournament != "" {
			r.Players[i].Kind = record.Bot
		}
	}
	return r
}

// Record returns a game that is over, with both fleets and the seed.
func (gs *Games) Record(ctx context.Context, id game.ID) (record.Record, error) {
	m, err := gs.look(ctx, id)
	if err != nil {
		return record.Record{}, err
	}
	if m.reason == "" {
		return record.Record{}, errNotOver
	}
	return m.copy().record(), nil
}

// Sight is what anyone may see of a game.
type Sight struct {
	State wire.State // a stranger's
	Rules rules.Set
	Shots []game.Shot

	// These are empty until the game is over.
	Fleets  [2][]ship.Ship
	Forfeit string
}

// Watch returns what anyone may see of a game.
func (gs *Games) Watch(ctx context.Context, id game.ID) (Sight, error) {
	m, err := gs.look(ctx, id)
	if err != nil {
		return Sight{}, err
	}
	sight := Sight{State: gs.stateFor(m, ""), Rules: m.game.Rules(), Shots: m.game.View(game.One).Shots}
	if m.reason != "" {
		concession, _ := m.game.Concession()
		sight.Fleets = [2][]ship.Ship{m.game.Fleet(game.One), m.game.Fleet(game.Two)}
		sight.Forfeit = concession.Forfeit
	}
	return sight, nil
}
