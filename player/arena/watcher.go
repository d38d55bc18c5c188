package arena

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// A watcher plays a series of games against one shooter, and the first few do not count.
const (
	warmUp  = 10
	watched = 30
)

// How a watcher judges. Its times are shots for each hundred squares, to suit any board.
const (
	memory    = 0.9  // how much of a placement's mean outlasts a game
	never     = 60   // the time of a placement that was not fired into
	eagerness = 0.25 // how strongly it prefers the late placements
)

// watcher keeps, for each placement of each ship, a fading mean of when it was first fired into.
type watcher struct {
	set        rules.Set
	placements [][]ship.Ship
	late       [][]float64
}

// watch is a batch against a new watcher. Each of its fleets is revealed after its game.
func (r *benchRun) watch(ctx context.Context, entrant series.Entrant, first, end int) error {
	w := newWatcher(r.Rules)
	opponent := r.Seed.Derive("watcher", first)
	for n := range warmUp + end - first {
		fleet, err := w.hide(opponent.Derive("fleet", n).Rand())
		if err != nil {
			return err
		}
		b := r.shoot(entrant, opponent.Derive("shooter", n), fleet)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		w.see(b.Shots)
		if n < warmUp {
			r.skip()
		} else {
			r.count(b)
		}
	}
	return nil
}

func newWatcher(set rules.Set) *watcher {
	w := &watcher{set: set}
	for _, class := range set.Fleet {
		placements := class.Berths(set.Size)
		w.placements = append(w.placements, placements)
		w.late = append(w.late, make([]float64, len(placements)))
	}
	return w
}

func (w *watcher) see(shots []game.Shot) {
	times := map[space.Coord]float64{}
	for n, shot := range shots {
		times[shot.At] = 100 * float64(n+1) / float64(w.set.Size.Rows*w.set.Size.Cols)
	}
	for i, placements := range w.placements {
		for j, placement := range placements {
			first := math.Inf(1)
			for _, c := range placement.Squares() {
				if time, fired := times[c]; fired {
					first = min(first, time)
				}
			}
			if math.IsInf(first, 1) {
				first = never
			}
			w.late[i][j] = memory*w.late[i][j] + (1-memory)*first
		}
	}
}

// hide draws a placement for each ship in turn. If that leaves one no room, any fleet will do.
func (w *watcher) hide(rng *rand.Rand) (fleet []ship.Ship, err error) {
	for i, placements := range w.placements {
		var pick ship.Ship
		total := 0.0
		for j, placement := range placements {
			if slices.ContainsFunc(fleet, func(s ship.Ship) bool { return w.set.Clash(s, placement) }) {
				continue
			}
			weight := math.Exp(eagerness * w.late[i][j])
			total += weight
			if rng.Float64()*total <= weight {
				pick = placement
			}
		}
		if total == 0 {
			return w.set.RandomFleet(nil, rng)
		}
		fleet = append(fleet, pick)
	}
	return fleet, nil
}
