package arena

import (
	"cmp"
	"context"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// The search keeps some fleets, and plays each a few more games every round.
const (
	candidates  = 16
	survivors   = candidates / 4
	gamesARound = 6
)

// candidate is a fleet, and the shots that it has taken to sink.
type candidate struct {
	fleet []ship.Ship
	shots Histogram
}

func (b Bench) rounds() int {
	return max(1, b.Search/(candidates*gamesARound))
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
		pool[i] = candidate{fleet, Histogram{}}
	}
	for round := range r.rounds() {
		if err := r.playRound(ctx, pool, r.Seed.Derive("round", round)); err != nil {
			return nil, err
		}
		slices.SortStableFunc(pool, func(a, b candidate) int { return cmp.Compare(b.shots.Mean(), a.shots.Mean()) })
		for i := survivors; i < candidates; i++ {
			pool[i] = candidate{r.moveOneShip(pool[i%survivors].fleet, rng), Histogram{}}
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
			for n := 0; n < gamesARound && ctx.Err() == nil; n++ {
				if b := r.shoot(entrant, seed.Derive("shooter", i*gamesARound+n), c.fleet); b.fault == nil {
					c.shots[len(b.Shots)]++
				}
				r.skip()
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

// moveOneShip may leave it where it is, on a board with no other room.
func (b Bench) moveOneShip(fleet []ship.Ship, rng *rand.Rand) []ship.Ship {
	i := rng.IntN(len(fleet))
	others := slices.Delete(slices.Clone(fleet), i, i+1)
	free := slices.DeleteFunc(b.Rules.Fleet[i].Berths(b.Rules.Size), func(placement ship.Ship) bool {
		return b.Rules.CheckPlacement(others, placement) != nil
	})
	return slices.Insert(others, i, free[rng.IntN(len(free))])
}
