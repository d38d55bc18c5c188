package ship

import "github.com/battleship/battleship/board"

// Name tells a ship from the others in its fleet.
type Name string

// Class is a ship that has no berth yet.
type Class struct {
	Name   Name
	Length int
}

// Berths lists every way that the ship can lie on an empty board, each once.
func (c Class) Berths(size board.Size) []Ship {
	directions := []board.Direction{board.Right, board.Down}
	if c.Length == 1 {
		directions = directions[:1]
	}
	berths := make([]Ship, 0, len(directions)*size.Rows*size.Cols)
	for _, bow := range size.Coords() {
		for _, d := range directions {
			if stern := d.From(bow, c.Length-1); size.Contains(stern) {
				berths = append(berths, Ship{Name: c.Name, Bow: bow, Stern: stern})
			}
		}
	}
	return berths
}
