package proof

import (
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// Owners names the sunk ship on each square that all of that ship's possible berths cover.
// Each square that is settled may rule out berths of the others, and so settle more.
func (e *Evidence) Owners() map[space.Coord]ship.Name {
	owners := map[space.Coord]ship.Name{}
	isRuledOut := func(berth ship.Ship) bool {
		return slices.ContainsFunc(berth.Squares(), func(c space.Coord) bool {
			return owners[c] != "" && owners[c] != berth.Name
		})
	}
	for settled := -1; settled < len(owners); {
		settled = len(owners)
		for _, hit := range e.Hits {
			if !hit.Sank {
				continue
			}
			class, _ := e.Rules.Class(hit.Ship)
			for _, c := range coveredByAll(slices.DeleteFunc(e.berthsOver(hit.At, class), isRuledOut)) {
				owners[c] = hit.Ship
			}
		}
	}
	return owners
}

func coveredByAll(berths []ship.Ship) []space.Coord {
	if len(berths) == 0 {
		return nil
	}
	squares := berths[0].Squares()
	for _, berth := range berths {
		squares = slices.DeleteFunc(squares, func(c space.Coord) bool { return !berth.Covers(c) })
	}
	return squares
}
