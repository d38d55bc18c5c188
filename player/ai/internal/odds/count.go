package odds

import (
	"cmp"
	"math"
	"math/bits"
	"runtime"
	"slices"
	"sync"

	"github.com/battleship/battleship/rules"
)

// The cost of a step, in the units of Count's budget: a nanosecond, roughly.
const (
	costOfCover  = 4
	costOfLayout = 16
)

// Count sets the exact Chance of every placement, whatever its Weight, and returns
// the number of layouts. If that needs more work than budget, it does as
// Estimate does and reports false.
func (p *Position) Count(budget int) (layouts float64, exact bool) {
	about := p.Estimate()
	tally := make([]uint64, len(p.Placements))
	var counted uint64
	if p.IsSmall() {
		counted, exact = p.countFast(budget/costOfCover, tally)
	} else if about < float64(budget/costOfLayout) {
		counted, exact = p.countPlain(budget/costOfLayout, tally)
	}
	if !exact {
		return about, false
	}
	for i, n := range tally {
		p.Placements[i].Chance = float64(n) / float64(max(counted, 1))
	}
	return float64(counted), true
}

// IsSmall reports whether the rules allow the fast count.
func (p *Position) IsSmall() bool {
	return p.margin == 0 && len(p.Tried) <= bitsetSquares
}

// countPlain visits every layout, and tallies how many use each placement.
func (p *Position) countPlain(budget int, tally []uint64) (layouts uint64, ok bool) {
	ok = p.Layouts(budget, func(layout []*Placement) {
		layouts++
		for _, placement := range layout {
			tally[placement.id]++
		}
	})
	return layouts, ok
}

