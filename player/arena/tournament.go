// Package arena plays many games on all cores, and keeps their statistics.
//
// Work is cut into batches whose size does not depend on the number of cores,
// and every game has its own seed, so a seed gives the same results anywhere.
// Only totals are kept, so memory does not grow with the number of games.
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

// batchSize is the most games that one entrant plays in a row.
const batchSize = 100

// Contender is a player that can be entered in several series at once.
type Contender struct {
	Name player.Name
	New  func() series.Entrant
}

// Tournament is a round robin, in which the two of a pair take turns to fire
// first.
type Tournament struct {
	Rules   rules.Set
	Players []Contender
	Games   int // for each pair
	Seed    game.Seed
	// Finished, if set, is called with each game, from several goroutines at once.
	Finished func(FinishedGame)
}

// FinishedGame is a game of a tournament that has been played.
type FinishedGame struct {
	Game    *game.Game
	Seed    game.Seed
	Played  time.Duration
	Players Pair // side One and side Two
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
	first := game.One
	if n%2 == 1 {
		first = game.Two
	}
	return Pairing{
		ID:    game.ID(fmt.Sprintf("%d-%d-%d", pair[0]+1, pair[1]+1, n+1)),
		First: first,
		Seed:  t.Seed.Derive("pair", pair[0]*len(t.Players)+pair[1]).Derive("game", n),
	}
}

// Run plays the tournament and returns the standings, best first. If ctx ends,
// they hold the games that were finished.
func (t Tournament) Run(ctx context.Context) []Standing {
	table := t.NewTable()
	var mu sync.Mutex
	finished := func(f FinishedGame) {
		if t.Finished != nil {
			t.Finished(f)
		}
		mu.Lock()
		defer mu.Unlock()
		table.Add(ResultOf(f.Game, f.Players))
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

func (t Tournament) playBatch(ctx context.Context, pair Pair, from int, finished func(FinishedGame)) error {
	one, two := t.Players[pair[0]].New(), t.Players[pair[1]].New()
	defer one.Close()
	defer two.Close()
	for n := from; n < min(t.Games, from+batchSize) && ctx.Err() == nil; n++ {
		pairing := t.Pairing(pair, n)
		start := time.Now()
		g := game.New(pairing.ID, t.Rules, pairing.First)
		playerOne := one.Enter(t.Rules, pairing.Seed.Derive("side", 1))
		playerTwo := two.Enter(t.Rules, pairing.Seed.Derive("side", 2))
		player.Play(g, playerOne, playerTwo)
		if ctx.Err() != nil {
			break // a bot that we killed has not forfeited
		}
		one.Finish(series.EndingOf(g, game.One))
		two.Finish(series.EndingOf(g, game.Two))
		finished(FinishedGame{Game: g, Seed: pairing.Seed, Played: time.Since(start), Players: pair})
	}
	return ctx.Err()
}
