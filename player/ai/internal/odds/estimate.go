package odds

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/rules"
)

// coverBudget is the work allowed for listing covers, and again for sampling
// them when there are too many to list. A step costs more in a larger fleet.
func (p *Position) coverBudget() int {
	budget := 2_000_000 / max(5, len(p.ships)*len(p.ships)/8)
	if p.isSpaced {
		return budget / 8 // most covers then weigh almost nothing, so a sample does as well as a list
	}
	return budget
}

// estimator is the memory that Estimate works in.
type estimator struct {
	cover
	crowds crowds
	room   []float64 // by kind: the weight of its free placements
	spares []float64 // by placement and kind: the share of that room which it leaves
	agree  []float64 // by two kinds: the chance that two free ships do not clash
	unhit  []float64 // by kind: how many of its ships are free, on average
	total  float64
	listed bool    // every cover was visited
	draws  float64 // or else, how many even draws the uneven ones were worth
}

// Estimate sets the Chance of every placement, and returns about how many layouts
// there are. The ships over hits are treated exactly. The free ones are taken
// to crowd each other only two at a time, which is nearly true and far faster.
func (p *Position) Estimate() (layouts float64) {
	e := &p.scratch
	e.reset(p, p.coverBudget())
	e.measureRoom()
	e.restart()
	e.listed = e.each(0, func() { e.tally(1) })
	if !e.listed {
		e.sampleCovers()
	}
	e.conclude()
	return e.total
}

// conclude turns the tallies into chances.
func (e *estimator) conclude() {
	if e.total == 0 {
		e.guess()
	} else {
		scale(e.Wounded(), 1/e.total)
		for k := range e.unhit {
			e.unhit[k] /= e.total
		}
	}
	e.spreadFree()
}

// measureRoom finds how much each placement crowds each kind of free ship.
func (e *estimator) measureRoom() {
	kinds := len(e.kinds)
	e.room = zeroed(e.room, kinds)
	e.agree = zeroed(e.agree, kinds*kinds)
	e.spares = zeroed(e.spares, kinds*len(e.Placements))
	if kinds == 0 {
		return
	}
	e.crowds.reset(e.Position, kinds)
	for k := range kinds {
		placements := e.free(k)
		room := 0.0
		for i := range placements {
			placements[i].Chance = placements[i].Weight
			room += placements[i].Weight
		}
		e.room[k] = room
		scale(placements, 1/room)
		e.crowds.add(k, placements)
	}
	e.crowds.total()
	for i := range e.Placements {
		e.crowds.spare(&e.Placements[i], e.spares[i*kinds:][:kinds])
	}
	for k := range kinds {
		placements := e.free(k)
		spares := e.spares[e.kinds[k].from*kinds:]
		for other := range k + 1 {
			agree := 0.0
			for i := range placements {
				agree += placements[i].Chance * spares[i*kinds+other]
			}
			e.agree[k*kinds+other], e.agree[other*kinds+k] = agree, agree
		}
	}
}

func (e *estimator) sparesOf(placement *Placement) []float64 {
	return e.spares[int(placement.id)*len(e.kinds):][:len(e.kinds)]
}

func (e *estimator) restart() {
	e.total = 0
	e.unhit = zeroed(e.unhit, len(e.kinds))
	scale(e.Wounded(), 0)
}

// tally adds the current cover to the totals, with its own weight multiplied by another.
func (e *estimator) tally(weight float64) {
	e.credit(e.weighed(weight))
	e.budget -= len(e.ships)
}

// weighed multiplies a weight by the room that the current cover leaves the free ships.
func (e *estimator) weighed(weight float64) float64 {
	var buffer [rules.MaxShips]int
	free := buffer[:0]
	for i := range e.ships {
		if k := e.ships[i].kind; e.isFree(i) {
			weight *= e.room[k]
			for _, other := range free {
				weight *= e.agree[k*len(e.kinds)+other]
			}
			free = append(free, k)
		}
	}
	for _, placement := range e.taken {
		weight *= placement.Weight
		spares := e.sparesOf(placement)
		for _, k := range free {
			weight *= spares[k]
		}
	}
	return weight
}

// credit adds a weight to the totals of the current cover's placements and free ships.
func (e *estimator) credit(weight float64) {
	for _, placement := range e.taken {
		placement.Chance += weight
	}
	for i := range e.ships {
		if e.isFree(i) {
			e.unhit[e.ships[i].kind] += weight
		}
	}
	e.total += weight
}

