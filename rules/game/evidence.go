package game

import (
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// proofBudget bounds the berths looked at for one chart. A hit that cannot be
// proven a wreck within it stays marked as damage, which is never false.
const proofBudget = 150_000

// evidence reasons from one side's shots to where the enemy's ships can be.
type evidence struct {
	rules  rules.Set
	shots  Chart
	hits   []Shot // in order
	afloat []ship.Class
	budget int
}

func gather(v View) *evidence {
	hits := slices.DeleteFunc(v.By(v.Side), func(s Shot) bool { return s.Outcome == Miss })
	return &evidence{rules: v.Rules, shots: v.shotsChart(), hits: hits, afloat: v.Afloat(), budget: proofBudget}
}

// fits reports whether a ship in this berth would have given the answers heard.
func (e *evidence) fits(berth ship.Ship) bool {
	damage, length := 0, berth.Length()
	for _, shot := range e.hits {
		named := shot.Ship == berth.Name
		if !berth.Covers(shot.At) {
			if named || e.rules.Clash(berth, ship.Ship{Bow: shot.At, Stern: shot.At}) {
				return false
			}
			continue
		}
		damage++
		if !named && shot.Ship != "" || (shot.Outcome == Sunk) != (damage == length) {
			return false
		}
	}
	return true
}

// berthsOver lists the berths of one ship that cover c and fit the answers.
func (e *evidence) berthsOver(c space.Coord, class ship.Class) []ship.Ship {
	var berths []ship.Ship
	for _, d := range []board.Direction{board.Right, board.Down}[:min(2, class.Length)] {
		before, after := e.room(c, d, -1, class.Length-1), e.room(c, d, 1, class.Length-1)
		for back := class.Length - 1 - after; back <= before; back++ {
			berth := ship.Ship{Name: class.Name, Bow: d.From(c, -back), Stern: d.From(c, class.Length-1-back)}
			if e.fits(berth) {
				berths = append(berths, berth)
			}
		}
	}
	return berths
}

// room counts the squares, up to most, between c and a miss or the edge.
func (e *evidence) room(c space.Coord, d board.Direction, step, most int) int {
	for n := range most {
		if mark := e.shots.At(d.From(c, (n+1)*step)); mark == Missed || mark == Empty {
			return n
		}
	}
	return most
}

// emptyAmong lists the squares that no ship afloat can cover.
func (e *evidence) emptyAmong(squares []space.Coord) []space.Coord {
	for _, class := range slices.Backward(e.afloat) {
		squares = slices.DeleteFunc(squares, func(c space.Coord) bool { return len(e.berthsOver(c, class)) > 0 })
	}
	return squares
}

// wrecks lists the hits that belong to a sunk ship however the hits are shared
// out among the ships.
func (e *evidence) wrecks() (wrecks []space.Coord) {
	var sunk []ship.Ship // the berths of the sunk ships that could lie in several
	var settled []ship.Ship
	for _, shot := range e.hits {
		if shot.Outcome == Sunk {
			class, _ := e.rules.Class(shot.Ship)
			if berths := e.beside(settled, e.berthsOver(shot.At, class)); len(berths) == 1 {
				settled, wrecks = append(settled, berths[0]), append(wrecks, berths[0].Squares()...)
			} else {
				sunk = append(sunk, berths...)
			}
		}
	}
	if len(sunk) == 0 {
		return wrecks
	}
	open, afloat := e.unsettled(settled)
	all := e.beside(settled, append(sunk, afloat...))
	for _, c := range open {
		if !slices.ContainsFunc(afloat, func(b ship.Ship) bool { return b.Covers(c) && e.explains(b, open, all) }) {
			wrecks = append(wrecks, c)
		}
	}
	return wrecks
}

// unsettled lists the hits outside the settled ships, latest first, and the
// berths over them of the ships afloat.
func (e *evidence) unsettled(settled []ship.Ship) (open []space.Coord, afloat []ship.Ship) {
	for _, shot := range slices.Backward(e.hits) {
		if slices.ContainsFunc(settled, func(s ship.Ship) bool { return s.Covers(shot.At) }) {
			continue
		}
		for _, class := range e.afloat {
			for _, berth := range e.berthsOver(shot.At, class) {
				if !slices.ContainsFunc(open, berth.Covers) {
					afloat = append(afloat, berth)
				}
			}
		}
		open = append(open, shot.At)
	}
	return open, e.beside(settled, afloat)
}

// explains reports whether, with one berth taken, other ships in some of the
// given berths can cover the rest of the hits.
func (e *evidence) explains(taken ship.Ship, hits []space.Coord, berths []ship.Ship) bool {
	hits = slices.DeleteFunc(slices.Clone(hits), taken.Covers)
	if e.budget -= len(berths); len(hits) == 0 || e.budget < 0 {
		return true
	}
	berths = e.beside([]ship.Ship{taken}, slices.Clone(berths))
	return slices.ContainsFunc(berths, func(b ship.Ship) bool { return b.Covers(hits[0]) && e.explains(b, hits, berths) })
}

// beside keeps the berths that other ships can take beside those taken.
func (e *evidence) beside(taken, berths []ship.Ship) []ship.Ship {
	return slices.DeleteFunc(berths, func(b ship.Ship) bool {
		return slices.ContainsFunc(taken, func(t ship.Ship) bool { return t.Name == b.Name || e.rules.Clash(t, b) })
	})
}
