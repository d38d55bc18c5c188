// Package proof works out what one side's shots prove about the enemy's waters:
// which hits are part of a sunk ship, and where no ship can be. It may prove too
// little, but never too much. The example shows how it reasons.
package proof

import (
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// Hit is a shot that struck a ship.
type Hit struct {
	At   space.Coord
	Ship ship.Name // empty unless it was announced
	Sank bool
}

// Evidence is what one side has been told.
type Evidence struct {
	Rules  rules.Set
	Hits   []Hit // in the order fired
	Afloat []ship.Class
	// IsWater reports whether a square is a miss, or is off the board.
	IsWater func(space.Coord) bool
}

// Empty lists those of some squares that no ship afloat can cover.
func (e *Evidence) Empty(squares []space.Coord) []space.Coord {
	var empty []space.Coord
	for _, c := range squares {
		if !e.canCover(c) {
			empty = append(empty, c)
		}
	}
	return empty
}

func (e *Evidence) canCover(c space.Coord) bool {
	// The last ships of a fleet are usually the shortest, and the quickest to fit.
	for _, class := range slices.Backward(e.Afloat) {
		if len(e.placementsOver(c, class)) > 0 {
			return true
		}
	}
	return false
}

// placementsOver lists the placements of one ship that cover c and fit the answers.
func (e *Evidence) placementsOver(c space.Coord, class ship.Class) []ship.Ship {
	directions := []board.Direction{board.Right, board.Down}
	if class.Length == 1 {
		directions = directions[:1]
	}
	rest := class.Length - 1 // of the ship's squares, besides c
	var placements []ship.Ship
	for _, d := range directions {
		roomBefore := e.room(c, d, -1, rest)
		roomAfter := e.room(c, d, 1, rest)
		for before := rest - roomAfter; before <= roomBefore; before++ {
			placement := ship.Ship{Name: class.Name, Bow: d.From(c, -before), Stern: d.From(c, rest-before)}
			if e.fits(placement) {
				placements = append(placements, placement)
			}
		}
	}
	return placements
}

// room counts the squares, up to most, between c and the nearest water. A step
// of 1 looks in direction d, and a step of -1 the opposite way.
func (e *Evidence) room(c space.Coord, d board.Direction, step, most int) int {
	for n := range most {
		if e.IsWater(d.From(c, (n+1)*step)) {
			return n
		}
	}
	return most
}

// fits reports whether a ship in this placement would have given the answers heard.
func (e *Evidence) fits(placement ship.Ship) bool {
	unhit := placement.Length()
	for _, hit := range e.Hits {
		if !placement.Covers(hit.At) {
			tooClose := e.Rules.Clash(placement, ship.Ship{Bow: hit.At, Stern: hit.At})
			if tooClose || hit.Ship == placement.Name {
				return false
			}
			continue
		}
		if hit.Ship != "" && hit.Ship != placement.Name {
			return false
		}
		unhit--
		if hit.Sank != (unhit == 0) {
			return false
		}
	}
	return true
}

// searchBudget bounds the placements that one call of Wrecks looks at. Once it is
// spent, a hit in doubt is not called a wreck.
const searchBudget = 150_000

// Wrecks lists the hits that belong to a sunk ship however the hits are shared
// out among the ships.
func (e *Evidence) Wrecks() (wrecks []space.Coord) {
	certain, possible := e.sunkPlacements()
	for _, placement := range certain {
		wrecks = append(wrecks, placement.Squares()...)
	}
	if len(possible) == 0 {
		return wrecks
	}

	doubtful := e.hitsOutside(certain)
	afloat := e.clearOf(certain, e.afloatPlacements(doubtful))
	all := e.clearOf(certain, slices.Concat(possible, afloat))
	s := search{Evidence: e, budget: searchBudget}
	for _, c := range doubtful {
		mayBeAfloat := slices.ContainsFunc(afloat, func(placement ship.Ship) bool {
			return placement.Covers(c) && s.canCoverRest(placement, doubtful, all)
		})
		if !mayBeAfloat {
			wrecks = append(wrecks, c)
		}
	}
	return wrecks
}

// sunkPlacements returns the placements of the sunk ships that can lie in only one, and
// all the placements of those that could lie in several.
func (e *Evidence) sunkPlacements() (certain, possible []ship.Ship) {
	for _, hit := range e.Hits {
		if !hit.Sank {
			continue
		}
		class, _ := e.Rules.Class(hit.Ship)
		placements := e.clearOf(certain, e.placementsOver(hit.At, class))
		if len(placements) == 1 {
			certain = append(certain, placements[0])
		} else {
			possible = append(possible, placements...)
		}
	}
	return certain, possible
}

// hitsOutside lists the hits that none of some placements covers, latest first.
func (e *Evidence) hitsOutside(placements []ship.Ship) (hits []space.Coord) {
	for _, hit := range slices.Backward(e.Hits) {
		if !slices.ContainsFunc(placements, func(placement ship.Ship) bool { return placement.Covers(hit.At) }) {
			hits = append(hits, hit.At)
		}
	}
	return hits
}

// afloatPlacements lists, once each, the placements of ships afloat over any of some hits.
func (e *Evidence) afloatPlacements(hits []space.Coord) (placements []ship.Ship) {
	for i, c := range hits {
		for _, class := range e.Afloat {
			for _, placement := range e.placementsOver(c, class) {
				isListed := slices.ContainsFunc(hits[:i], placement.Covers)
				if !isListed {
					placements = append(placements, placement)
				}
			}
		}
	}
	return placements
}

// clearOf drops, in place, the placements that cannot be used beside those taken.
func (e *Evidence) clearOf(taken, placements []ship.Ship) []ship.Ship {
	for _, other := range taken {
		placements = slices.DeleteFunc(placements, func(placement ship.Ship) bool {
			return placement.Name == other.Name || e.Rules.Clash(placement, other)
		})
	}
	return placements
}

// search tries ways to share the hits out, within a budget.
type search struct {
	*Evidence
	budget int
}

// canCoverRest reports whether, with one placement taken, other ships in some of the
// given placements can cover the rest of the hits. Past the budget it says yes.
func (s *search) canCoverRest(taken ship.Ship, hits []space.Coord, placements []ship.Ship) bool {
	hits = slices.DeleteFunc(slices.Clone(hits), taken.Covers)
	s.budget -= len(placements)
	if len(hits) == 0 || s.budget < 0 {
		return true
	}
	placements = s.clearOf([]ship.Ship{taken}, slices.Clone(placements))
	for _, placement := range placements {
		if placement.Covers(hits[0]) && s.canCoverRest(placement, hits, placements) {
			return true
		}
	}
	return false
}

// Owners names the sunk ship on each square that all of that ship's possible placements cover.
// Each square that is settled may rule out placements of the others, and so settle more.
func (e *Evidence) Owners() map[space.Coord]ship.Name {
	owners := map[space.Coord]ship.Name{}
	isRuledOut := func(placement ship.Ship) bool {
		return slices.ContainsFunc(placement.Squares(), func(c space.Coord) bool {
			return owners[c] != "" && owners[c] != placement.Name
		})
	}
	for settled := -1; settled < len(owners); {
		settled = len(owners)
		for _, hit := range e.Hits {
			if !hit.Sank {
				continue
			}
			class, _ := e.Rules.Class(hit.Ship)
			for _, c := range coveredByAll(slices.DeleteFunc(e.placementsOver(hit.At, class), isRuledOut)) {
				owners[c] = hit.Ship
			}
		}
	}
	return owners
}

func coveredByAll(placements []ship.Ship) []space.Coord {
	if len(placements) == 0 {
		return nil
	}
	squares := placements[0].Squares()
	for _, placement := range placements {
		squares = slices.DeleteFunc(squares, func(c space.Coord) bool { return !placement.Covers(c) })
	}
	return squares
}
