package proof

import (
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// searchBudget bounds the berths that one call of Wrecks looks at. Once it is
// spent, a hit in doubt is not called a wreck.
const searchBudget = 150_000

// Wrecks lists the hits that belong to a sunk ship however the hits are shared
// out among the ships.
func (e *Evidence) Wrecks() (wrecks []space.Coord) {
	certain, possible := e.sunkBerths()
	for _, berth := range certain {
		wrecks = append(wrecks, berth.Squares()...)
	}
	if len(possible) == 0 {
		return wrecks
	}

	doubtful := e.hitsOutside(certain)
	afloat := e.clearOf(certain, e.afloatBerths(doubtful))
	all := e.clearOf(certain, slices.Concat(possible, afloat))
	s := search{Evidence: e, budget: searchBudget}
	for _, c := range doubtful {
		mayBeAfloat := slices.ContainsFunc(afloat, func(berth ship.Ship) bool {
			return berth.Covers(c) && s.canCoverRest(berth, doubtful, all)
		})
		if !mayBeAfloat {
			wrecks = append(wrecks, c)
		}
	}
	return wrecks
}

// sunkBerths returns the berths of the sunk ships that can lie in only one, and
// all the berths of those that could lie in several.
func (e *Evidence) sunkBerths() (certain, possible []ship.Ship) {
	for _, hit := range e.Hits {
		if !hit.Sank {
			continue
		}
		class, _ := e.Rules.Class(hit.Ship)
		berths := e.clearOf(certain, e.berthsOver(hit.At, class))
		if len(berths) == 1 {
			certain = append(certain, berths[0])
		} else {
			possible = append(possible, berths...)
		}
	}
	return certain, possible
}

// hitsOutside lists the hits that none of some berths covers, latest first.
func (e *Evidence) hitsOutside(berths []ship.Ship) (hits []space.Coord) {
	for _, hit := range slices.Backward(e.Hits) {
		if !slices.ContainsFunc(berths, func(berth ship.Ship) bool { return berth.Covers(hit.At) }) {
			hits = append(hits, hit.At)
		}
	}
	return hits
}

// afloatBerths lists, once each, the berths of ships afloat over any of some hits.
func (e *Evidence) afloatBerths(hits []space.Coord) (berths []ship.Ship) {
	for i, c := range hits {
		for _, class := range e.Afloat {
			for _, berth := range e.berthsOver(c, class) {
				if listed := slices.ContainsFunc(hits[:i], berth.Covers); !listed {
					berths = append(berths, berth)
				}
			}
		}
	}
	return berths
}

// clearOf drops, in place, the berths that cannot be used beside those taken.
func (e *Evidence) clearOf(taken, berths []ship.Ship) []ship.Ship {
	for _, other := range taken {
		berths = slices.DeleteFunc(berths, func(berth ship.Ship) bool {
			return berth.Name == other.Name || e.Rules.Clash(berth, other)
		})
	}
	return berths
}

// search tries ways to share the hits out, within a budget.
type search struct {
	*Evidence
	budget int
}

// canCoverRest reports whether, with one berth taken, other ships in some of the
// given berths can cover the rest of the hits. Past the budget it says yes.
func (s *search) canCoverRest(taken ship.Ship, hits []space.Coord, berths []ship.Ship) bool {
	hits = slices.DeleteFunc(slices.Clone(hits), taken.Covers)
	s.budget -= len(berths)
	if len(hits) == 0 || s.budget < 0 {
		return true
	}
	berths = s.clearOf([]ship.Ship{taken}, slices.Clone(berths))
	for _, berth := range berths {
		if berth.Covers(hits[0]) && s.canCoverRest(berth, hits, berths) {
			return true
		}
	}
	return false
}
