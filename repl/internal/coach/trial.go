package coach

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/placing"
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

// trialGames is how many games a trial has. It is fewer for larger rules, so that every trial takes
// about the same time.
func trialGames(set rules.Set) int {
	const classic, fewest = 120, 3
	const classicSquares, classicShips = 100, 5
	area := float64(set.Size.Rows*set.Size.Cols) / classicSquares
	work := area * area * float64(len(set.Fleet)) / classicShips
	return int(min(classic, max(fewest, classic/work)))
}

// runTrial plays the expert that people meet against a fleet, or against random ones if it is nil.
func runTrial(ctx context.Context, g *game.Game, fleet []ship.Ship, step func()) (*trial, error) {
	set := g.Rules()
	habits := ai.Habits{Expect: ai.ExpectPeople}
	if isSolo(g) { // whose fleet is known to be random
		habits.Expect = ai.ExpectRandom
	}
	shots := make([]float64, trialGames(set))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for n := range shots {
		group.Go(func() (err error) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			defer step()
			shots[n], err = shotsToSink(habits, set, fleet, game.Seed(n))
			return err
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

func shotsToSink(habits ai.Habits, set rules.Set, fleet []ship.Ship, seed game.Seed) (shots float64, err error) {
	if fleet == nil {
		if fleet, err = placing.Random.Fleet(set, seed, 0); err != nil {
			return 0, err
		}
	}
	v, err := solo.Shoot(ai.New(ai.Expert, seed, habits).Aim, set, fleet)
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

// shared keeps the trials that a server's visitors all ask for: on random fleets, and on a day's fleet.
var shared = struct {
	sync.Mutex
	trials map[string]*trial
}{trials: map[string]*trial{}}

// sharedTrial is runTrial, but works each one out only once.
func sharedTrial(ctx context.Context, g *game.Game, fleet []ship.Ship, step func()) (t *trial, err error) {
	shared.Lock()
	defer shared.Unlock()
	key := fmt.Sprint(g.Rules(), fleet)
	if shared.trials[key] == nil {
		shared.trials[key], err = runTrial(ctx, g, fleet, step)
	}
	return shared.trials[key], err
}

// Par is the shots that expert needs against the fleet of a daily game, on average.
func Par(ctx context.Context, g *game.Game) (int, error) {
	t, err := sharedTrial(ctx, g, g.Fleet(game.Two), func() {})
	if err != nil {
		return 0, err
	}
	return int(math.Round(t.Mean)), nil
}
