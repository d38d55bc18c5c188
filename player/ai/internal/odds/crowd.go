package odds

// crowds holds a few weighted sets of placements, and can say in constant time how
// much of each set's weight a given placement would clash with.
//
// A placement meets a rectangle unless it lies wholly above, below, left or right
// of it. So four running totals, one for each corner of the placements, give the
// answer by inclusion and exclusion. Each total is the weight of the placements
// whose corner lies on a square, or above and to the left of it.
type crowds struct {
	sets, width int
	margin      int8
	// By square, and then by set.
	topLeft, bottomLeft, topRight, bottomRight []float64
}

// border is the room above and left of the board that a grown rectangle needs.
const border = 2

func (c *crowds) reset(p *Position, sets int) {
	c.sets = sets
	c.width = (p.Size.Cols + border + 1) * sets
	c.margin = p.margin
	for _, totals := range c.corners() {
		*totals = zeroed(*totals, (p.Size.Rows+border+1)*c.width)
	}
}

func (c *crowds) corners() [4]*[]float64 {
	return [...]*[]float64{&c.topLeft, &c.bottomLeft, &c.topRight, &c.bottomRight}
}

func (c *crowds) row(n int8) int { return (int(n) + border) * c.width }
func (c *crowds) col(n int8) int { return (int(n) + border) * c.sets }

// add puts placements into a set, weighed by their Chance.
func (c *crowds) add(set int, placements []Placement) {
	for i := range placements {
		b := &placements[i]
		top, bottom := c.row(b.top)+set, c.row(b.bottom)+set
		left, right := c.col(b.left), c.col(b.right)
		c.topLeft[top+left] += b.Chance
		c.bottomLeft[bottom+left] += b.Chance
		c.topRight[top+right] += b.Chance
		c.bottomRight[bottom+right] += b.Chance
	}
}

// total turns what was added into running totals: across, and then down.
func (c *crowds) total() {
	for _, corner := range c.corners() {
		totals := (*corner)[c.row(0):]
		for start := 0; start < len(totals); start += c.width {
			accumulate(totals[start:start+c.width], c.sets)
		}
		accumulate(totals, c.width)
	}
}

func accumulate(totals []float64, stride int) {
	later := totals[stride:]
	before := totals[:len(later)]
	for i := range later {
		later[i] += before[i]
	}
}

// spare sets, for each set of weight 1, the share that does not clash with b.
// It is never quite 0, so that an estimate never rules a placement out.
func (c *crowds) spare(b *Placement, shares []float64) {
	above, bottom := c.row(b.top-c.margin-1), c.row(b.bottom+c.margin)
	before, right := c.col(b.left-c.margin-1), c.col(b.right+c.margin)
	n := len(shares)
	begun := c.topLeft[bottom+right:][:n]
	over := c.bottomLeft[above+right:][:n]
	past := c.topRight[bottom+before:][:n]
	both := c.bottomRight[above+before:][:n]
	for i := range shares {
		share := 1 - (begun[i] - over[i] - past[i] + both[i])
		if share < 1e-6 {
			share = 1e-6
		}
		shares[i] = share
	}
}
