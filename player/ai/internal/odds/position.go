package odds

import (
	"math/bits"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// Position is the placements that fit one view. The zero value is ready for Read,
// and reading again reuses its memory.
type Position struct {
	Size       board.Size
	Tried      []bool      // by square
	Placements []Placement // those over hits, then the free ones

	margin  int8
	ships   []knownShip
	kinds   []kind
	wounded int            // how many of Placements lie over hits
	hits    []Square       // in reading order
	over    [][]*Placement // for each hit, the placements in which it is the first
	answers []answer       // by square
	wall    lines          // where no further ship can lie
	struck  lines
	weights Weights
	scratch estimator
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

// lines is a set of squares, kept both as rows and as columns, so that a placement
// in either direction is a run of bits in one word.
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
	p.margin = 0
	if v.Rules.Touch == rules.NoTouching {
		p.margin = 1
	}
	p.readShots(v)
	p.Placements = p.Placements[:0]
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
	for _, b := range p.Placements[from:] {
		b.ship = int8(index)
		if p.fits(&b) {
			kept = append(kept, b)
		}
	}
	p.Placements = kept
	if s.named == 0 || len(kept) == from {
		return
	}
	sure := kept[from].box
	for _, b := range kept[from:] {
		sure = box{max(sure.top, b.top), max(sure.left, b.left), min(sure.bottom, b.bottom), min(sure.right, b.right)}
	}
	for row := sure.top; row <= sure.bottom; row++ {
		for col := sure.left; col <= sure.right; col++ {
			p.wall.add(int(row), int(col))
		}
	}
}

// fits counts a placement's hits, and reports whether its ship would have given the
// answers heard: the right names, and sunk exactly when its last square was hit.
func (p *Position) fits(b *Placement) bool {
	s := p.ships[b.ship]
	named := 0
	last := 0
	for at := b.First; at < b.End; at += b.Step {
		a := p.answers[at]
		if a.shot == 0 {
			continue
		}
		b.Hits++
		last = max(last, a.shot)
		if a.owner == int(b.ship) {
			named++
		} else if a.owner >= 0 {
			return false
		}
	}
	if b.Hits < b.Length {
		last = 0
	}
	return named == s.named && last == s.sunkAt
}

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

// scan adds every placement of one length that avoids the walls, and either lies
// over a hit or does not.
func (p *Position) scan(length int, wounded bool) {
	extent := [2]int{p.Size.Rows, p.Size.Cols}
	for way := range min(2, length) {
		struck := &p.struck[way]
		for line := 1; line <= extent[way]; line++ {
			if wounded && struck[line]&^p.wall[way][line] == 0 {
				continue
			}
			open := (1<<extent[1-way] - 1) &^ p.wall[way][line]
			starts := ^uint32(0)
			onHit := uint32(0)
			if p.margin > 0 {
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
			for starts &= onHit; starts != 0; starts &= starts - 1 {
				p.add(length, way == 1, line-1, bits.TrailingZeros32(starts))
			}
		}
	}
}

func (p *Position) add(length int, upright bool, line, start int) {
	p.Placements = append(p.Placements, Placement{})
	b := &p.Placements[len(p.Placements)-1]
	b.Length = int8(length)
	b.Step = 1
	b.Weight = 1
	b.box = box{int8(line), int8(start), int8(line), int8(start + length - 1)}
	if upright {
		b.box = box{b.left, b.top, b.right, b.bottom}
		b.Step = Square(p.Size.Cols)
	}
	b.First = Square(int(b.top)*p.Size.Cols + int(b.left))
	b.End = b.First + Square(length)*b.Step
	if length < len(p.weights) && p.weights[length] != nil {
		b.Weight = p.weights[length][slot(b.First, upright)]
	}
}

func (p *Position) indexHits() {
	p.over = slices.Grow(p.over[:0], len(p.hits))[:len(p.hits)]
	for i := range p.over {
		p.over[i] = p.over[i][:0]
	}
	for i := range p.Placements {
		p.Placements[i].id = int32(i)
	}
	for i := range p.Wounded() {
		b := &p.Placements[i]
		first := b.First
		for p.answers[first].shot == 0 {
			first += b.Step
		}
		hit, _ := slices.BinarySearch(p.hits, first)
		p.over[hit] = append(p.over[hit], b)
	}
}

func (p *Position) free(k int) []Placement {
	return p.Placements[p.kinds[k].from:p.kinds[k].to]
}
