// Package odds works out where the enemy's ships can be, and how likely each
// placement is, from one side's view of a game.
//
// A Position lists the placements that fit the answers heard. A layout is a placement
// for every ship, no two clashing, that together cover every hit. Estimate
// weighs the placements approximately, in microseconds; Count does it exactly.
//
// Both work in two steps. A cover is placements for some of the ships that explain every hit.
// The ships that it leaves out are free, and must lie clear of all hits. Free ships of one length
// are alike, so they are handled together, as a kind.
//
// Every move of the strong levels waits for this package, so it is written for speed: it keeps
// sets of squares as bits, and reuses its memory.
package odds

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// Square numbers the squares of a board in reading order, from 0.
type Square int16

// SquareOf returns the number of c.
func SquareOf(size board.Size, c space.Coord) Square {
	return Square((c.Row-1)*size.Cols + c.Col - 1)
}

// Coord returns the square that a number stands for.
func (s Square) Coord(size board.Size) space.Coord {
	return space.Coord{Row: int(s)/size.Cols + 1, Col: int(s)%size.Cols + 1}
}

// Placement is a place where a ship could lie. It covers the squares from First up
// to End, not included, going by Step. It is small, so that a position fits
// in the fastest cache.
type Placement struct {
	First, End, Step Square
	Length           int8
	Hits             int8 // how many of its squares have been hit
	box
	ship int8  // its index in the fleet, for a placement with hits
	id   int32 // its index in Position.Placements

	Weight float64 // how much the opponent likes it
	Chance float64 // that a ship lies here; set by Estimate and Count
}

// Covers reports whether the placement lies on a square.
func (p *Placement) Covers(at Square) bool {
	return p.First <= at && at < p.End && (at-p.First)%p.Step == 0
}

// box is the rows and columns that a placement spans, counted from 0.
type box struct{ top, left, bottom, right int8 }

// near reports whether two boxes overlap or lie within margin of each other.
func (a box) near(b box, margin int8) bool {
	return a.top <= b.bottom+margin && b.top <= a.bottom+margin &&
		a.left <= b.right+margin && b.left <= a.right+margin
}

// sharedWith returns the squares that are in both boxes.
func (a box) sharedWith(b box) box {
	return box{
		top: max(a.top, b.top), bottom: min(a.bottom, b.bottom),
		left: max(a.left, b.left), right: min(a.right, b.right),
	}
}

// Weights says how much an opponent likes each placement, by length and then by
// Slot. Without an entry, all placements of that length are liked equally.
type Weights [][]float64

// Slot returns the place of a placement in Weights.
func Slot(size board.Size, s ship.Ship) int {
	return slot(SquareOf(size, s.Bow), s.Bow.Row != s.Stern.Row)
}

func slot(bow Square, upright bool) int {
	if upright {
		return 2*int(bow) + 1
	}
	return 2 * int(bow)
}

// SquaresOf yields the squares of the placement that has a place in Weights.
func SquaresOf(size board.Size, length, slot int) iter.Seq[Square] {
	step := 1
	if slot%2 == 1 {
		step = size.Cols
	}
	return func(yield func(Square) bool) {
		for i := range length {
			if !yield(Square(slot/2 + i*step)) {
				return
			}
		}
	}
}

// zeroed returns n zeros, in the memory of old if that is large enough.
func zeroed[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, n)
	}
	clear(old[:n])
	return old[:n]
}

// Position is the placements that fit one view. The zero value is ready for Read,
// and reading again reuses its memory.
type Position struct {
	Size       board.Size
	Tried      []bool      // by square
	Placements []Placement // those over hits, then the free ones

	margin   int8 // the squares of water that must lie between two ships
	ships    []knownShip
	kinds    []kind
	wounded  int            // how many of Placements lie over hits
	hits     []Square       // in reading order
	over     [][]*Placement // for each hit, the placements in which it is the first
	answers  []answer       // by square
	wall     lines          // where no further ship can lie
	struck   lines          // the hits
	weights  Weights
	isSpaced bool // KeepApart has changed the weights
	scratch  estimator
}

// knownShip is what is known of one ship.
type knownShip struct {
	length int
	named  int // how many hits have been announced as this ship's
	sunkAt int // the number of the shot that sank it, or 0
	kind   int // its index in kinds, if it may be unhit; otherwise -1
}

// kind is the free placements, those without hits, for all ships of one length.
type kind struct {
	length   int
	from, to int // a range of Placements
}

// answer is what was announced at a hit.
type answer struct {
	shot  int // the number of the shot, from 1
	owner int // the index of the ship that was named, or -1
}

