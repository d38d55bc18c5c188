package odds

import (
	"math"
	"math/rand/v2"
	"slices"
)

// longestWalk is the most steps taken from one start. Some covers cannot be reached from others
// in small steps, so a longer walk is made in several parts.
const longestWalk = 500

// Refine improves on Estimate, after it, where few of the covers that it drew were any good. It walks from
// one cover to another, by lifting a few ships and laying them afresh, so that in the long run it
// meets each as often as its weight deserves (Gibbs sampling).
func (p *Position) Refine(steps int) {
	e := &p.scratch
	const stepsADraw = 20 // about how many it takes to reach a cover that is new
	if e.listed || e.draws*stepsADraw >= float64(steps) {
		return
	}
	w := walker{estimator: e, rng: rand.New(rand.NewPCG(1, 1))}
	w.index()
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
func (w *walker) walk(steps int) {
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
	rng    *rand.Rand
	onHit  [][]*Placement // by square: the placements that cover it, if it is a hit
	ofShip [][]*Placement
}

func (w *walker) index() {
	w.onHit = make([][]*Placement, len(w.Tried))
	w.ofShip = make([][]*Placement, len(w.ships))
	for i := range w.Wounded() {
		b := &w.Placements[i]
		w.ofShip[b.ship] = append(w.ofShip[b.ship], b)
		for at := b.First; at < b.End; at += b.Step {
			if w.Tried[at] {
				w.onHit[at] = append(w.onHit[at], b)
			}
		}
	}
}

// findCover mends one fault at a time: a hit with no ship on it, or a ship that must be on hits
// and is not. Any placements that are in the way are lifted.
func (w *walker) findCover() bool {
	const maxTries = 2000
	for range maxTries {
		mends, found := w.someFault()
		if !found {
			return true
		}
		var pick *Placement
		best := math.Inf(-1)
		for _, b := range mends {
			// The dice let it out of a corner in which every mend makes matters worse.
			if score := w.gain(b) + 0.6*w.rng.ExpFloat64(); score > best {
				pick, best = b, score
			}
		}
		if pick == nil {
			return false
		}
		w.lift(func(other *Placement) bool { return w.excludes(pick, other) })
		w.take(pick)
	}
	return false
}

// someFault picks one, and returns the placements that would mend it.
func (w *walker) someFault() (mends []*Placement, found bool) {
	faults := 0
	consider := func(placements []*Placement) {
		if faults++; w.rng.IntN(faults) == 0 {
			mends = placements
		}
	}
	for _, at := range w.hits {
		if !w.under[at] {
			consider(w.onHit[at])
		}
	}
	for i, s := range w.ships {
		if w.isFree(i) && s.kind < 0 {
			consider(w.ofShip[i])
		}
	}
	return mends, faults > 0
}

// gain is how many more hits would be covered with a placement taken.
func (w *walker) gain(b *Placement) float64 {
	gain := int(b.Hits)
	for _, other := range w.taken {
		if w.excludes(b, other) {
			gain -= int(other.Hits)
		}
	}
	return float64(gain)
}

func (w *walker) excludes(a, b *Placement) bool {
	return a.ship == b.ship || a.near(b.box, w.margin)
}

// lift gives up the taken placements that pass a test, and returns them.
func (w *walker) lift(test func(*Placement) bool) (lifted []*Placement) {
	w.taken = slices.DeleteFunc(w.taken, func(b *Placement) bool {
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
func (w *walker) movers() (ships []int) {
	for i, s := range w.ships {
		if len(w.ofShip[i]) > 1 || s.kind >= 0 {
			ships = append(ships, i)
		}
	}
	return ships
}

// relay lifts two to five ships, and chooses by weight among all the ways for them to cover what
// that leaves open. If there are too many to list, they go back as they were.
func (w *walker) relay(movers []int) {
	if len(movers) == 0 {
		return
	}
	var few uint32
	for range 2 + w.rng.IntN(4) {
		few |= 1 << movers[w.rng.IntN(len(movers))]
	}
	lifted := w.lift(func(b *Placement) bool { return few>>b.ship&1 == 1 })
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
