package space

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// The reasons why a text is not a square.
var (
	ErrNotSquare = errors.New("not a square")
	ErrNoRow     = errors.New("no row")
	ErrNoColumn  = errors.New("no column")
)

// Coord is the position of a square. Rows and columns count from 1, as players
// count them: B5 is row 2, column 5.
type Coord struct {
	Row, Col int
}

// String writes the row as a letter and the column as a number, such as "B5".
// A row that has no letter is written "?".
func (c Coord) String() string {
	letter := "?"
	if c.Row >= 1 && c.Row <= 26 {
		letter = string(rune('A' + c.Row - 1))
	}
	return letter + strconv.Itoa(c.Col)
}

// Parse reads a square such as "B5" or "b5". Whether the square lies on a board
// is the board's business.
func Parse(text string) (Coord, error) {
	text = strings.TrimSpace(text)
	if _, ok := number(text); ok {
		return Coord{}, fmt.Errorf("%.20q has %w", text, ErrNoRow)
	}
	if text == "" || rowOf(text[0]) == 0 {
		return Coord{}, fmt.Errorf("%.20q is %w", text, ErrNotSquare)
	}
	if len(text) == 1 {
		return Coord{}, fmt.Errorf("%q has %w", text, ErrNoColumn)
	}
	col, ok := number(text[1:])
	if !ok {
		return Coord{}, fmt.Errorf("%.20q is %w", text, ErrNotSquare)
	}
	return Coord{Row: rowOf(text[0]), Col: col}, nil
}

// rowOf returns the row that a letter names, or 0 if it is no letter.
func rowOf(letter byte) int {
	switch {
	case 'A' <= letter && letter <= 'Z':
		return int(letter-'A') + 1
	case 'a' <= letter && letter <= 'z':
		return int(letter-'a') + 1
	}
	return 0
}

// number reads bare digits. Atoi would take a sign too.
func number(digits string) (int, bool) {
	if digits == "" || digits[0] < '0' || digits[0] > '9' {
		return 0, false
	}
	n, err := strconv.Atoi(digits)
	return n, err == nil && n < 1<<24
}