// lines is a set of squares, kept both as rows (index 0) and as columns (index 1), so that a
// placement in either direction is a run of bits in one word. There is an empty line at each end.
type lines [2][rules.MaxSide + 2]uint32

func (l *lines) add(row, col int) {
	l[0][row+1] |= 1 << col
	l[1][col+1] |= 1 << row
}

func (l *lines) has(row, col int) bool {
	return l[0][row+1]>>col&1 == 1
}

// Read sets the position to what a view shows.
func (p *Position) Read(v game.View, weights Weights) {
	p.Size = v.Rules.Size
	p.weights = weights
	p.isSpaced = false
	p.margin = 0
	if v.Rules.Touch == rules.NoTouching {
		p.margin = 1
	}
	p.readShots(v)
	const directions = 2
	p.Placements = slices.Grow(p.Placements[:0], directions*len(p.Tried)*len(p.ships)) // usually enough
	p.kinds = p.kinds[:0]
	// Named ships go first: the squares they are sure of are closed to the rest.
	for _, named := range []bool{true, false} {
		for i, s := range p.ships {
			if (s.named > 0) == named {
				p.addWounded(i)
			}
		}
	}
	p.wounded = len(p.Placements)
	for i := range p.ships {
		p.addFree(&p.ships[i])
	}
	p.indexHits()
}

func (p *Position) readShots(v game.View) {
	squares := p.Size.Rows * p.Size.Cols
	p.Tried = zeroed(p.Tried, squares)
	p.answers = zeroed(p.answers, squares)
	p.wall = lines{}
	p.struck = lines{}
	p.hits = p.hits[:0]
	p.ships = p.ships[:0]
	for _, class := range v.Rules.Fleet {
		p.ships = append(p.ships, knownShip{length: class.Length, kind: -1})
	}
	for n, shot := range v.Shots {
		if shot.By != v.Side {
			continue
		}
		at := SquareOf(p.Size, shot.At)
		p.Tried[at] = true
		if shot.Outcome == game.Miss {
			p.wall.add(shot.At.Row-1, shot.At.Col-1)
			continue
		}
		p.struck.add(shot.At.Row-1, shot.At.Col-1)
		p.hits = append(p.hits, at)
		owner := slices.IndexFunc(v.Rules.Fleet, func(c ship.Class) bool { return c.Name == shot.Ship })
		p.answers[at] = answer{shot: n + 1, owner: owner}
		if owner >= 0 {
			p.ships[owner].named++
			if shot.Outcome == game.Sunk {
				p.ships[owner].sunkAt = n + 1
			}
		}
	}
	slices.Sort(p.hits)
}

// addWounded adds the placements of one ship that lie over hits.
func (p *Position) addWounded(index int) {
	s := p.ships[index]
	from := len(p.Placements)
	p.scan(s.length, true)
	kept := p.Placements[:from]
	for _, placement := range p.Placements[from:] {
		placement.ship = int8(index)
		if p.fits(&placement) {
			kept = append(kept, placement)
		}
	}
	p.Placements = kept
	if s.named == 0 || len(kept) == from {
		return
	}
	sure := kept[from].box // the squares that the ship covers, wherever it lies
	for _, placement := range kept[from:] {
		sure = sure.sharedWith(placement.box)
	}
	for row := sure.top; row <= sure.bottom; row++ {
		for col := sure.left; col <= sure.right; col++ {
			p.wall.add(int(row), int(col))
		}
	}
}

// fits counts a placement's hits, and reports whether its ship would have given the
// answers heard: the right names, and sunk exactly when its last square was hit.
func (p *Position) fits(placement *Placement) bool {
	s := p.ships[placement.ship]
	named := 0
	last := 0
	for at := placement.First; at < placement.End; at += placement.Step {
		a := p.answers[at]
		if a.shot == 0 {
			continue
		}
		placement.Hits++
		last = max(last, a.shot)
		if a.owner == int(placement.ship) {
			named++
		} else if a.owner >= 0 {
			return false
		}
	}
	if placement.Hits < placement.Length {
		last = 0
	}
	return named == s.named && last == s.sunkAt
}

// addFree gives a ship its kind, and adds the placements of that kind if it is a new one.
func (p *Position) addFree(s *knownShip) {
	if s.named > 0 {
		return
	}
	s.kind = slices.IndexFunc(p.kinds, func(k kind) bool { return k.length == s.length })
	if s.kind >= 0 {
		return
	}
	from := len(p.Placements)
	p.scan(s.length, false)
	if len(p.Placements) > from {
		s.kind = len(p.kinds)
		p.kinds = append(p.kinds, kind{length: s.length, from: from, to: len(p.Placements)})
	}
}

