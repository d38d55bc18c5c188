package arena

import (
	"cmp"
	"context"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Attack is a way to place fleets where a shooter is weak.
type Attack string

// The attacks.
const (
	Watcher Attack = "watcher" // hides where the shooter has lately been slow to fire
	Hardest Attack = "hardest" // searches for the one fleet that takes it longest
)

// ParseAttack reads the name of an attack, in any letter case.
func ParseAttack(text string) (Attack, error) {
	return prose.Pick("attack", text, []Attack{Watcher, Hardest})
}

// The search for the Hardest keeps some fleets, and plays each a few more games every round.
const (
	candidates    = 16
	survivors     = candidates / 4
	gamesPerRound = 6
)

// candidate is a fleet, and the shots that it has taken to sink.
type candidate struct {
	fleet []ship.Ship
	shots Histogram
}

func (b Bench) rounds() int {
	return max(1, b.Search/(candidates*gamesPerRound))
}

// search returns the fleet with the highest mean. After each round, the worse three quarters
// are replaced by moving one ship of a better fleet.
func (r *benchRun) search(ctx context.Context) ([]ship.Ship, error) {
	rng := r.Seed.Derive("search", 0).Rand()
	pool := make([]candidate, candidates)
	for i := range pool {
		fleet, err := r.Rules.RandomFleet(nil, rng)
		if err != nil {
			return nil, err
		}
		pool[i] = candidate{fleet: fleet, shots: Histogram{}}
	}
	for round := range r.rounds() {
		if err := r.playRound(ctx, pool, r.Seed.Derive("round", round)); err != nil {
			return nil, err
		}
		slices.SortStableFunc(pool, func(a, b candidate) int { return cmp.Compare(b.shots.Mean(), a.shots.Mean()) })
		for i := survivors; i < candidates; i++ {
			pool[i] = candidate{fleet: r.moveOneShip(pool[i%survivors].fleet, rng), shots: Histogram{}}
		}
	}
	return pool[0].fleet, nil
}

// playRound gives each fleet a shooter that has not met it.
func (r *benchRun) playRound(ctx context.Context, pool []candidate, seed game.Seed) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range pool {
		group.Go(func() error {
			entrant := r.shooter.New()
			defer entrant.Close()
			for n := 0; n < gamesPerRound && ctx.Err() == nil; n++ {
				played := r.shoot(entrant, seed.Derive("shooter", i*gamesPerRound+n), c.fleet)
				if played.fault == nil {
					c.shots[len(played.Shots)]++
				}
				r.skip()
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// moveOneShip returns a fleet with one ship moved at random. That ship may end up where it was.
func (b Bench) moveOneShip(fleet []ship.Ship, rng *rand.Rand) []ship.Ship {
	i := rng.IntN(len(fleet))
	others := slices.Delete(slices.Clone(fleet), i, i+1)
	free := slices.DeleteFunc(b.Rules.Fleet[i].Berths(b.Rules.Size), func(placement ship.Ship) bool {
		return b.Rules.CheckPlacement(others, placement) != nil
	})
	return slices.Insert(others, i, free[rng.IntN(len(free))])
}

// A watcher plays a series of games against one shooter, and the first few do not count.
const (
	warmUp          = 10
	gamesPerWatcher = 30
)

// watch is a batch against a new watcher. Each of its fleets is revealed after its game.
func (r *benchRun) watch(ctx context.Context, entrant series.Entrant, first, end int) error {
	w := placing.NewWatcher(r.Rules)
	opponent := r.Seed.Derive("watcher", first)
	for n := range warmUp + end - first {
		fleet, err := w.Fleet(opponent.Derive("fleet", n).Rand())
		if err != nil {
			return err
		}
		played := r.shoot(entrant, opponent.Derive("shooter", n), fleet)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		w.See(ai.SightingOf(played.View, fleet).Shots)
		if n < warmUp {
			r.skip()
		} else {
			r.count(played)
		}
	}
	return nil
}
