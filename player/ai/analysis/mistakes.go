package analysis

import (
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/game"
)

// Mistake is a way to lose shots. Each can be seen on the board, with no counting of layouts.
type Mistake string

// The mistakes.
const (
	NoRoom      Mistake = "no room"      // firing where no ship that is afloat would fit
	LeftWounded Mistake = "left wounded" // firing elsewhere, when a ship is hit and not sunk
	WrongSide   Mistake = "wrong side"   // firing beside a line of hits, and not at an end of it
	OffNet      Mistake = "off the net"  // hunting right next to an earlier miss
	Cramped     Mistake = "cramped"      // hunting in a tight spot, when there is open water
)

// Fault is a mistake, and some squares that would not have been one. It is zero if there is none.
type Fault struct {
	Mistake Mistake
	Better  []space.Coord
}

// chartFacts is what a person can see on the chart.
type chartFacts struct {
	chart   game.Chart
	untried []space.Coord
	room    map[space.Coord]int // the ways in which a ship that is afloat could lie on each square
}

func factsOf(v game.View) chartFacts {
	s := chartFacts{chart: v.Chart(), room: map[space.Coord]int{}}
	s.untried = s.chart.Marked(game.Untried)
	isBlocked := func(c space.Coord) bool { return s.chart.At(c) != game.Untried && s.chart.At(c) != game.Damaged }
	for _, class := range v.Afloat() {
		for _, bow := range v.Rules.Size.Coords() {
			for _, d := range []board.Direction{board.Right, board.Down} {
				placement := board.Line(bow, d.From(bow, class.Length-1))
				if !slices.ContainsFunc(placement, isBlocked) {
					for _, c := range placement {
						s.room[c]++
					}
				}
			}
		}
	}
	return s
}

// faultOf judges one square of a volley.
func (s chartFacts) faultOf(at space.Coord, volley []space.Coord) Fault {
	besideHits, ends := s.where(s.isBesideHit), s.where(s.isEndOfLine)
	finishing := besideHits
	if len(ends) > 0 {
		finishing = ends
	}
	spaced := s.where(func(c space.Coord) bool { return !s.isBesideHuntingMiss(c) })
	open := s.roomiest(spaced)
	switch {
	case s.room[at] == 0 && len(finishing) > 0:
		return Fault{Mistake: NoRoom, Better: finishing}
	case s.room[at] == 0:
		return Fault{Mistake: NoRoom, Better: s.roomiest(s.untried)}
	case len(besideHits) > 0 && !slices.ContainsFunc(volley, s.isBesideHit):
		return Fault{Mistake: LeftWounded, Better: finishing}
	case len(ends) > 0 && s.isBesideHit(at) && !slices.ContainsFunc(volley, s.isEndOfLine):
		return Fault{Mistake: WrongSide, Better: ends}
	case s.isBesideHit(at) || len(open) == 0 || s.room[open[0]] <= s.room[at]:
		return Fault{}
	case s.isBesideHuntingMiss(at):
		return Fault{Mistake: OffNet, Better: open}
	case 3*s.room[at] <= 2*s.room[open[0]] && s.isAmongTightest(at, spaced):
		return Fault{Mistake: Cramped, Better: open}
	}
	return Fault{}
}

// where picks from the untried squares that have room for a ship.
func (s chartFacts) where(holds func(space.Coord) bool) []space.Coord {
	return slices.DeleteFunc(slices.Clone(s.untried), func(c space.Coord) bool { return s.room[c] == 0 || !holds(c) })
}

func (s chartFacts) roomiest(squares []space.Coord) []space.Coord {
	const few = 4
	sorted := slices.SortedStableFunc(slices.Values(squares),
		func(a, b space.Coord) int { return s.room[b] - s.room[a] })
	return sorted[:min(few, len(sorted))]
}

// isAmongTightest reports whether three in four of some other squares have more room.
func (s chartFacts) isAmongTightest(at space.Coord, others []space.Coord) bool {
	roomier := slices.DeleteFunc(slices.Clone(others), func(c space.Coord) bool { return s.room[c] <= s.room[at] })
	return 4*len(roomier) >= 3*len(others)
}

// isBesideHit reports whether a square is next to a hit on a ship that may be afloat.
func (s chartFacts) isBesideHit(c space.Coord) bool {
	return hasNeighbour(c, func(next space.Coord) bool { return s.chart.At(next) == game.Damaged })
}

func (s chartFacts) isEndOfLine(c space.Coord) bool {
	return slices.ContainsFunc(board.Directions(), func(d board.Direction) bool {
		return s.chart.At(d.From(c, 1)) == game.Damaged && s.chart.At(d.From(c, 2)) == game.Damaged
	})
}

// isBesideHuntingMiss reports whether a square is next to a miss. It leaves out the misses around a
// ship, which no pattern can keep clear of.
func (s chartFacts) isBesideHuntingMiss(c space.Coord) bool {
	isHit := func(c space.Coord) bool { return s.chart.At(c) == game.Damaged || s.chart.At(c) == game.Wrecked }
	return hasNeighbour(c, func(miss space.Coord) bool {
		return s.chart.At(miss) == game.Missed && !hasNeighbour(miss, isHit)
	})
}

func hasNeighbour(c space.Coord, holds func(space.Coord) bool) bool {
	return slices.ContainsFunc(board.Directions(), func(d board.Direction) bool { return holds(d.From(c, 1)) })
}

// HabitIn returns the costliest mistake that was made too often to be a slip, if any was.
func HabitIn(losses []Loss) (habit Mistake) {
	times, lost := map[Mistake]int{}, map[Mistake]float64{}
	for _, l := range losses {
		times[l.Mistake]++
		lost[l.Mistake] += l.Expected
	}
	// Even a sound pattern has some squares that are cramped, or next to a miss.
	least := map[Mistake]int{
		NoRoom: 3, LeftWounded: 3, WrongSide: 3,
		OffNet: max(3, len(losses)/8), Cramped: max(4, len(losses)*3/10),
	}
	for _, m := range []Mistake{NoRoom, LeftWounded, WrongSide, OffNet, Cramped} {
		if times[m] >= least[m] && (habit == "" || lost[m] > lost[habit]) {
			habit = m
		}
	}
	return habit
}
