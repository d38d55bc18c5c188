// Package bridge plays a bot that speaks the line protocol in a tournament on a server.
package bridge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// Watcher is told what happens, from several goroutines at once.
type Watcher interface {
	// Progress counts the bot's own games, once the tournament has started.
	Progress(played, total int)
	// Connection is told the error when the server is lost, and nil when it is back.
	Connection(err error)
	// Forfeit explains a game that the bot has lost by a fault.
	Forfeit(f bot.Finding)
}

// Bridge is a bot in a tournament that its client has entered.
type Bridge struct {
	Client     *remote.Client
	Tournament wire.Listing
	Bot        *bot.Program
	Watcher    Watcher

	playing sync.Map // has the game.ID of each game that is being played

	mu     sync.Mutex
	series map[player.Name]*pairing // by opponent
	cutOff bool
}

// pairing is the games against one opponent. As on one machine, one process plays them all.
type pairing struct {
	mu     sync.Mutex // is held through a game
	bot    bot.Watched
	played int
}

// Run plays until the tournament is over, and returns its standings.
func (b *Bridge) Run(ctx context.Context) (t wire.Tournament, err error) {
	b.series = map[player.Name]*pairing{}
	games, playing := errgroup.WithContext(ctx)
	games.Go(func() error {
		return b.askForGames(playing, func(id game.ID) {
			games.Go(func() error { return b.play(playing, id) })
		})
	})
	err = games.Wait()
	for _, s := range b.series {
		s.bot.Close()
	}
	if err != nil {
		return t, err
	}
	err = b.retry(ctx, func(ctx context.Context) (err error) {
		t, err = b.Client.Tournament(ctx, b.Tournament.ID)
		return err
	})
	return t, err
}

// askForGames calls begin with each game that is not being played yet.
func (b *Bridge) askForGames(ctx context.Context, begin func(game.ID)) error {
	var after online.Version
	for {
		var f wire.Fixtures
		err := b.retry(ctx, func(ctx context.Context) (err error) {
			f, err = b.Client.Fixtures(ctx, b.Tournament.ID, after)
			return err
		})
		if err != nil || f.Phase == wire.Finished {
			return err
		}
		if f.Phase == wire.Playing {
			b.Watcher.Progress(f.Played, f.Total)
		}
		for _, id := range f.Games {
			if _, isBegun := b.playing.LoadOrStore(id, true); !isBegun {
				begin(id)
			}
		}
		if len(f.Games) == 0 {
			pause(ctx, time.Second/10) // a server that is stopping answers at once
		}
		if f.Version < after { // it has been restored from a backup
			f.Version = 0
		}
		after = f.Version
	}
}

func (b *Bridge) seriesAgainst(ctx context.Context, opponent player.Name) *pairing {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.series[opponent] == nil {
		b.series[opponent] = &pairing{bot: b.Bot.Watched(ctx)}
	}
	return b.series[opponent]
}

