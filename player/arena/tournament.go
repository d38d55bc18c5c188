package arena

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// Tournament is a round robin, in which the two of a pair take turns to fire
// first.
type Tournament struct {
	Rules   rules.Set
	Players []Contender
	Games   int // for each pair
	Seed    game.Seed
	// Finished, if set, is called with each game, from several goroutines at once.
	Finished func(Match)
}

// Match is a finished game of a tournament.
type Match struct {
	Game    *game.Game
	Seed    game.Seed
	Played  time.Duration
	Players [2]int // side One and side Two, as indexes of Tournament.Players
}

// Total is the number of games in the whole tournament.
func (t Tournament) Total() int {
	return len(t.Pairs()) * t.Games
}

// Pair is two players, as indexes of Tournament.Players.
type Pair [2]int

// Pairs lists who meets whom.
func (t Tournament) Pairs() (pairs []Pair) {
	for i := range t.Players {
		for j := i + 1; j < len(t.Players); j++ {
			pairs = append(pairs, Pair{i, j})
		}
	}
	return pairs
}

// Pairing is a game that is to be played. The first of its pair is side One.
type Pairing struct {
	ID    game.ID
	First game.Side
	Seed  game.Seed
}

// Pairing returns a pair's nth game, counting from 0.
func (t Tournament) Pairing(pair Pair, n int) Pairing {
	return Pairing{
		ID:    game.ID(fmt.Sprintf("%d-%d-%d", pair[0]+1, pair[1]+1, n+1)),
		First: game.One + game.Side(n%2),
		Seed:  t.Seed.Derive("pair", pair[0]*len(t.Players)+pair[1]).Derive("game", n),
	}
}

// Run plays the tournament and returns the standings, best first. If ctx ends,
// they hold the games that were finished.
func (t Tournament) Run(ctx context.Context) []Standing {
	table := t.NewTable()
	var mu sync.Mutex
	finished := func(m Match) {
		if t.Finished != nil {
			t.Finished(m)
		}
		mu.Lock()
		defer mu.Unlock()
		table.Add(ResultOf(m.Game, m.Players))
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for from := 0; from < t.Games && ctx.Err() == nil; from += batchSize {
		for _, pair := range t.Pairs() {
			group.Go(func() error { return t.playBatch(ctx, pair, from, finished) })
		}
	}
	group.Wait() // its only error is that ctx has ended
	return table.Standings()
}

func (t Tournament) playBatch(ctx context.Context, pair Pair, from int, finished func(Match)) error {
	one, two := t.Players[pair[0]].New(), t.Players[pair[1]].New()
	defer one.Close()
	defer two.Close()
	for n := from; n < min(t.Games, from+batchSize) && ctx.Err() == nil; n++ {
		f := t.Pairing(pair, n)
		start := time.Now()
		g := game.New(f.ID, t.Rules, f.First)
		player.Play(g, one.Enter(t.Rules, f.Seed.Derive("side", 1)), two.Enter(t.Rules, f.Seed.Derive("side", 2)))
		if ctx.Err() != nil {
			break // a bot that we killed has not forfeited
		}
		one.Finish(series.EndingOf(g, game.One))
		two.Finish(series.EndingOf(g, game.Two))
		finished(Match{Game: g, Seed: f.Seed, Played: time.Since(start), Players: pair})
	}
	return ctx.Err()
}
