// Package bridge plays a bot that speaks the line protocol in a tournament on a server.
package bridge

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/player/online"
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

	mu      sync.Mutex
	playing map[game.ID]bool
	series  map[player.Name]*pairing // by opponent
	cutOff  bool
}

// pairing is the games against one opponent. As on one machine, one process plays them all.
type pairing struct {
	mu     sync.Mutex // is held through a game
	bot    bot.Watched
	played int
}

// Run plays until the tournament is over, and returns its standings.
func (b *Bridge) Run(ctx context.Context) (t wire.Tournament, err error) {
	b.playing = map[game.ID]bool{}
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
			if b.claim(id) {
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

func (b *Bridge) claim(id game.ID) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	isNew := !b.playing[id]
	b.playing[id] = true
	return isNew
}

func (b *Bridge) release(id game.ID) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.playing, id)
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
	return cmp.Or(ctx.Err(), err)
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
