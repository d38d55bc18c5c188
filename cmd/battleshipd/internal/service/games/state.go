package games

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/ship"
)

// State returns what someone may know of a game. A stranger's id is empty.
func (gs *Games) State(ctx context.Context, who online.PlayerID, id game.ID) (wire.State, error) {
	return gs.Await(ctx, who, id, 0, ctx)
}

// Await is State, once the version is not the known one, or stop ends. It may be an earlier
// version, if a backup has been restored.
func (gs *Games) Await(
	ctx context.Context, who online.PlayerID, id game.ID, known online.Version, stop context.Context,
) (wire.State, error) {
	m, err := gs.look(ctx, id)
	if err != nil {
		return wire.State{}, err
	}
	if side := m.sideOf(who); side != 0 {
		var done func()
		stop, done, err = gs.attend(ctx, m, side, known > 0, stop)
		defer done()
	}
	if err == nil && known > 0 {
		err = gs.cache.Await(ctx, id, stop.Done(), func(latest *match) bool {
			m = latest
			return m.version() != known
		})
	}
	if err != nil {
		return wire.State{}, err
	}
	return gs.stateFor(ctx, m, who)
}

// AwaitTurn returns a player's state once their next fleet or volley is due, or stop ends.
func (gs *Games) AwaitTurn(
	ctx context.Context, who online.PlayerID, state wire.State, stop context.Context,
) (_ wire.State, err error) {
	for seen := online.Version(0); err == nil && state.IsWaitingOnOthers() && state.Version > seen; {
		seen = state.Version
		state, err = gs.Await(ctx, who, state.ID, seen, stop)
	}
	return state, err
}

func (m *match) version() online.Version {
	return online.Version(1 + m.events)
}

// Removed is shown in place of a player who has been.
const Removed player.Name = "(removed)"

// NameOf returns the name of a player or a level. An empty seat has none.
func (gs *Games) NameOf(ctx context.Context, who online.PlayerID) (player.Name, error) {
	if who == "" || slices.Contains(ai.Levels(), ai.Level(who)) {
		return player.Name(who), nil
	}
	name, err := gs.store.NameOf(ctx, who)
	return cmp.Or(name, Removed), err
}

func (gs *Games) namesIn(ctx context.Context, m *match) ([]player.Name, error) {
	one, err := gs.NameOf(ctx, m.First)
	two, otherErr := gs.NameOf(ctx, m.second)
	return []player.Name{one, two}, cmp.Or(err, otherErr)
}

// stateFor builds every answer.
func (gs *Games) stateFor(ctx context.Context, m *match, who online.PlayerID) (s wire.State, err error) {
	s = gs.knownTo(m, who)
	s.Players, err = gs.namesIn(ctx, m)
	if err == nil && s.You != 0 && m.reason != "" && m.isBetweenPeople() {
		s.Score, err = gs.score(ctx, m)
	}
	return s, err
}

// knownTo takes only the asker's own ships, until the game is over.
func (gs *Games) knownTo(m *match, who online.PlayerID) wire.State {
	s := wire.State{
		ID: m.ID, Version: m.version(), Phase: m.phase(), Turn: m.game.Turn(), Rules: m.spelled,
		Level: wire.Opponent(m.Level), Tournament: m.Tournament,
		Placed:  [2]bool{m.game.Placed(game.One), m.game.Placed(game.Two)},
		Seconds: m.Seconds, Reason: m.reason, Shots: m.announced,
	}
	if winner, won := m.game.Winner(); won {
		s.Winner = winner
		s.Forfeit = m.forfeitFor(who)
		s.Played = int(m.played().Seconds())
	}
	if m.reason == "" && m.deadline != 0 {
		s.Deadline = gs.onTheWall(m.deadline)
	}
	side := m.sideOf(who)
	if side == 0 {
		return s
	}
	s.You = side
	s.Move = m.volleys[side-game.One] + 1
	s.Due = m.game.Due(side)
	s.Fleet = m.placements[side-game.One]
	s.Draft = m.drafts[side-game.One]
	s.Away = m.away
	s.Said = m.said
	s.Rematch = m.offeredBy
	if m.isWaiting() {
		s.Invite = m.Invite
	}
	if m.reason != "" {
		s.EnemyFleet = m.placements[side.Other()-game.One]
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
	return time.Duration(m.ended-m.began) * time.Millisecond
}

// forfeitFor gives a forfeit's text only to its owner and the admin, since it may have the path of a
// file in it, and so somebody's real name.
func (m *match) forfeitFor(who online.PlayerID) string {
	c, _ := m.game.Concession()
	if m.forfeit != "" && (who == online.Admin || m.sideOf(who) == c.Side) {
		return m.forfeit
	}
	return c.Forfeit
}

// Record returns a game that is over, with both fleets and the seed.
func (gs *Games) Record(ctx context.Context, who online.PlayerID, id game.ID) (r record.Record, err error) {
	m, err := gs.look(ctx, id)
	if err != nil {
		return r, err
	}
	if m.reason == "" {
		return r, errNotOver
	}
	r = record.Record{Game: m.game.Clone(), Date: m.Began, Seed: m.Seed, Played: m.played()}
	if c, _ := m.game.Concession(); m.forfeit != "" {
		r.Game = m.unconceded.Clone()
		r.Game.Concede(game.Concession{Side: c.Side, Forfeit: m.forfeitFor(who)})
	}
	names, err := gs.namesIn(ctx, m)
	for i, name := range names {
		side := game.Sides()[i]
		p := record.Player{Kind: record.Human, Name: string(name)}
		if m.levelOf(side) != "" {
			p.Kind = record.Computer
		} else if m.Tournament != "" {
			p.Kind = record.Bot
		}
		r.Players.Set(side, p)
	}
	return r, err
}

// Sight is what anyone may see of a game.
type Sight struct {
	State wire.State // a stranger's
	Rules rules.Set
	Shots []game.Shot

	Fleets [2][]ship.Ship // empty until the game is over
}

// Watch returns what anyone may see of a game.
func (gs *Games) Watch(ctx context.Context, id game.ID) (Sight, error) {
	m, err := gs.look(ctx, id)
	if err != nil {
		return Sight{}, err
	}
	sight := Sight{Rules: m.game.Rules(), Shots: m.game.View(game.One).Shots}
	if m.reason != "" {
		sight.Fleets = [2][]ship.Ship{m.game.Fleet(game.One), m.game.Fleet(game.Two)}
	}
	sight.State, err = gs.stateFor(ctx, m, "")
	return sight, err
}
