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
		err = gs.Cache.Await(ctx, id, stop.Done(), func(latest *storedGame) bool {
			g = latest.snapshot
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

func (g *snapshot) version() online.Version {
	return online.Version(1 + g.events)
}

// Removed is shown in place of the name of a player whom the admin has removed.
const Removed player.Name = "(removed)"

// NameOf returns the name of a player or a level. An empty seat has none.
func (gs *Games) NameOf(ctx context.Context, who online.PlayerID) (player.Name, error) {
	if who == "" || slices.Contains(ai.Levels(), ai.Level(who)) {
		return player.Name(who), nil
	}
	p, err := gs.store.Player(ctx, who)
	if err != nil {
		return "", err
	}
	if p.Name == "" {
		return Removed, nil
	}
	return p.Name, nil
}

// namesIn returns the names of side One and side Two.
func (gs *Games) namesIn(ctx context.Context, g snapshot) ([]player.Name, error) {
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
func (gs *Games) stateFor(ctx context.Context, g snapshot, who online.PlayerID) (s wire.State, err error) {
	s = gs.knownTo(g, who)
	s.Players, err = gs.namesIn(ctx, g)
	if err == nil && s.You != 0 && g.reason != "" && g.isBetweenPeople() {
		s.Score, err = gs.score(ctx, g)
	}
	return s, err
}

// knownTo returns what someone may know of a game. Until it is over, that has only their own ships.
func (gs *Games) knownTo(g snapshot, who online.PlayerID) wire.State {
	s := wire.State{
		ID: g.ID, Version: g.version(), Phase: g.phase(), Turn: g.turn, Rules: wire.RulesOf(g.set),
		Level: wire.Opponent(g.Level), Tournament: g.Tournament,
		Placed:  [2]bool{g.hasPlaced(game.One), g.hasPlaced(game.Two)},
		Seconds: g.Seconds, Reason: g.reason, Shots: g.announced,
	}
	if g.winner != 0 {
		s.Winner = g.winner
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
	s.Due = g.due.Of(side)
	s.Fleet = wire.Placements(g.set, g.fleets.Of(side))
	s.Draft = g.drafts.Of(side)
	s.Away = [2]bool{g.isAway.One, g.isAway.Two}
	s.Said = g.said
	s.Rematch = g.rematchOfferedBy
	s.RematchOf = g.Previous
	if g.isWaiting() {
		s.Invite = g.Invite
	}
	if g.reason != "" {
		s.EnemyFleet = wire.Placements(g.set, g.fleets.Of(side.Other()))
	}
	return s
}

func (g *snapshot) phase() player.Phase {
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

func (g *snapshot) played() time.Duration {
	return g.ended.Sub(g.began)
}

// forfeitFor gives a forfeit's text only to its owner and the admin, since it may have the path of a
// file in it, and so somebody's real name.
func (g *snapshot) forfeitFor(who online.PlayerID) string {
	if g.forfeit != "" && (who == online.Admin || g.sideOf(who) == g.concession.Side) {
		return g.forfeit
	}
	return g.concession.Forfeit
}

// Record returns a game that is over, with both fleets and the seed.
func (gs *Games) Record(ctx context.Context, who online.PlayerID, id game.ID) (r record.Record, err error) {
	var g snapshot
	err = gs.Cache.Look(ctx, id, func(latest *storedGame) {
		g = latest.snapshot
		r.Game = latest.cloneFor(who)
	})
	if err != nil {
		return record.Record{}, err
	}
	if g.reason == "" {
		return record.Record{}, errNotOver
	}
	r.Date, r.Seed, r.Played = g.Began, g.Seed, g.played()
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

// cloneFor returns a copy of the game, with as much of any forfeit's text as someone may know.
func (g *storedGame) cloneFor(who online.PlayerID) *game.Game {
	if g.forfeit == "" {
		return g.game.Clone()
	}
	clone := g.unconceded.Clone()
	clone.Concede(game.Concession{Side: g.concession.Side, Forfeit: g.forfeitFor(who)})
	return clone
}

// PublicGame is what anyone may see of a game. Its lists must not be changed.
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
	public := PublicGame{Rules: g.set, Shots: g.shots}
	if g.reason != "" {
		public.Fleets = g.fleets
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
	shots := g.shots[:min(len(g.shots), len(s.Shots))] // the game may have gone on since
	for _, attacker := range []game.Side{game.Two, game.One} {
		view := game.View{Rules: g.set, Side: attacker, Shots: shots}
		s.KnownBoards = append(s.KnownBoards, knownBoardOf(view))
	}
	return s, nil
}

// ShotsBesideCharts returns those that tell more than the charts do: the latest, and the asker's that sank a ship.
func ShotsBesideCharts(state wire.State) []wire.Shot {
	const latest = 2*rules.MaxVolley + 1 // a volley of each side's, and the shot that shows where they begin
	kept := []wire.Shot{}
	for i, shot := range state.Shots {
		if i >= len(state.Shots)-latest || shot.By == state.You && shot.Result == game.Sunk.String() {
			kept = append(kept, shot)
		}
	}
	return kept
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
