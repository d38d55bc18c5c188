package odds

import (
	"math"
	"math/rand/v2"
	"slices"
)

// longestWalk is the most steps taken from one start. Some covers cannot be reached from others
// in small steps, so a longer walk is made in several parts.
const longestWalk = 500

// Refine improves on Estimate, after it, where the covers were too many to list. It walks from
// one cover to another, by lifting a few ships and laying them afresh, so that in the long run it
// meets each as often as its weight deserves (Gibbs sampling).
func (p *Position) Refine(steps int) {
	e := &p.scratch
	if e.listed {
		return
	}
	w := walker{estimator: e, rng: rand.New(rand.NewPCG(1, 1))}
	e.reset(p, 0)
	e.measureRoom()
	e.restart()
	for ; steps > 0 && w.findCover(); steps -= longestWalk {
		w.walk(min(steps, longestWalk))
		e.dropAll()
	}
	e.conclude()
}

// walk credits the covers that it meets, once it has had time to forget the first.
func (w walker) walk(steps int) {
	movers := w.movers()
	for step := range steps {
		w.relay(movers)
		if step >= steps/3 {
			w.credit(1)
		}
	}
}

type walker struct {
	*estimator
	rng *rand.Rand
}

// findCover mends one fault at a time: a hit with no ship on it, or a ship that must be on hits
// and is not. Any berths that are in the way are lifted.
func (w walker) findCover() bool {
	const patience = 2000
	for range patience {
		mends := w.someFault()
		if mends == nil {
			return true
		}
		var pick *Berth
		best := math.Inf(-1)
		for i := range w.Wounded() {
			if b := &w.Berths[i]; mends(b) {
				// The dice let it out of a corner in which every mend makes matters worse.
				if score := w.gain(b) - 0.6*math.Log(w.rng.ExpFloat64()); score > best {
					pick, best = b, score
				}
			}
		}
		if pick == nil {
			return false
		}
		w.lift(func(other *Berth) bool { return w.excludes(pick, other) })
		w.take(pick)
	}
	return false
}

// someFault returns a test for the berths that would mend one, or nil if there is none.
func (w walker) someFault() func(*Berth) bool {
	var faults []func(*Berth) bool
	for _, at := range w.hits {
		if !w.under[at] {
			faults = append(faults, func(b *Berth) bool { return b.Covers(at) })
		}
	}
	for i, s := range w.ships {
		if w.isFree(i) && s.kind < 0 {
			faults = append(faults, func(b *Berth) bool { return int(b.ship) == i })
		}
	}
	if len(faults) == 0 {
		return nil
	}
	return faults[w.rng.IntN(len(faults))]
}

// gain is how many more hits would be covered with a berth taken.
func (w walker) gain(b *Berth) float64 {
	gain := int(b.Hits)
	for _, other := range w.taken {
		if w.excludes(b, other) {
			gain -= int(other.Hits)
		}
	}
	return float64(gain)
}

func (w walker) excludes(a, b *Berth) bool {
	return a.ship == b.ship || a.near(b.box, w.margin)
}

// lift gives up the taken berths that pass a test, and returns them.
func (w walker) lift(test func(*Berth) bool) (lifted []*Berth) {
	w.taken = slices.DeleteFunc(w.taken, func(b *Berth) bool {
		if !test(b) {
			return false
		}
		w.mark(b, false)
		lifted = append(lifted, b)
		return true
	})
	return lifted
}

// movers lists the ships that have more than one place to be.
func (w walker) movers() (ships []int) {
	places := make([]int, len(w.ships))
	for _, b := range w.Wounded() {
		places[b.ship]++
	}
	for i, s := range w.ships {
		if places[i] > 1 || s.kind >= 0 {
			ships = append(ships, i)
		}
	}
	return ships
}

// relay lifts two to five ships, and chooses by weight among all the ways for them to cover what
// that leaves open. If there are too many to list, they go back as they were.
func (w walker) relay(movers []int) {
	if len(movers) == 0 {
		return
	}
	var few uint32
	for range 2 + w.rng.IntN(4) {
		few |= 1 << movers[w.rng.IntN(len(movers))]
	}
	lifted := w.lift(func(b *Berth) bool { return few>>b.ship&1 == 1 })
	kept := len(w.taken)
	w.barred = ^few
	w.budget = 10_000
	chosen := lifted
	total := 0.0
	finished := w.each(0, func() {
		w.budget -= len(w.ships)
		weight := w.weighed(1)
		total += weight
		if w.rng.Float64()*total < weight {
			chosen = slices.Clone(w.taken[kept:])
		}
	})
	w.barred = 0
	if !finished {
		chosen = lifted
	}
	for _, b := range chosen {
		w.take(b)
	}
}
