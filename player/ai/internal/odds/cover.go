package odds

import (
	"math/rand/v2"
)

// shipSet is a set of ships, with one bit for each index in the fleet.
type shipSet uint32

func (s shipSet) has(ship int) bool {
	return s>>ship&1 == 1
}

// cover is a way to explain the hits: placements for some of the ships, such that
// every hit lies under exactly one. The other ships are free.
type cover struct {
	*Position
	taken  []*Placement
	used   shipSet // the ships that have a placement
	barred shipSet // the ships that may not be given one
	under  []bool  // by square: is it under a taken placement?
	budget int     // placements that may still be tried
}

func (c *cover) reset(p *Position, budget int) {
	*c = cover{Position: p, taken: c.taken[:0], under: zeroed(c.under, len(p.Tried)), budget: budget}
}

// each calls visit with every cover of the hits from the nth on. It reports
// false if the budget ran out first.
func (c *cover) each(n int, visit func()) bool {
	n = c.nextOpen(n)
	if n == len(c.hits) {
		if c.restCanBeFree() {
			visit()
		}
		return c.budget >= 0
	}
	c.budget -= len(c.over[n])
	for _, placement := range c.over[n] {
		if c.allows(placement) {
			c.take(placement)
			finished := c.each(n+1, visit)
			c.drop()
			if !finished {
				return false
			}
		}
	}
	return c.budget >= 0
}

// sample draws one cover, choosing each placement in proportion to its appeal, and
// calls visit with the chance of that draw. It may meet a dead end instead.
func (c *cover) sample(rng *rand.Rand, appeal []float64, visit func(chance float64)) {
	defer c.dropAll()
	chance := 1.0
	for n := c.nextOpen(0); n < len(c.hits); n = c.nextOpen(n) {
		c.budget -= 1 + len(c.over[n])
		var pick *Placement
		total := 0.0
		for _, placement := range c.over[n] {
			if c.allows(placement) {
				total += appeal[placement.id]
				if rng.Float64()*total <= appeal[placement.id] {
					pick = placement
				}
			}
		}
		if pick == nil {
			return
		}
		chance *= appeal[pick.id] / total
		c.take(pick)
	}
	c.budget--
	if c.restCanBeFree() {
		visit(chance)
	}
}

// nextOpen returns the first hit, from the nth on, that no taken placement covers.
func (c *cover) nextOpen(n int) int {
	for n < len(c.hits) && c.under[c.hits[n]] {
		n++
	}
	return n
}

func (c *cover) allows(placement *Placement) bool {
	return !(c.used | c.barred).has(int(placement.ship)) && c.clears(placement)
}

func (c *cover) isFree(ship int) bool {
	return !c.used.has(ship)
}

// clears reports whether a placement keeps clear of all those taken.
func (c *cover) clears(placement *Placement) bool {
	for _, other := range c.taken {
		if placement.near(other.box, c.margin) {
			return false
		}
	}
	return true
}

// restCanBeFree reports whether every ship that has no placement could be an unhit one.
func (c *cover) restCanBeFree() bool {
	for i := range c.ships {
		if c.isFree(i) && c.ships[i].kind < 0 {
			return false
		}
	}
	return true
}

func (c *cover) take(placement *Placement) {
	c.taken = append(c.taken, placement)
	c.mark(placement, true)
}

func (c *cover) drop() {
	c.mark(c.taken[len(c.taken)-1], false)
	c.taken = c.taken[:len(c.taken)-1]
}

func (c *cover) dropAll() {
	for len(c.taken) > 0 {
		c.drop()
	}
}

func (c *cover) mark(placement *Placement, under bool) {
	c.used ^= 1 << placement.ship // which adds the ship, or takes it out again
	for at := placement.First; at < placement.End; at += placement.Step {
		c.under[at] = under
	}
}

// Layouts calls visit with every layout that fits, one by one; the slice is
// reused. It reports false if that takes more than budget steps.
func (p *Position) Layouts(budget int, visit func(layout []*Placement)) bool {
	c := &p.scratch.cover
	c.reset(p, budget)
	return c.each(0, func() { c.placeFree(0, visit) })
}

// placeFree tries every placement for each free ship from the nth on.
func (c *cover) placeFree(n int, visit func([]*Placement)) {
	for n < len(c.ships) && !c.isFree(n) {
		n++
	}
	if n == len(c.ships) {
		visit(c.taken)
		return
	}
	placements := c.free(c.ships[n].kind)
	c.budget -= len(placements)
	for i := 0; i < len(placements) && c.budget >= 0; i++ {
		if c.clears(&placements[i]) {
			c.taken = append(c.taken, &placements[i])
			c.placeFree(n+1, visit)
			c.taken = c.taken[:len(c.taken)-1]
		}
	}
}
