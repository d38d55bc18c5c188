// Package aim turns the odds into shots, for the levels that use them.
package aim

import (
	"math"
	"math/rand/v2"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules/game"
)

// Shooter is the memory that aiming works in. It carries nothing from one move
// to the next. The zero value is ready to use.
type Shooter struct {
	odds.Position
	free, hurt     heat // from the placements without hits, and from those with
	first, bonus   heat // for heatFree
	sides, corners heat // for suspectShelter
	net            net

	// For Expert, in the position in hand:
	style   Style
	lengths []int // of the ships that may be unhit, shortest first
}

// heat is a figure for each square.
type heat []float64

func (h *heat) reset(squares int) {
	*h = append((*h)[:0], make(heat, squares)...)
}

func (h heat) add(b *odds.Placement, amount float64) {
	for at := b.First; at < b.End; at += b.Step {
		h[at] += amount
	}
}

func (h heat) sum(b *odds.Placement) (sum float64) {
	for at := b.First; at < b.End; at += b.Step {
		sum += h[at]
	}
	return sum
}

// Likeliest fires at the squares most likely to hold a ship, and nothing more.
func (s *Shooter) Likeliest(v game.View) []space.Coord {
	s.Read(v, nil)
	s.Estimate()
	chances := s.Chances()
	return s.volley(v.Due, func() odds.Square { return s.best(chances, 0) })
}

// focus is how much Hard's hunting favours likely squares: it draws each in
// proportion to its chance raised to this power.
const focus = 0.75

// Hard finishes a wounded ship by the odds, but hunts by weighted dice.
func (s *Shooter) Hard(v game.View, rng *rand.Rand) []space.Coord {
	s.Read(v, nil)
	s.Estimate()
	return s.volley(v.Due, func() odds.Square {
		if s.heatWounded(0) {
			return s.best(s.hurt, 0)
		}
		// The largest of these draws falls on each square with the wanted odds.
		draws := s.Chances()
		for at, chance := range draws {
			draws[at] = math.Pow(chance, focus) / (rng.ExpFloat64() + 1e-12)
		}
		return s.best(draws, 0)
	})
}

// What is left of a placement's chance once a shot of the same volley is aimed at
// it. One shot finds an unhit ship, but a wounded one needs them all.
const (
	leftIfFree    = 0.01
	leftIfWounded = 0.7
)

// volley picks squares one after another, each knowing of those before.
func (s *Shooter) volley(due int, pick func() odds.Square) []space.Coord {
	volley := make([]space.Coord, due)
	for n := range volley {
		at := pick()
		volley[n] = at.Coord(s.Size)
		s.Tried[at] = true
		if n+1 < due {
			s.discount(at)
		}
	}
	return volley
}

// discount lowers the chances of the placements that a shot is already aimed at.
func (s *Shooter) discount(at odds.Square) {
	for i := range s.Placements {
		b := &s.Placements[i]
		switch {
		case b.Covers(at) && b.Hits == 0:
			b.Chance *= leftIfFree
		case b.Covers(at):
			b.Chance *= leftIfWounded
		}
	}
}

// heatWounded adds up the placements of the wounded ships, favouring the short by
// some power, and reports whether there is such a ship to fire at.
func (s *Shooter) heatWounded(favour float64) (finishing bool) {
	s.hurt.reset(len(s.Tried))
	worth := worthByLength{shortest: 2, power: favour}
	placements := s.Wounded()
	for i := range placements {
		if b := &placements[i]; b.Hits < b.Length {
			s.hurt.add(b, b.Chance*worth.of(b.Length))
		}
	}
	for at, chance := range s.hurt {
		finishing = finishing || chance > 0 && !s.Tried[at]
	}
	return finishing
}

// worthByLength is (shortest/length) to some power, worked out once a length.
type worthByLength struct {
	shortest int
	power    float64
	length   int8
	worth    float64
}

func (w *worthByLength) of(length int8) float64 {
	if length != w.length {
		w.recompute(length)
	}
	return w.worth
}

func (w *worthByLength) recompute(length int8) {
	w.length = length
	w.worth = math.Pow(float64(w.shortest)/float64(length), w.power)
}

// Symmetry picks, by its three lowest bits, a way to turn or mirror the board.
// Breaking ties in that order varies the games. Breaking them at random would
// spoil the pattern that the shots form.
type Symmetry int64

// rank is the place of a square in the symmetry's reading order.
func (sym Symmetry) rank(size board.Size, at odds.Square) int {
	c := at.Coord(size)
	if sym&1 != 0 {
		c.Row = size.Rows + 1 - c.Row
	}
	if sym&2 != 0 {
		c.Col = size.Cols + 1 - c.Col
	}
	if sym&4 != 0 {
		return c.Col*size.Rows + c.Row
	}
	return c.Row*size.Cols + c.Col
}

// best returns the untried square with the highest score. Scores that differ
// only by rounding are a tie.
func (s *Shooter) best(scores heat, sym Symmetry) odds.Square {
	const rounding = 1 + 1e-9
	best := odds.Square(-1)
	for at := range odds.Square(len(scores)) {
		switch {
		case s.Tried[at]:
		case best < 0, scores[at] > scores[best]*rounding:
			best = at
		case scores[at]*rounding >= scores[best] && sym.rank(s.Size, at) < sym.rank(s.Size, best):
			best = at
		}
	}
	return best
}
