// Package board is a grid of spaces. It knows facts, such as what is on the
// board and what lies between two squares, and judges nothing.
package board

import "github.com/battleship/battleship/board/space"

// Size is the number of rows and columns of a board.
type Size struct {
	Rows, Cols int
}

// Contains reports whether c is on a board of this size.
func (s Size) Contains(c space.Coord) bool {
	return 1 <= c.Row && c.Row <= s.Rows && 1 <= c.Col && c.Col <= s.Cols
}

// Coords lists every square in reading order: A1, A2, and so on, then B1.
func (s Size) Coords() []space.Coord {
	coords := make([]space.Coord, 0, s.Rows*s.Cols)
	for row := 1; row <= s.Rows; row++ {
		for col := 1; col <= s.Cols; col++ {
			coords = append(coords, space.Coord{Row: row, Col: col})
		}
	}
	return coords
}

// Board is one side's waters. Its methods must be given only squares that are on it.
type Board struct {
	size    Size
	squares []square // in reading order
}

type square struct{ occupied, attacked bool }

// New returns a board of open water.
func New(size Size) *Board {
	return &Board{size: size, squares: make([]square, size.Rows*size.Cols)}
}

// Size returns the size of the board.
func (b *Board) Size() Size {
	return b.size
}

// At returns the space at c.
func (b *Board) At(c space.Coord) space.Space {
	s := b.squares[b.index(c)]
	return space.Space{Coord: c, Occupied: s.occupied, Attacked: s.attacked}
}

// Occupy records that a ship lies on c.
func (b *Board) Occupy(c space.Coord) {
	b.squares[b.index(c)].occupied = true
}

// Attack records a shot at c.
func (b *Board) Attack(c space.Coord) {
	b.squares[b.index(c)].attacked = true
}

func (b *Board) index(c space.Coord) int {
	if !b.size.Contains(c) {
		panic("board: a square is off the board")
	}
	return (c.Row-1)*b.size.Cols + c.Col - 1
}