// scan adds every placement of one length that avoids the walls, and either lies over a hit or does
// not. It does a whole row or column at once: bit i of each word below stands for its ith square.
func (p *Position) scan(length int, wounded bool) {
	extent := [2]int{p.Size.Rows, p.Size.Cols}
	for way := range min(2, length) {
		struck := &p.struck[way]
		for line := 1; line <= extent[way]; line++ {
			if wounded && struck[line]&^p.wall[way][line] == 0 {
				continue
			}
			open := (1<<extent[1-way] - 1) &^ p.wall[way][line] // the squares that a ship may cover
			starts := ^uint32(0)                                // those on which a placement may begin
			onHit := uint32(0)                                  // those on which one that covers a hit would begin
			if p.margin > 0 {                                   // a ship may cover a hit, but not touch one
				beside := struck[line-1] | struck[line+1]
				open &^= beside | beside<<1 | beside>>1
				starts &^= struck[line]<<1 | struck[line]>>length
			}
			for i := range length {
				starts &= open >> i
				onHit |= struck[line] >> i
			}
			if !wounded {
				onHit = ^onHit
			}
			for starts &= onHit; starts != 0; starts &= starts - 1 { // each step clears the lowest bit
				p.add(length, way == 1, line-1, bits.TrailingZeros32(starts))
			}
		}
	}
}

func (p *Position) add(length int, upright bool, line, start int) {
	p.Placements = append(p.Placements, Placement{})
	placement := &p.Placements[len(p.Placements)-1]
	placement.Length = int8(length)
	placement.Step = 1
	placement.Weight = 1
	placement.box = box{top: int8(line), bottom: int8(line), left: int8(start), right: int8(start + length - 1)}
	if upright {
		placement.box = box{left: int8(line), right: int8(line), top: int8(start), bottom: int8(start + length - 1)}
		placement.Step = Square(p.Size.Cols)
	}
	placement.First = Square(int(placement.top)*p.Size.Cols + int(placement.left))
	placement.End = placement.First + Square(length)*placement.Step
	if length < len(p.weights) && p.weights[length] != nil {
		placement.Weight = p.weights[length][slot(placement.First, upright)]
	}
}

// indexHits numbers the placements, and files each wounded one under the first hit that it covers.
func (p *Position) indexHits() {
	p.over = slices.Grow(p.over[:0], len(p.hits))[:len(p.hits)]
	for i := range p.over {
		p.over[i] = p.over[i][:0]
	}
	for i := range p.Placements {
		p.Placements[i].id = int32(i)
	}
	for i := range p.Wounded() {
		placement := &p.Placements[i]
		first := placement.First
		for p.answers[first].shot == 0 {
			first += placement.Step
		}
		hit, _ := slices.BinarySearch(p.hits, first)
		p.over[hit] = append(p.over[hit], placement)
	}
}

// free returns the placements of a kind.
func (p *Position) free(k int) []Placement {
	return p.Placements[p.kinds[k].from:p.kinds[k].to]
}

// Negligible is the chance below which a placement may be taken to be impossible.
const Negligible = 1e-9

// Wounded returns the placements that lie over hits.
func (p *Position) Wounded() []Placement { return p.Placements[:p.wounded] }

// Unhit returns the placements that lie over no hit.
func (p *Position) Unhit() []Placement { return p.Placements[p.wounded:] }

// WasListed reports whether the last estimate went through every cover, as a quick one does.
func (p *Position) WasListed() bool { return p.scratch.listed }

// Hits returns the squares that have been hit.
func (p *Position) Hits() []Square { return p.hits }

// UnhitLengths lists the lengths of the ships that may be unhit, shortest first.
func (p *Position) UnhitLengths() (lengths []int) {
	for k := range p.kinds {
		if slices.ContainsFunc(p.free(k), func(free Placement) bool { return free.Chance > Negligible }) {
			lengths = append(lengths, p.kinds[k].length)
		}
	}
	slices.Sort(lengths)
	return lengths
}

// Chances returns, for each square, the chance that a ship lies on it.
func (p *Position) Chances() []float64 {
	chances := make([]float64, len(p.Tried))
	for i := range p.Placements {
		placement := &p.Placements[i]
		for at := placement.First; at < placement.End; at += placement.Step {
			chances[at] += placement.Chance
		}
	}
	return chances
}
