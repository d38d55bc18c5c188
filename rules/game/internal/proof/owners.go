package proof

import (
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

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