// retry makes a request again for as long as the server cannot be reached.
func (b *Bridge) retry(ctx context.Context, request func(context.Context) error) error {
	err := online.Retry(ctx, b.noteConnection, func() error { return request(ctx) })
	if err == nil {
		b.noteConnection(nil)
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

func (b *Bridge) noteConnection(err error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if cutOff := err != nil; cutOff != b.cutOff {
		b.cutOff = cutOff
		b.Watcher.Connection(err)
	}
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}

// gameInPlay is one game on the server, and the bot that is playing it.
type gameInPlay struct {
	*remote.BotGame
	bot    player.Player
	chosen map[space.Coord]bool // by that bot, since it took the game up
}

// startGame tells the bot of a new game, which may have had shots already.
func (g *gameInPlay) startGame(entrant series.Entrant) {
	g.bot = entrant.Enter(g.State.Rules, game.NewSeed())
	g.chosen = map[space.Coord]bool{}
}

func (b *Bridge) play(ctx context.Context, id game.ID) error {
	defer b.playing.Delete(id)
	g := &gameInPlay{BotGame: b.Client.BotGame(id)}
	err := b.retry(ctx, g.Load)
	if err == nil && g.State.Phase != player.Over {
		err = b.playInSeries(ctx, g)
	}
	if remote.CodeOf(err) == wire.NotFound { // it began after a backup that has been restored
		return nil
	}
	return err
}

func (b *Bridge) playInSeries(ctx context.Context, g *gameInPlay) error {
	opponent := player.Name(g.State.Players.Of(g.State.Side.Other()).Name)
	s := b.seriesAgainst(ctx, opponent)
	s.mu.Lock()
	defer s.mu.Unlock()
	fault, err := b.playOut(ctx, g, s.bot)
	if err != nil {
		return err
	}
	step := fmt.Sprint("a game against ", opponent)
	if fault != nil {
		b.Watcher.Forfeit(s.bot.Explain(step, fault))
	} else if g.State.Result.Concession == (game.Concession{Side: g.State.Side, Forfeit: wire.OutOfTime}) {
		b.Watcher.Forfeit(bot.Finding{Step: step, Err: errOutOfTime, Advice: outOfTimeAdvice})
	}
	won := g.State.Result.Winner == g.State.Side
	s.bot.Finish(series.Ending{View: g.State.View, Enemy: g.State.Result.Enemy, Won: won, Forfeit: fault != nil})
	s.played++
	if s.played == b.Tournament.GamesPerPair {
		s.bot.Close()
		s.bot = b.Bot.Watched(ctx) // which starts only if the admin has some games replayed
		s.played = 0
	}
	return nil
}

var errOutOfTime = errors.New("the server's clock ran out")

const outOfTimeAdvice = "The move did not reach the server in time. Check the network, keep this machine awake, " +
	"and if it is busy, play fewer games at a time with --at-once."

// playOut plays to the end of the game. It returns the bot's fault, if it had to resign.
func (b *Bridge) playOut(ctx context.Context, g *gameInPlay, entrant series.Entrant) (fault, err error) {
	g.startGame(entrant)
	for g.State.Phase != player.Over {
		request := g.Wait
		if g.State.MustMove {
			var action player.Action
			action, fault = g.choose()
			if fault != nil {
				action = player.Resign{Forfeit: fault.Error()}
			}
			request = func(ctx context.Context) error { return g.Do(ctx, action) }
		}
		if ctx.Err() != nil {
			return nil, ctx.Err() // a bot that we have stopped has not forfeited
		}
		err := b.retry(ctx, request)
		if remote.CodeOf(err) != "" {
			err = b.catchUp(ctx, g, err, entrant)
		}
		if err != nil {
			return nil, err
		}
	}
	return fault, nil
}

// catchUp drops a refusal if the game is not as the bot knew it: its clock has run out, another
// copy of this entrant has moved, or a backup has been restored. The bot then takes it up afresh.
func (b *Bridge) catchUp(ctx context.Context, g *gameInPlay, refusal error, entrant series.Entrant) error {
	known := g.State.Version
	if err := b.retry(ctx, g.Load); err != nil {
		return err
	}
	if g.State.Version == known {
		return refusal
	}
	if g.State.Phase != player.Over {
		g.startGame(entrant)
	}
	return nil
}

// choose asks the bot for its next move. It fails unless that is legal, so that the server need not be asked.
func (g *gameInPlay) choose() (player.Action, error) {
	if len(g.State.Fleet) < len(g.State.Rules.Fleet) {
		fleet, err := player.LegalFleet(g.bot, g.State.Rules)
		return player.Arrange{Fleet: fleet}, err
	}
	volley, err := g.aim()
	if err != nil {
		return nil, err
	}
	if err := rules.CheckVolley(g.State.EnemyWaters(), volley, g.State.Due); err != nil {
		return nil, fmt.Errorf("illegal shot: %w", err)
	}
	return player.Fire{Volley: volley}, nil
}

// aim asks the bot for a volley, and again for each square that was fired at before it took the
// game up. It has been told of those shots, but many bots remember only their own.
func (g *gameInPlay) aim() (volley []space.Coord, err error) {
	view := g.State.View
	for {
		squares, err := g.bot.Aim(view)
		if err != nil {
			return nil, err
		}
		asksAgain := false
		for _, c := range squares {
			if !g.chosen[c] && g.isFiredAt(c) {
				asksAgain = true
			} else {
				volley = append(volley, c)
			}
			g.chosen[c] = true
		}
		if !asksAgain {
			return volley, nil
		}
		view.Due = max(1, g.State.Due-len(volley))
	}
}

func (g *gameInPlay) isFiredAt(c space.Coord) bool {
	return slices.ContainsFunc(g.State.Shots, func(s game.Shot) bool { return s.By == g.State.Side && s.At == c })
}
