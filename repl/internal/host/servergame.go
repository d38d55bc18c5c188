package host

import (
	"context"
	"errors"
	"math"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// serverGame is a seat on a server. It is also the match's GameControls.
type serverGame struct {
	host       *Server
	ctx        context.Context
	seat       player.Remote
	match      *match.Match
	sawPlacing bool          // or else the fleet is not known to have been placed by hand
	notes      record.Record // of which berths were dealt, and nothing else
	finished   record.Record // once it has been fetched
}

func (g *serverGame) Begin(ctx context.Context) (_ *match.Match, err error) {
	g.ctx = ctx
	setup := match.Setup{Console: g.host.Console, Seats: []player.Seat{dealtSeat{g.seat, g}}, GameControls: g}
	setup.OnEnd = func(player.State) []string { return g.keep(ctx) }
	if g.match, err = match.Begin(ctx, setup, math.MaxInt); err != nil {
		return nil, err
	}
	g.sawPlacing = g.match.In(match.Placing)
	g.match.Introduce()
	return g.match, nil
}

// keep stores a finished game on this machine, and returns what to say of that.
func (g *serverGame) keep(ctx context.Context) (notice []string) {
	r, err := g.seat.Record(ctx)
	if err != nil {
		return []string{"The game is not stored here yet: " + prose.Plain(err.Error()) + ". It will be later."}
	}
	if g.match == nil {
		g.host.findStored()
	}
	r.Dealt = g.notes.Dealt
	if you, _ := r.Human(); !g.sawPlacing {
		r = r.WithDealt(you, r.Game.Fleet(you)...)
	}
	if r.Game.Over() {
		g.finished = r
	}
	if !g.host.keep(g.seat, r) {
		return nil
	}
	return coach.NextLevel(r, g.host.Archive.Recent)
}

func (g *serverGame) Reminder() string {
	return g.match.Reminder()
}

func (g *serverGame) Record() (record.Record, error) {
	if g.finished.Game == nil {
		return record.Record{}, errors.New("a game on a server has a record only once it has been won")
	}
	return g.finished, nil
}

func (g *serverGame) Rematch(ctx context.Context) (Game, error) {
	seat, err := g.seat.Rematch(ctx)
	if err != nil {
		return nil, err
	}
	if g.match.AgainstRemotePerson() {
		g.host.Console.Say("",
			"A new game: a rematch. It begins once you have both asked for it, and the first shot changes sides.")
	} else {
		g.host.Console.Say("", "A new game: a rematch.")
	}
	return g.host.At(seat), nil
}

func (g *serverGame) Leave() (notice []string, err error) {
	if g.withdraw() {
		return []string{"Your offer of a game is withdrawn."}, nil
	}
	return []string{"Your game goes on, and so does any clock. Type r to come back."}, nil
}

func (g *serverGame) Quit() (notice []string) {
	if g.withdraw() {
		return []string{"Your offer of a game is withdrawn."}
	}
	return append([]string{"Your game goes on, and so does any clock."}, g.host.Client.Return(g.host.Flags)...)
}

// withdraw tells the server that the person is going, and reports whether that has ended the game.
func (g *serverGame) withdraw() bool {
	ctx, stop := context.WithTimeout(context.WithoutCancel(g.ctx), briefly/2)
	defer stop()
	if g.seat.Leave(ctx) != nil || g.match.CanBeRematched() {
		return false
	}
	state, err := g.seat.State(ctx, 0)
	return err == nil && state.Phase == player.Over && state.Result.Winner == 0
}

func (g *serverGame) Undo(game.Side, int) (int, error) {
	return 0, errors.New("a shot on a server cannot be undone")
}

func (g *serverGame) NoteHelp(help record.Help) {
	g.seat.NoteHelp(help)
}

func (g *serverGame) NoteDealt(side game.Side, berths []ship.Ship) {
	g.notes = g.notes.WithDealt(side, berths...)
}

func (g *serverGame) NoteChosen(side game.Side, berth ship.Ship) {
	g.notes = g.notes.WithChosen(side, berth)
}

func (g *serverGame) Dice(game.Side, int) game.Seed {
	return game.NewSeed()
}

// dealtSeat tells the server when dice have chosen the whole fleet.
type dealtSeat struct {
	player.Remote
	game *serverGame
}

func (s dealtSeat) Do(ctx context.Context, a player.Action) error {
	if arrange, ok := a.(player.Arrange); ok {
		v := s.game.match.View()
		arrange.IsDealt = s.game.notes.IsDealtWhole(v.Side, v.Rules, arrange.Fleet)
		a = arrange
	}
	return s.Remote.Do(ctx, a)
}
