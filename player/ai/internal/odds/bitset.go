package odds

import "math/bits"

// bitset is a set of the squares of a board that has at most 128.
type bitset struct{ lo, hi uint64 }

const bitsetSquares = 128

func (s bitset) with(at Square) bitset {
	return bitset{s.lo | 1<<at, s.hi | 1<<uint(at-64)}
}

func (s bitset) and(t bitset) bitset     { return bitset{s.lo & t.lo, s.hi & t.hi} }
func (s bitset) without(t bitset) bitset { return bitset{s.lo &^ t.lo, s.hi &^ t.hi} }
func (s bitset) within(t bitset) bool    { return s.lo&^t.lo|s.hi&^t.hi == 0 }
func (s bitset) count() int              { return bits.OnesCount64(s.lo) + bits.OnesCount64(s.hi) }

// forward and back move every square by 1 to 63 places.
func (s bitset) forward(n uint) bitset { return bitset{s.lo << (n & 63), s.hi<<(n&63) | s.lo>>(-n&63)} }
func (s bitset) back(n uint) bitset    { return bitset{s.lo>>(n&63) | s.hi<<(-n&63), s.hi >> (n & 63)} }

// startSquares is the free placements of one kind, as the squares where their bows lie.
type startSquares struct {
	length        int
	flat, upright bitset
}

// inside keeps the placements that lie wholly on open squares.
func (b *startSquares) inside(open bitset, cols uint) (flat, upright bitset) {
	flat, upright = b.flat.and(open), b.upright.and(open)
	across, down := open, open
	for range b.length - 1 {
		across, down = across.back(1), down.back(cols)
		flat, upright = flat.and(across), upright.and(down)
	}
	return flat, upright
}

// pairs counts the ways to lay two ships on open squares without trying them:
// all pairs of placements, less those that overlap. Placements overlap when the ith
// square of one is the jth of the other, which is a shift and a count of bits.
func pairs(x, y *startSquares, open bitset, cols uint) int {
	xFlat, xUp := x.inside(open, cols)
	if x == y {
		return twins(xFlat, xUp, x.length, cols)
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

// twins is pairs for two ships of one length. Every overlap of two different
// placements then counts both ways round, so half the work will do.
func twins(flat, upright bitset, length int, cols uint) int {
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
