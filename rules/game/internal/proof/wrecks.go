package proof

import (
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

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
				if listed := slices.ContainsFunc(hits[:i], placement.Covers); !listed {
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
