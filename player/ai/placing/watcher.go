package placing

import (
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/habit"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// How a watcher judges.
const (
	recall   = 0.9 // how much of its impression outlasts a game
	keenness = 25  // how strongly it prefers the late placements
)

// Watcher hides every ship where a shooter has lately been slow to fire.
type Watcher struct {
	lateness *habit.Lateness
	set      rules.Set
}

// NewWatcher returns a watcher that has seen no game.
func NewWatcher(set rules.Set) Watcher {
	return Watcher{lateness: habit.NewLateness(set.Size, set.Fleet, recall), set: set}
}

// See adds the shots of one game, in the order that they were fired.
func (w Watcher) See(shots []space.Coord) {
	w.lateness.See(shots)
}

// Fleet draws a placement for each ship in turn. If that leaves one no room, any fleet will do.
func (w Watcher) Fleet(rng *rand.Rand) (fleet []ship.Ship, err error) {
	weightOf := w.lateness.Weight(keenness)
	for _, class := range w.set.Fleet {
		var pick ship.Ship
		total := 0.0
		for _, placement := range class.Berths(w.set.Size) {
			if slices.ContainsFunc(fleet, func(s ship.Ship) bool { return w.set.Clash(s, placement) }) {
				continue
			}
			weight := weightOf(w.set.Size, placement)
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
