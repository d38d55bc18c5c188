package ship

import (
	"github.com/battleship/battleship/board"
)

// Name tells a ship from the others in its fleet.
type Name string

// Class is a ship that has not been placed yet.
type Class struct {
	Name   Name
	Length int
}

// Berths lists every placement of such a ship on an empty board. (A berth is a ship's place.)
func (c Class) Berths(size board.Size) []Ship {
	directions := []board.Direction{board.Right, board.Down}
	if c.Length == 1 {
		directions = []board.Direction{board.Right} // Down would list the same squares again
	}
	var placements []Ship
	for _, bow := range size.Coords() {
		for _, d := range directions {
			stern := d.From(bow, c.Length-1)
			if size.Contains(stern) {
				placements = append(placements, Ship{Name: c.Name, Bow: bow, Stern: stern})
			}
		}
	}
	return placements
}

// Gap is how far apart two ships are, with a diagonal step counted as one:
// 0 if they share a square, and 1 if they touch, even at a corner.
func Gap(a, b Ship) int {
	// A bow is the top or left end. So each subtraction is how far one ship begins below, or to the right
	// of, where the other ends. It is negative if the ship does not.
	return max(0,
		a.Bow.Row-b.Stern.Row, b.Bow.Row-a.Stern.Row,
		a.Bow.Col-b.Stern.Col, b.Bow.Col-a.Stern.Col)
}

// Without returns a copy of a fleet that leaves out the ship with some name.
func Without(fleet []Ship, name Name) []Ship {
	var others []Ship
	for _, s := range fleet {
		if s.Name != name {
			others = append(others, s)
		}
	}
	return others
}
