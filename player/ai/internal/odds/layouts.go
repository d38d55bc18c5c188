package odds

// Layouts calls visit with every layout that fits, one by one; the slice is
// reused. It reports false if that takes more than budget steps.
func (p *Position) Layouts(budget int, visit func(layout []*Berth)) bool {
	c := &p.scratch.cover
	c.reset(p, budget)
	return c.each(0, func() { c.placeFree(0, visit) })
}

// placeFree tries every berth for each free ship from the nth on.
func (c *cover) placeFree(n int, visit func([]*Berth)) {
	for n < len(c.ships) && !c.isFree(n) {
		n++
	}
	if n == len(c.ships) {
		visit(c.taken)
		return
	}
	berths := c.free(c.ships[n].kind)
	c.budget -= len(berths)
	for i := 0; i < len(berths) && c.budget >= 0; i++ {
		if c.clears(&berths[i]) {
			c.taken = append(c.taken, &berths[i])
			c.placeFree(n+1, visit)
			c.taken = c.taken[:len(c.taken)-1]
		}
	}
}
