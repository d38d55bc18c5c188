package odds

import (
	"math"
	"math/rand/v2"
	"slices"
)

// longestWalk is the most steps taken from one start. Some covers cannot be reached from others
// in small steps, so a longer walk is made in several parts.
const longestWalk = 500

// Refine follows Estimate, and improves on it where few of the covers that it drew were any good.
// It walks from one cover to another, by lifting a few ships and laying them afresh, so that in the
// long run it meets each as often as its weight deserves (Gibbs sampling).
func (p *Position) Refine(steps int) {
	e := &p.scratch
	const stepsPerDraw = 20 // about how many it takes to reach a cover that is new
	if e.listed || e.draws*stepsPerDraw >= float64(steps) {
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
		w.moveFewShips(movers)
		if step >= steps/3 {
			w.credit(1)
		}
	}
}

// walker is the state of a walk from cover to cover.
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
		placement := &w.Placements[i]
		w.ofShip[placement.ship] = append(w.ofShip[placement.ship], placement)
		for at := placement.First; at < placement.End; at += placement.Step {
			if w.Tried[at] {
				w.onHit[at] = append(w.onHit[at], placement)
			}
		}
	}
}

// findCover mends one fault at a time: a hit with no ship on it, or a ship that must be on hits
// and is not. Any placements that are in the way are lifted.
func (w *walker) findCover() bool {
	const maxTries, noise = 2000, 0.6
	for range maxTries {
		mends, found := w.someFault()
		if !found {
			return true
		}
		var pick *Placement
		best := math.Inf(-1)
		for _, placement := range mends {
			// Some noise lets it out of a corner in which every mend makes matters worse.
			if score := w.gain(placement) + noise*w.rng.ExpFloat64(); score > best {
				pick, best = placement, score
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

// someFault picks a fault at random, and returns the placements that would mend it.
func (w *walker) someFault() (mends []*Placement, found bool) {
	faults := 0
	consider := func(placements []*Placement) {
		faults++
		if w.rng.IntN(faults) == 0 { // which leaves each fault equally likely to be the one kept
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
func (w *walker) gain(placement *Placement) float64 {
	gain := int(placement.Hits)
	for _, other := range w.taken {
		if w.excludes(placement, other) {
			gain -= int(other.Hits)
		}
	}
	return float64(gain)
}

// excludes reports whether two placements cannot both be taken.
func (w *walker) excludes(a, b *Placement) bool {
	return a.ship == b.ship || a.near(b.box, w.margin)
}

// lift gives up the taken placements that pass a test, and returns them.
func (w *walker) lift(test func(*Placement) bool) (lifted []*Placement) {
	w.taken = slices.DeleteFunc(w.taken, func(placement *Placement) bool {
		if !test(placement) {
			return false
		}
		w.mark(placement, false)
		lifted = append(lifted, placement)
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

// moveFewShips lifts two to five ships, and chooses by weight among all the ways for them to cover what
// that leaves open. If there are too many to list, they go back as they were.
func (w *walker) moveFewShips(movers []int) {
	if len(movers) == 0 {
		return
	}
	var few shipSet
	for range 2 + w.rng.IntN(4) {
		few |= 1 << movers[w.rng.IntN(len(movers))]
	}
	lifted := w.lift(func(placement *Placement) bool { return few.has(int(placement.ship)) })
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
	for _, placement := range chosen {
		w.take(placement)
	}
}
