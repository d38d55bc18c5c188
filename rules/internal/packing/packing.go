// Package packing places fleets that are too tight to be placed by trying at random.
//
// It walks the board in reading order. At each open square it either starts a
// ship or leaves water, and it turns back when too much has been left as water.
// Where ships may not touch, each is grown by a square down and to the right,
// on a board grown likewise, so that the only rule left is not to overlap.
package packing

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// Fit is how a search ended.
type Fit int

// The ways in which a search can end.
const (
	Found      Fit = iota
	Impossible     // every way was tried
	GaveUp         // the budget ran out
)

// Effort is how many short attempts to make. An early mistake can hold a search
// for ever, so it starts again often.
type Effort int

// The efforts. Thorough ends with one long attempt, which can prove that a small
// case is impossible.
const (
	Quick    Effort = 30
	Thorough Effort = 100
)

const (
	shortSteps = 1_500
	longSteps  = 150_000
)

// box is one way to turn a grown ship.
type box struct{ length, height, width int }

// search is the board and the ships left to place, part way through a Search.
type search struct {
	rows, cols, margin int
	taken              [32]uint32 // by row, with a bit for each square
	left               [32]int    // ships to place, by length
	ships              int        // their total
	boxes              []box
	placements         []ship.Ship
	steps              int  // that this attempt has left
	spread             bool // leave water at random, to spread the ships out
	rng                *rand.Rand
}

// Search returns placed followed by placements for the other ships, with margin
// squares of water between any two.
func Search(
	size board.Size, margin int, placed []ship.Ship, rest []ship.Class, rng *rand.Rand, effort Effort,
) ([]ship.Ship, Fit) {
	s := search{rows: size.Rows + margin, cols: size.Cols + margin, margin: margin, ships: len(rest), rng: rng}
	spare := s.rows*s.cols - len(placed)*margin*(1+margin)
	for _, p := range placed {
		s.flip(p.Bow.Row-1, p.Bow.Col-1, p.Stern.Row-p.Bow.Row+1+margin, p.Stern.Col-p.Bow.Col+1+margin)
		spare -= p.Length() * (1 + margin)
	}
	for _, class := range rest {
		if class.Length > max(size.Rows, size.Cols) {
			return nil, Impossible
		}
		s.add(class.Length)
		spare -= (class.Length + margin) * (1 + margin)
	}
	for attempt := range effort + 1 {
		s.steps = shortSteps
		s.spread = attempt < effort/4
		if attempt == Thorough {
			s.steps = longSteps
		}
		s.shuffle(attempt%2 == 1)
		if s.fill(0, spare) {
			return s.assign(placed, rest), Found
		}
		if s.steps > 0 {
			return nil, Impossible
		}
	}
	return nil, GaveUp
}

func (s *search) add(length int) {
	s.left[length]++
	if s.left[length] > 1 {
		return
	}
	s.boxes = append(s.boxes, box{length: length, height: 1 + s.margin, width: length + s.margin})
	if length > 1 {
		s.boxes = append(s.boxes, box{length: length, height: length + s.margin, width: 1 + s.margin})
	}
}

// shuffle picks the order in which ships are tried. A tidy order, with the long
// ships first and all lying one way, packs best; a random one varies most.
func (s *search) shuffle(tidy bool) {
	s.rng.Shuffle(len(s.boxes), func(i, j int) { s.boxes[i], s.boxes[j] = s.boxes[j], s.boxes[i] })
	if !tidy {
		return
	}
	way := s.rng.IntN(3)
	slices.SortStableFunc(s.boxes, func(a, b box) int {
		switch way {
		case 0:
			return cmp.Compare(b.length, a.length)
		case 1:
			return cmp.Compare(b.width, a.width)
		}
		return cmp.Compare(b.height, a.height)
	})
}

// fill places the remaining ships from row on, leaving at most spare squares as
// water. When it fails it leaves everything as it was.
func (s *search) fill(row, spare int) bool {
	s.steps--
	if s.steps <= 0 || spare < 0 {
		return false
	}
	if s.ships == 0 {
		return true
	}
	for s.taken[row] == span(0, s.cols) {
		row++
	}
	col := bits.TrailingZeros32(^s.taken[row]) // the first that is open
	if s.spread && s.rng.IntN(spare+2*s.ships) < spare {
		return s.leaveWater(row, col, spare) || s.startShip(row, col, spare)
	}
	return s.startShip(row, col, spare) || s.leaveWater(row, col, spare)
}

func (s *search) leaveWater(row, col, spare int) bool {
	s.flip(row, col, 1, 1)
	if s.fill(row, spare-1) {
		return true
	}
	s.flip(row, col, 1, 1)
	return false
}

func (s *search) startShip(row, col, spare int) bool {
	first := 0
	if s.spread {
		first = s.rng.IntN(len(s.boxes))
	}
	for i := 0; i < len(s.boxes) && s.steps > 0; i++ {
		b := s.boxes[(first+i)%len(s.boxes)]
		if s.left[b.length] == 0 || !s.open(row, col, b) {
			continue
		}
		s.flip(row, col, b.height, b.width)
		s.left[b.length]--
		s.ships--
		if s.fill(row, spare) {
			stern := space.Coord{Row: row + b.height - s.margin, Col: col + b.width - s.margin}
			s.placements = append(s.placements, ship.Ship{Bow: space.Coord{Row: row + 1, Col: col + 1}, Stern: stern})
			return true
		}
		s.ships++
		s.left[b.length]++
		s.flip(row, col, b.height, b.width)
	}
	return false
}

// open reports whether a box fits with its top left corner on a square.
func (s *search) open(row, col int, b box) bool {
	if row+b.height > s.rows || col+b.width > s.cols {
		return false
	}
	for _, line := range s.taken[row : row+b.height] {
		if line&span(col, b.width) != 0 {
			return false
		}
	}
	return true
}

// flip takes the squares of a box if they are open, and frees them if not.
func (s *search) flip(row, col, height, width int) {
	for r := row; r < row+height; r++ {
		s.taken[r] ^= span(col, width)
	}
}

// span returns the bits for some squares of a row, from a column on.
func span(col, width int) uint32 {
	return (1<<width - 1) << col
}

// assign gives each placement that was found to a ship of its length.
func (s *search) assign(placed []ship.Ship, rest []ship.Class) []ship.Ship {
	s.rng.Shuffle(len(s.placements), func(i, j int) {
		s.placements[i], s.placements[j] = s.placements[j], s.placements[i]
	})
	fleet := slices.Clone(placed)
	for _, class := range rest {
		i := slices.IndexFunc(s.placements, func(p ship.Ship) bool { return p.Length() == class.Length })
		fleet = append(fleet, ship.New(class.Name, s.placements[i].Bow, s.placements[i].Stern))
		s.placements = slices.Delete(s.placements, i, i+1)
	}
	return fleet
}
