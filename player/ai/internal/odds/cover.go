package odds

import "math/rand/v2"

// cover is a way to explain the hits: placements for some of the ships, such that
// every hit lies under exactly one. The other ships are free.
type cover struct {
	*Position
	taken  []*Placement
	used   uint32 // a bit for each ship that has a placement
	barred uint32 // and for each that may not be given one
	under  []bool // by square: is it under a taken placement?
	budget int    // placements that may still be tried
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
	for _, b := range c.over[n] {
		if c.allows(b) {
			c.take(b)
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
		for _, b := range c.over[n] {
			if c.allows(b) {
				total += appeal[b.id]
				if rng.Float64()*total <= appeal[b.id] {
					pick = b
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

func (c *cover) nextOpen(n int) int {
	for n < len(c.hits) && c.under[c.hits[n]] {
		n++
	}
	return n
}

func (c *cover) allows(b *Placement) bool {
	return (c.used|c.barred)>>b.ship&1 == 0 && c.clears(b)
}

func (c *cover) isFree(ship int) bool {
	return c.used>>ship&1 == 0
}

func (c *cover) clears(b *Placement) bool {
	for _, other := range c.taken {
		if b.near(other.box, c.margin) {
			return false
		}
	}
	return true
}

func (c *cover) restCanBeFree() bool {
	for i := range c.ships {
		if c.isFree(i) && c.ships[i].kind < 0 {
			return false
		}
	}
	return true
}

func (c *cover) take(b *Placement) {
	c.taken = append(c.taken, b)
	c.mark(b, true)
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

func (c *cover) mark(b *Placement, under bool) {
	c.used ^= 1 << b.ship
	for at := b.First; at < b.End; at += b.Step {
		c.under[at] = under
	}
}
