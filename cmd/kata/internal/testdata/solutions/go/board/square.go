// Package board holds the rules: squares, ships, and what a shot finds.
package board

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Size is the number of rows on a board, and of columns.
const Size = 4

// The ways in which a square's name can be wrong.
var (
	ErrNotSquare = errors.New("a square is a letter and a number, such as B2")
	ErrOffBoard  = errors.New("the board only goes from A1 to D4")
)

// Square is a place on a board. Rows and columns count from 0, so A1 is {0, 0}.
type Square struct {
	Row, Col int
}

// String gives the square's name, such as "B2".
func (s Square) String() string {
	return fmt.Sprintf("%c%d", 'A'+s.Row, s.Col+1)
}

// ParseSquare reads a name such as "B2", in either case.
func ParseSquare(text string) (Square, error) {
	name := strings.ToUpper(text)
	if len(name) < 2 {
		return Square{}, ErrNotSquare
	}
	letter := name[0]
	number, err := strconv.ParseUint(name[1:], 10, 16)
	if err != nil || letter < 'A' || letter > 'Z' {
		return Square{}, ErrNotSquare
	}
	s := Square{Row: int(letter - 'A'), Col: int(number) - 1}
	if !s.OnBoard() {
		return Square{}, fmt.Errorf("there is no %s: %w", name, ErrOffBoard)
	}
	return s, nil
}

// OnBoard reports whether the square is within the edges.
func (s Square) OnBoard() bool {
	rowFits := s.Row >= 0 && s.Row < Size
	colFits := s.Col >= 0 && s.Col < Size
	return rowFits && colFits
}

// between lists the squares from a, at the top left, to b, at the bottom right.
func between(a, b Square) []Square {
	var squares []Square
	for row := a.Row; row <= b.Row; row++ {
		for col := a.Col; col <= b.Col; col++ {
			squares = append(squares, Square{Row: row, Col: col})
		}
	}
	return squares
}

// Squares lists every square of a board, from A1 to D4.
func Squares() []Square {
	return between(Square{}, Square{Row: Size - 1, Col: Size - 1})
}

// Neighbours lists the squares above, below, left and right, where the board has them.
func (s Square) Neighbours() []Square {
	var near []Square
	for _, step := range []Square{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
		next := Square{Row: s.Row + step.Row, Col: s.Col + step.Col}
		if next.OnBoard() {
			near = append(near, next)
		}
	}
	return near
}
