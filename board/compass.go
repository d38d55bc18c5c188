package board

import (
	"strconv"

	"github.com/battleship/battleship/board/space"
)

// Direction is a way to move along a row or a column.
type Direction int

// The four directions. Row A is at the top and column 1 on the left.
const (
	Up Direction = iota
	Down
	Left
	Right
)

// Directions lists all four.
func Directions() []Direction {
	return []Direction{Up, Down, Left, Right}
}

// From returns the square that lies some steps from c, on a board or not.
// Negative steps go the opposite way.
func (d Direction) From(c space.Coord, steps int) space.Coord {
	switch d {
	case Up:
		c.Row -= steps
	case Down:
		c.Row += steps
	case Left:
		c.Col -= steps
	case Right:
		c.Col += steps
	}
	return c
}

// Around lists the squares of the board that touch c, corners included.
func (s Size) Around(c space.Coord) []space.Coord {
	around := make([]space.Coord, 0, 8)
	for row := c.Row - 1; row <= c.Row+1; row++ {
		for col := c.Col - 1; col <= c.Col+1; col++ {
			if next := (space.Coord{Row: row, Col: col}); next != c && s.Contains(next) {
				around = append(around, next)
			}
		}
	}
	return around
}

// String writes a size as rows by columns, such as "8x12".
func (s Size) String() string {
	return strconv.Itoa(s.Rows) + "x" + strconv.Itoa(s.Cols)
}
