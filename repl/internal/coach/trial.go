package coach

import (
	"cmp"
	"context"
	"math"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/ship"
)

// trial is the shots that a fresh expert needs, in some games.
type trial struct {
	Games  int     `json:"games"`
	Mean   float64 `json:"mean_shots"`
	Spread float64 `json:"spread"` // the standard deviation
}

// isSolo reports whether side One has fired with no fleet of its own, as in a daily game.
func isSolo(g *game.Game) bool {
	return len(g.Fleet(game.One)) == 0
}

// trialGames is fewer for larger rules, so that a trial takes about the same time.
func trialGames(set rules.Set) int {
	const classic, fewest = 120, 3
	squares := float64(set.Size.Rows*set.Size.Cols) / 100
	work := squares * squares * float64(len(set.Fleet)) / 5
	return int(min(classic, max(fewest, classic/work)))
}

// try plays the expert that people meet against a fleet, or against random ones if it is nil.
func try(ctx context.Context, g *game.Game, fleet []ship.Ship, step func()) (*trial, error) {
	set, habits := g.Rules(), ai.Habits{Expect: ai.ExpectPeople}
	if isSolo(g) { // whose fleet is known to be random
		habits.Expect = ai.ExpectRandom
	}
	shots := make([]float64, trialGames(set))
	cores := runtime.GOMAXPROCS(0)
	var group errgroup.Group
	for core := range cores {
		group.Go(func() (err error) {
			expert := series.Computer(ai.Expert, habits)
			for n := core; n < len(shots) && err == nil && ctx.Err() == nil; n += cores {
				shots[n], err = shotsToSink(expert, set, fleet, game.Seed(n))
				step()
			}
			return cmp.Or(err, ctx.Err())
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	t := &trial{Games: len(shots)}
	for _, n := range shots {
		t.Mean += n / float64(t.Games)
	}
	for _, n := range shots {
		t.Spread += (n - t.Mean) * (n - t.Mean) / float64(t.Games-1)
	}
	t.Spread = math.Sqrt(t.Spread)
	return t, nil
}

func shotsToSink(e series.Entrant, set rules.Set, fleet []ship.Ship, seed game.Seed) (shots float64, err error) {
	if fleet == nil {
		if fleet, err = placing.Random.Fleet(set, seed, 0); err != nil {
			return 0, err
		}
	}
	v, err := solo.Shoot(e.Enter(set, seed).Aim, set, fleet)
	return float64(len(v.Shots)), err
}

// lead is how many more shots one trial took than another, or 0 if that could be chance.
func (t trial) lead(other trial) float64 {
	margin := 2 * math.Sqrt(t.Spread*t.Spread/float64(t.Games)+other.Spread*other.Spread/float64(other.Games))
	if lead := t.Mean - other.Mean; math.Abs(lead) > margin {
		return lead
	}
	return 0
}
