package odds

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
