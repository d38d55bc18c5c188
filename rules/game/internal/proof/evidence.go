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
