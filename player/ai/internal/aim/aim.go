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
	huntHeat    heat // from the placements without hits
	woundedHeat heat // from the placements with hits

	// The rest is for Expert.
	style          Style
	lengths        []int // of the ships that may be unhit, shortest first
	first, bonus   heat  // for addUpHunt
	sides, corners heat  // for suspectTouching
	net            net
}

// heat is a heat map: a figure for each square, which is higher where a shot is better.
type heat []float64

// reset sets every square to 0. It keeps the memory, if the board is the same size.
func (h *heat) reset(squares int) {
	if len(*h) != squares {
		*h = make(heat, squares)
	}
	clear(*h)
}

func (h heat) add(placement *odds.Placement, amount float64) {
	for at := placement.First; at < placement.End; at += placement.Step {
		h[at] += amount
	}
}

func (h heat) sum(placement *odds.Placement) (sum float64) {
	for at := placement.First; at < placement.End; at += placement.Step {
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

// Hard finishes a wounded ship by the odds, but hunts at random, favouring the likelier squares.
func (s *Shooter) Hard(v game.View, rng *rand.Rand) []space.Coord {
	s.Read(v, nil)
	s.Estimate()
	return s.volley(v.Due, func() odds.Square {
		if s.addUpWounded(0) {
			return s.best(s.woundedHeat, 0)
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
	leftIfUnhit   = 0.01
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
		placement := &s.Placements[i]
		switch {
		case placement.Covers(at) && placement.Hits == 0:
			placement.Chance *= leftIfUnhit
		case placement.Covers(at):
			placement.Chance *= leftIfWounded
		}
	}
}

// addUpWounded adds up the placements of the wounded ships, favouring the short by
// some power, and reports whether there is such a ship to fire at.
func (s *Shooter) addUpWounded(favour float64) (finishing bool) {
	s.woundedHeat.reset(len(s.Tried))
	worth := worthByLength{shortest: 2, power: favour}
	placements := s.Wounded()
	for i := range placements {
		placement := &placements[i]
		if placement.Hits < placement.Length {
			s.woundedHeat.add(placement, placement.Chance*worth.of(placement.Length))
		}
	}
	for at, chance := range s.woundedHeat {
		if chance > 0 && !s.Tried[at] {
			return true
		}
	}
	return false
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

// The bits of a Symmetry.
const (
	flipRows Symmetry = 1 << iota
	flipColumns
	byColumns // read down each column, and not along each row
)

func (sym Symmetry) has(bit Symmetry) bool {
	return sym&bit != 0
}

// rank is the place of a square in the symmetry's reading order.
func (sym Symmetry) rank(size board.Size, at odds.Square) int {
	c := at.Coord(size)
	if sym.has(flipRows) {
		c.Row = size.Rows + 1 - c.Row
	}
	if sym.has(flipColumns) {
		c.Col = size.Cols + 1 - c.Col
	}
	if sym.has(byColumns) {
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
			continue
		case best < 0, scores[at] > scores[best]*rounding:
			best = at
		case scores[at]*rounding >= scores[best] && sym.rank(s.Size, at) < sym.rank(s.Size, best):
			best = at
		}
	}
	return best
}
