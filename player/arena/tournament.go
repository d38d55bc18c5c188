package arena

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/player"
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

// Standing is one player's results.
type Standing struct {
	Name        player.Name
	Games, Wins int
	Shots       Histogram // in the games that it won by sinking the fleet
	Forfeits    Forfeits
	Player      int         // its index in Tournament.Players
	WinsOver    map[int]int // its wins over each of the others, by that index
}

// WinRate is the share of its games that the player won.
func (s Standing) WinRate() float64 {
	return float64(s.Wins) / float64(max(1, s.Games))
}

// Interval is where the true win rate lies.
func (s Standing) Interval() Interval {
	return wilson(s.Wins, s.Games)
}

// ClearlyAbove reports whether a lead over another player can be trusted. That is
// judged on their games against each other.
func (s Standing) ClearlyAbove(other Standing) bool {
	if s.WinsOver == nil { // a standing made by hand has only its totals
		return s.Interval().Low > other.Interval().High
	}
	return beyondChance(s.WinsOver[other.Player], other.WinsOver[s.Player])
}

// Total is the number of games in the whole tournament.
func (t Tournament) Total() int {
	return len(t.pairs()) * t.Games
}

func (t Tournament) pairs() (pairs [][2]int) {
	for i := range t.Players {
		for j := i + 1; j < len(t.Players); j++ {
			pairs = append(pairs, [2]int{i, j})
		}
	}
	return pairs
}

// Run plays the tournament and returns the standings, best first. If ctx ends,
// they hold the games that were finished.
func (t Tournament) Run(ctx context.Context) []Standing {
	table := make([]Standing, len(t.Players))
	for i, p := range t.Players {
		table[i] = Standing{Name: p.Name, Shots: Histogram{}, Player: i, WinsOver: map[int]int{}}
	}
	var mu sync.Mutex
	finished := func(m Match) {
		if t.Finished != nil {
			t.Finished(m)
		}
		mu.Lock()
		defer mu.Unlock()
		score(table, m)
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for from := 0; from < t.Games && ctx.Err() == nil; from += batchSize {
		for _, pair := range t.pairs() {
			group.Go(func() error { return t.playBatch(ctx, pair, from, finished) })
		}
	}
	group.Wait() // its only error is that ctx has ended
	slices.SortStableFunc(table, func(a, b Standing) int { return b.Wins*max(1, a.Games) - a.Wins*max(1, b.Games) })
	return table
}

func (t Tournament) playBatch(ctx context.Context, pair [2]int, from int, finished func(Match)) error {
	one, two := t.Players[pair[0]].New(), t.Players[pair[1]].New()
	defer one.Close()
	defer two.Close()
	pairSeed := t.Seed.Derive("pair", pair[0]*len(t.Players)+pair[1])
	for n := from; n < min(t.Games, from+batchSize) && ctx.Err() == nil; n++ {
		seed := pairSeed.Derive("game", n)
		start := time.Now()
		id := game.ID(fmt.Sprintf("%d-%d-%d", pair[0]+1, pair[1]+1, n+1))
		g := game.New(id, t.Rules, game.One+game.Side(n%2))
		player.Play(g, one.Enter(t.Rules, seed.Derive("side", 1)), two.Enter(t.Rules, seed.Derive("side", 2)))
		if ctx.Err() != nil {
			break // a bot that we killed has not forfeited
		}
		one.Debrief(player.DebriefOf(g, game.One))
		two.Debrief(player.DebriefOf(g, game.Two))
		finished(Match{Game: g, Seed: seed, Played: time.Since(start), Players: pair})
	}
	return ctx.Err()
}

func score(table []Standing, m Match) {
	side, _ := m.Game.Winner()
	winner := &table[m.Players[side-game.One]]
	loser := &table[m.Players[side.Other()-game.One]]
	winner.Games++
	loser.Games++
	winner.Wins++
	winner.WinsOver[loser.Player]++
	if c, conceded := m.Game.Concession(); conceded {
		loser.Forfeits.add(c.Forfeit)
	} else {
		winner.Shots[m.Game.Fired(side)]++
	}
}