// sampleCovers tallies random covers, each weighed by how unlikely its draw was.
func (e *estimator) sampleCovers() {
	appeal := make([]float64, e.wounded)
	for i := range appeal {
		appeal[i] = e.appeal(&e.Placements[i])
	}
	e.restart()
	e.budget = e.coverBudget()
	rng := rand.New(rand.NewPCG(1, 1))
	draws := 0.0
	heaviest := 0.0
	for ; e.budget > 0; draws++ {
		before := e.total
		e.sample(rng, appeal, func(chance float64) { e.tally(1 / chance) })
		heaviest = max(heaviest, e.total-before)
	}
	e.draws = e.total / max(heaviest, math.SmallestNonzeroFloat64)
	scale(e.Wounded(), 1/draws)
	for k := range e.unhit {
		e.unhit[k] /= draws
	}
	e.total /= draws
}

// appeal is a rough weight for a placement on its own: each hit that it explains
// saves another ship from having to.
func (e *estimator) appeal(placement *Placement) float64 {
	const worthOfAHit = 6
	appeal := placement.Weight * math.Pow(worthOfAHit, float64(placement.Hits))
	if k := e.ships[placement.ship].kind; k >= 0 {
		return appeal / e.room[k]
	}
	return appeal
}

// guess is the last resort, for a board so crowded that no cover was found:
// each ship is weighed as if it were alone.
func (e *estimator) guess() {
	totals := make([]float64, len(e.ships))
	for i := range e.Wounded() {
		placement := &e.Placements[i]
		placement.Chance = e.appeal(placement)
		totals[placement.ship] += placement.Chance
	}
	for i, s := range e.ships {
		if s.kind >= 0 {
			totals[i]++
			e.unhit[s.kind] += 1 / totals[i]
		}
	}
	for i := range e.Wounded() {
		e.Placements[i].Chance /= totals[e.Placements[i].ship]
	}
}

// spreadFree shares each kind's free ships among its placements, favouring those
// that leave room for the other ships.
func (e *estimator) spreadFree() {
	e.avoidWounded()
	kinds := len(e.kinds)
	for k := range kinds {
		placements := e.free(k)
		spares := e.spares[e.kinds[k].from*kinds:]
		for other, ships := range e.unhit {
			if other == k {
				ships--
			}
			// A ship that is free only some of the time crowds that much less.
			for ; ships > Negligible; ships-- {
				there := min(ships, 1)
				for i := range placements {
					placements[i].Chance *= 1 - there*(1-spares[i*kinds+other])
				}
			}
		}
		total := 0.0
		for i := range placements {
			total += placements[i].Chance
		}
		scale(placements, e.unhit[k]/total)
	}
}

// avoidWounded takes from each free placement the chance that a wounded ship is in
// its way. Only ships afloat can be: free placements keep clear of hits already.
func (e *estimator) avoidWounded() {
	mayBeAfloat := func(p Placement) bool { return p.Hits < p.Length && p.Chance > 0 }
	if !slices.ContainsFunc(e.Wounded(), mayBeAfloat) {
		return
	}
	e.crowds.reset(e.Position, 1)
	e.crowds.add(0, e.Wounded())
	e.crowds.total()
	var share [1]float64
	placements := e.Unhit()
	for i := range placements {
		e.crowds.spare(&placements[i], share[:])
		placements[i].Chance *= share[0]
	}
}

func scale(placements []Placement, by float64) {
	for i := range placements {
		placements[i].Chance *= by
	}
}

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
		placement := &placements[i]
		top, bottom := c.row(placement.top)+set, c.row(placement.bottom)+set
		left, right := c.col(placement.left), c.col(placement.right)
		c.topLeft[top+left] += placement.Chance
		c.bottomLeft[bottom+left] += placement.Chance
		c.topRight[top+right] += placement.Chance
		c.bottomRight[bottom+right] += placement.Chance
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

// spare sets, for each set of weight 1, the share that does not clash with placement.
// It is never quite 0, so that an estimate never rules a placement out.
func (c *crowds) spare(placement *Placement, shares []float64) {
	above, bottom := c.row(placement.top-c.margin-1), c.row(placement.bottom+c.margin)
	before, right := c.col(placement.left-c.margin-1), c.col(placement.right+c.margin)
	const least = 1e-6
	n := len(shares)
	begun := c.topLeft[bottom+right:][:n]
	over := c.bottomLeft[above+right:][:n]
	past := c.topRight[bottom+before:][:n]
	both := c.bottomRight[above+before:][:n]
	for i := range shares {
		share := 1 - (begun[i] - over[i] - past[i] + both[i])
		if share < least {
			share = least
		}
		shares[i] = share
	}
}