// countFast gives the same tally as countPlain. It uses all cores, and counts the last two free
// ships without visiting them. Every worker walks every cover and so spends the same budget, so the
// number of cores cannot change the outcome.
func (p *Position) countFast(budget int, tally []uint64) (layouts uint64, ok bool) {
	masks, kinds := p.bitsets()
	workers := make([]*counter, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for i := range workers {
		group.Go(func() {
			c := &counter{
				masks: masks, startSquares: kinds, tally: make([]uint64, len(tally)), share: i, shares: len(workers),
			}
			c.reset(p, budget)
			c.each(0, c.countCover)
			workers[i] = c
		})
	}
	group.Wait()
	for _, c := range workers {
		layouts += c.layouts
		for i, n := range c.tally {
			tally[i] += n
		}
	}
	return layouts, workers[0].budget >= 0
}

func (p *Position) bitsets() (masks []bitset, kinds []startSquares) {
	masks = make([]bitset, len(p.Placements))
	kinds = make([]startSquares, len(p.kinds))
	for i, placement := range p.Placements {
		for at := placement.First; at < placement.End; at += placement.Step {
			masks[i] = masks[i].with(at)
		}
	}
	for k := range kinds {
		kinds[k].length = p.kinds[k].length
		for _, placement := range p.free(k) {
			if placement.Step == 1 {
				kinds[k].flat = kinds[k].flat.with(placement.First)
			} else {
				kinds[k].upright = kinds[k].upright.with(placement.First)
			}
		}
	}
	return masks, kinds
}

// counter is one worker of countFast.
type counter struct {
	cover
	masks         []bitset       // by placement
	startSquares  []startSquares // by kind
	share, shares int            // this worker takes the placements share, share+shares, and so on
	tally         []uint64
	layouts       uint64

	order   []int                  // the kinds of the free ships
	visited int                    // how many of them are tried placement by placement
	credit  [rules.MaxShips]uint64 // for each of those, how many ships it is tallied for
}

// countCover counts the layouts that extend the current cover. Only a ship that
// is visited can be tallied, so it takes turns until every kind has been.
func (c *counter) countCover() {
	open := bitset{lo: math.MaxUint64, hi: math.MaxUint64}
	for _, placement := range c.taken {
		open = open.without(c.masks[placement.id])
	}
	var untallied [rules.MaxShips]uint64
	c.order = c.order[:0]
	for i, s := range c.ships {
		if c.isFree(i) {
			c.order = append(c.order, s.kind)
			untallied[s.kind]++
		}
	}
	var layouts uint64
	if len(c.order) == 0 && c.share == 0 {
		layouts = 1
	}
	for untallied != [rules.MaxShips]uint64{} && c.plan(&untallied) {
		layouts = c.visit(0, open)
	}
	c.layouts += layouts
	for _, placement := range c.taken {
		c.tally[placement.id] += layouts
	}
}

// plan orders the free ships for one turn: one of each untallied kind first,
// then long ships, which have the fewest placements. It reports whether the turn is
// within the budget.
func (c *counter) plan(untallied *[rules.MaxShips]uint64) bool {
	c.visited = max(1, len(c.order)-2)
	work := costOfCounting(len(c.order) - c.visited)
	for i := range c.visited {
		slices.SortFunc(c.order[i:], func(a, b int) int {
			untalliedFirst := cmp.Compare(min(untallied[b], 1), min(untallied[a], 1))
			return cmp.Or(untalliedFirst, c.kinds[b].length-c.kinds[a].length)
		})
		k := c.order[i]
		c.credit[i] = untallied[k]
		untallied[k] = 0
		work *= float64(len(c.free(k)))
	}
	c.budget -= int(min(work, 1e9))
	return c.budget >= 0
}

// costOfCounting is the work of counting up to two ships without visiting them.
func costOfCounting(ships int) float64 {
	switch ships {
	case 0:
		return 0.5
	case 1:
		return 4
	}
	return 15
}

// visit counts the ways to lay the free ships from the nth on.
func (c *counter) visit(n int, open bitset) (layouts uint64) {
	k := c.kinds[c.order[n]]
	step := 1
	if n == 0 {
		k.from += c.share
		step = c.shares
	}
	cols := uint(c.Size.Cols)
	rest := c.order[n+1:]
	for i := k.from; i < k.to; i += step {
		if !c.masks[i].within(open) {
			continue
		}
		ways := uint64(1)
		open := open.without(c.masks[i])
		switch {
		case len(rest) > 2:
			ways = c.visit(n+1, open)
		case len(rest) == 2:
			ways = uint64(countPairs(&c.startSquares[rest[0]], &c.startSquares[rest[1]], open, cols))
		case len(rest) == 1:
			flat, upright := c.startSquares[rest[0]].inside(open, cols)
			ways = uint64(flat.count() + upright.count())
		}
		c.tally[i] += ways * c.credit[n]
		layouts += ways
	}
	return layouts
}

// bitset is a set of the squares of a board that has at most 128.
type bitset struct{ lo, hi uint64 }

const bitsetSquares = 128

func (s bitset) with(at Square) bitset {
	return bitset{lo: s.lo | 1<<at, hi: s.hi | 1<<uint(at-64)}
}

func (s bitset) and(t bitset) bitset     { return bitset{lo: s.lo & t.lo, hi: s.hi & t.hi} }
func (s bitset) without(t bitset) bitset { return bitset{lo: s.lo &^ t.lo, hi: s.hi &^ t.hi} }
func (s bitset) within(t bitset) bool    { return s.lo&^t.lo|s.hi&^t.hi == 0 }
func (s bitset) count() int              { return bits.OnesCount64(s.lo) + bits.OnesCount64(s.hi) }

// forward moves every square 1 to 63 places away from A1. Here -n&63 is 64-n. The masks spare
// the compiler a check on each shift.
func (s bitset) forward(n uint) bitset {
	return bitset{lo: s.lo << (n & 63), hi: s.hi<<(n&63) | s.lo>>(-n&63)}
}

// back moves every square 1 to 63 places towards A1.
func (s bitset) back(n uint) bitset {
	return bitset{lo: s.lo>>(n&63) | s.hi<<(-n&63), hi: s.hi >> (n & 63)}
}

// startSquares is the free placements of one kind, as the squares where their bows lie.
type startSquares struct {
	length        int
	flat, upright bitset
}

// inside keeps the placements that lie wholly on open squares.
func (s *startSquares) inside(open bitset, cols uint) (flat, upright bitset) {
	flat, upright = s.flat.and(open), s.upright.and(open)
	across, down := open, open
	for range s.length - 1 {
		across, down = across.back(1), down.back(cols)
		flat, upright = flat.and(across), upright.and(down)
	}
	return flat, upright
}

// countPairs counts the ways to lay two ships on open squares without trying them:
// all pairs of placements, less those that overlap. Placements overlap when the ith
// square of one is the jth of the other, which is a shift and a count of bits.
func countPairs(x, y *startSquares, open bitset, cols uint) int {
	xFlat, xUp := x.inside(open, cols)
	if x == y {
		return countEqualPairs(xFlat, xUp, x.length, cols)
	}
	yFlat, yUp := y.inside(open, cols)
	n := (xFlat.count() + xUp.count()) * (yFlat.count() + yUp.count())

	// Two parallel placements overlap when either one's bow lies on the other.
	flat, up := yFlat, yUp
	for range y.length - 1 {
		flat, up = flat.forward(1), up.forward(cols)
		n -= xFlat.and(flat).count() + xUp.and(up).count()
	}
	for range x.length {
		n -= xFlat.and(yFlat).count() + xUp.and(yUp).count()
		flat, up = yFlat, yUp
		for range y.length {
			n -= xFlat.and(up).count() + xUp.and(flat).count()
			flat, up = flat.forward(1), up.forward(cols)
		}
		xFlat, xUp = xFlat.forward(1), xUp.forward(cols)
	}
	return n
}

// countEqualPairs is countPairs for two ships of one length. Every overlap of two different
// placements then counts both ways round, so half the work will do.
func countEqualPairs(flat, upright bitset, length int, cols uint) int {
	placements := flat.count() + upright.count()
	overlaps := 0
	across, along := flat, upright
	for i := range length {
		if i > 0 {
			overlaps += flat.and(across).count() + upright.and(along).count()
		}
		down := upright
		for range length {
			overlaps += across.and(down).count()
			down = down.forward(cols)
		}
		across, along = across.forward(1), along.forward(cols)
	}
	return placements*(placements-1) - 2*overlaps
}
