package games

import (
	"context"
	"slices"
	"time"

	"github.com/battleship/battleship/board/space"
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

// Await returns what someone may know of a game, once its version is not the known one, or stop ends. It may
// be an earlier version, if a backup has been restored.
func (gs *Games) Await(
	ctx context.Context, who online.PlayerID, id game.ID, known online.Version, stop context.Context,
) (wire.State, error) {
	g, err := gs.look(ctx, id)
	if err != nil {
		return wire.State{}, err
	}
	if side := g.sideOf(who); side != 0 {
		var done func()
		stop, done, err = gs.attend(ctx, g, side, known > 0, stop)
		defer done()
		if err != nil {
			return wire.State{}, err
		}
	}
	if known > 0 {
		err = gs.cache.Await(ctx, id, stop.Done(), func(latest *storedGame) bool {
			g = latest
			return g.version() != known
		})
		if err != nil {
			return wire.State{}, err
		}
	}
	return gs.stateFor(ctx, g, who)
}

// AwaitTurn returns a player's state once their next fleet or volley is due, or stop ends.
func (gs *Games) AwaitTurn(
	ctx context.Context, who online.PlayerID, state wire.State, stop context.Context,
) (_ wire.State, err error) {
	var seen online.Version
	for state.IsWaitingOnOthers() && state.Version > seen { // the version stays the same only if stop has ended
		seen = state.Version
		if state, err = gs.Await(ctx, who, state.ID, seen, stop); err != nil {
			return state, err
		}
	}
	return state, nil
}

func (g *storedGame) version() online.Version {
	return online.Version(1 + g.events)
}

// Removed is shown in place of the name of a player whom the admin has removed.
const Removed player.Name = "(removed)"

// NameOf returns the name of a player or a level. An empty seat has none.
func (gs *Games) NameOf(ctx context.Context, who online.PlayerID) (player.Name, error) {
	if who == "" || slices.Contains(ai.Levels(), ai.Level(who)) {
		return player.Name(who), nil
	}
	name, err := gs.store.NameOf(ctx, who)
	if err != nil {
		return "", err
	}
	if name == "" {
		return Removed, nil
	}
	return name, nil
}

// namesIn returns the names of side One and side Two.
func (gs *Games) namesIn(ctx context.Context, g *storedGame) ([]player.Name, error) {
	one, err := gs.NameOf(ctx, g.First)
	if err != nil {
		return nil, err
	}
	two, err := gs.NameOf(ctx, g.second)
	if err != nil {
		return nil, err
	}
	return []player.Name{one, two}, nil
}

// stateFor returns what someone may know of a game, with the names and the score that the database has.
func (gs *Games) stateFor(ctx context.Context, g *storedGame, who online.PlayerID) (s wire.State, err error) {
	s = gs.knownTo(g, who)
	s.Players, err = gs.namesIn(ctx, g)
	if err == nil && s.You != 0 && g.reason != "" && g.isBetweenPeople() {
		s.Score, err = gs.score(ctx, g)
	}
	return s, err
}

// knownTo returns what someone may know of a game. Until it is over, that has only their own ships.
func (gs *Games) knownTo(g *storedGame, who online.PlayerID) wire.State {
	set := g.game.Rules()
	s := wire.State{
		ID: g.ID, Version: g.version(), Phase: g.phase(), Turn: g.game.Turn(), Rules: wire.RulesOf(set),
		Level: wire.Opponent(g.Level), Tournament: g.Tournament,
		Placed:  [2]bool{g.game.Placed(game.One), g.game.Placed(game.Two)},
		Seconds: g.Seconds, Reason: g.reason, Shots: g.announced,
	}
	if winner, won := g.game.Winner(); won {
		s.Winner = winner
		s.Forfeit = g.forfeitFor(who)
		s.Played = int(g.played().Seconds())
	}
	if g.reason == "" && g.deadline != 0 {
		s.Deadline = gs.onTheWall(g.deadline)
	}
	side := g.sideOf(who)
	if side == 0 {
		return s
	}
	s.You = side
	s.Move = g.volleys.Of(side) + 1
	s.Due = g.game.Due(side)
	s.Fleet = wire.Placements(set, g.game.Fleet(side))
	s.Draft = g.drafts.Of(side)
	s.Away = [2]bool{g.isAway.One, g.isAway.Two}
	s.Said = g.said
	s.Rematch = g.rematchOfferedBy
	if g.isWaiting() {
		s.Invite = g.Invite
	}
	if g.reason != "" {
		s.EnemyFleet = wire.Placements(set, g.game.Fleet(side.Other()))
	}
	return s
}

func (g *storedGame) phase() player.Phase {
	switch {
	case g.reason != "":
		return player.Over
	case g.isWaiting():
		return wire.Waiting
	case g.isReady():
		return player.Battle
	}
	return player.Placing
}

func (g *storedGame) played() time.Duration {
	return time.Duration(g.ended-g.began) * time.Millisecond
}

// forfeitFor gives a forfeit's text only to its owner and the admin, since it may have the path of a
// file in it, and so somebody's real name.
func (g *storedGame) forfeitFor(who online.PlayerID) string {
	c, _ := g.game.Concession()
	if g.forfeit != "" && (who == online.Admin || g.sideOf(who) == c.Side) {
		return g.forfeit
	}
	return c.Forfeit
}

// Record returns a game that is over, with both fleets and the seed.
func (gs *Games) Record(ctx context.Context, who online.PlayerID, id game.ID) (r record.Record, err error) {
	g, err := gs.look(ctx, id)
	if err != nil {
		return r, err
	}
	if g.reason == "" {
		return r, errNotOver
	}
	r = record.Record{Game: g.game.Clone(), Date: g.Began, Seed: g.Seed, Played: g.played()}
	if c, _ := g.game.Concession(); g.forfeit != "" {
		r.Game = g.unconceded.Clone()
		r.Game.Concede(game.Concession{Side: c.Side, Forfeit: g.forfeitFor(who)})
	}
	names, err := gs.namesIn(ctx, g)
	if err != nil {
		return r, err
	}
	for _, side := range game.Sides() {
		p := record.Player{Kind: record.Human, Name: string(wire.PerSide(names).Of(side))}
		if g.levelOf(side) != "" {
			p.Kind = record.Computer
		} else if g.Tournament != "" {
			p.Kind = record.Bot
		}
		r.Players.Set(side, p)
	}
	return r, nil
}

// PublicGame is what anyone may see of a game.
type PublicGame struct {
	State wire.State // a stranger's
	Rules rules.Set
	Shots []game.Shot

	Fleets game.PerSide[[]ship.Ship] // empty until the game is over
}

// Watch returns what anyone may see of a game.
func (gs *Games) Watch(ctx context.Context, id game.ID) (PublicGame, error) {
	g, err := gs.look(ctx, id)
	if err != nil {
		return PublicGame{}, err
	}
	public := PublicGame{Rules: g.game.Rules(), Shots: g.game.View(game.One).Shots}
	if g.reason != "" {
		public.Fleets = game.PerSide[[]ship.Ship]{One: g.game.Fleet(game.One), Two: g.game.Fleet(game.Two)}
	}
	public.State, err = gs.stateFor(ctx, g, "")
	return public, err
}

// WithKnownBoards adds to a state what its shots prove about each side's board, for a client that knows no
// rules.
func (gs *Games) WithKnownBoards(ctx context.Context, s wire.State) (wire.State, error) {
	g, err := gs.look(ctx, s.ID)
	if err != nil {
		return s, err
	}
	shots := g.game.View(game.One).Shots
	shots = shots[:min(len(shots), len(s.Shots))] // the game may have gone on since
	for _, attacker := range []game.Side{game.Two, game.One} {
		view := game.View{Rules: g.game.Rules(), Side: attacker, Shots: shots}
		s.KnownBoards = append(s.KnownBoards, knownBoardOf(view))
	}
	return s, nil
}

func knownBoardOf(attacker game.View) wire.KnownBoard {
	symbols := map[game.Mark]byte{
		game.Untried: '.', game.Missed: 'o', game.Damaged: 'x', game.Wrecked: '#', game.Empty: '-',
	}
	marks, owners, size := attacker.Chart(), attacker.SunkShips(), attacker.Rules.Size
	var known wire.KnownBoard
	squaresOf := map[ship.Name][]space.Coord{}
	for row := range slices.Chunk(size.Coords(), size.Cols) {
		var line []byte
		for _, c := range row {
			line = append(line, symbols[marks.At(c)])
			squaresOf[owners[c]] = append(squaresOf[owners[c]], c)
		}
		known.Rows = append(known.Rows, string(line))
	}
	var wrecks []ship.Ship
	for _, class := range attacker.Rules.Fleet {
		if squares := squaresOf[class.Name]; len(squares) == class.Length {
			wrecks = append(wrecks, ship.Ship{Name: class.Name, Bow: squares[0], Stern: squares[class.Length-1]})
		}
	}
	known.Wrecks = wire.Draft(attacker.Rules, wrecks)
	return known
}
