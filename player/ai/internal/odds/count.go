package odds

import (
	"cmp"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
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
		for _, b := range layout {
			tally[b.id]++
		}
	})
	return layouts, ok
}

// countFast does the same on all cores, and counts the last two free ships
// without visiting them. Every worker walks every cover and so spends the same
// budget, which keeps the outcome apart from the number of cores.
func (p *Position) countFast(budget int, tally []uint64) (layouts uint64, ok bool) {
	masks, kinds := p.bitsets()
	workers := make([]*counter, runtime.GOMAXPROCS(0))
	var group errgroup.Group
	for i := range workers {
		group.Go(func() error {
			c := &counter{
				masks: masks, startSquares: kinds, tally: make([]uint64, len(tally)), share: i, shares: len(workers),
			}
			c.reset(p, budget)
			c.each(0, c.countCover)
			workers[i] = c
			return nil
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
	for i, b := range p.Placements {
		for at := b.First; at < b.End; at += b.Step {
			masks[i] = masks[i].with(at)
		}
	}
	for k := range kinds {
		kinds[k].length = p.kinds[k].length
		for _, b := range p.free(k) {
			if b.Step == 1 {
				kinds[k].flat = kinds[k].flat.with(b.First)
			} else {
				kinds[k].upright = kinds[k].upright.with(b.First)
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
	share, shares int
	tally         []uint64
	layouts       uint64

	order   []int      // the kinds of the free ships
	visited int        // how many of them are tried placement by placement
	credit  [32]uint64 // for each of those, how many ships it is tallied for
}

// countCover counts the layouts that extend the current cover. Only a ship that
// is visited can be tallied, so it takes turns until every kind has been.
func (c *counter) countCover() {
	open := bitset{^uint64(0), ^uint64(0)}
	for _, b := range c.taken {
		open = open.without(c.masks[b.id])
	}
	var untallied [32]uint64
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
	for untallied != [32]uint64{} && c.plan(&untallied) {
		layouts = c.visit(0, open)
	}
	c.layouts += layouts
	for _, b := range c.taken {
		c.tally[b.id] += layouts
	}
}

// plan orders the free ships for one turn: one of each untallied kind first,
// then long ships, which have the fewest placements. It reports whether the turn is
// within the budget.
func (c *counter) plan(untallied *[32]uint64) bool {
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
			ways = uint64(pairs(&c.startSquares[rest[0]], &c.startSquares[rest[1]], open, cols))
		case len(rest) == 1:
			flat, upright := c.startSquares[rest[0]].inside(open, cols)
			ways = uint64(flat.count() + upright.count())
		}
		c.tally[i] += ways * c.credit[n]
		layouts += ways
	}
	return layouts
}
