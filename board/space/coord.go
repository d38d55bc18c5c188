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
		return Coord{}, fmt.Errorf("%q has %w", shortened(text), ErrNoRow)
	}
	if text == "" || rowOf(text[0]) == 0 {
		return Coord{}, fmt.Errorf("%q is %w", shortened(text), ErrNotSquare)
	}
	if len(text) == 1 {
		return Coord{}, fmt.Errorf("%q has %w", text, ErrNoColumn)
	}
	col, ok := number(text[1:])
	if !ok {
		return Coord{}, fmt.Errorf("%q is %w", shortened(text), ErrNotSquare)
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

// number reads a text that is only digits. Atoi alone would also accept a sign, as in "-1".
func number(digits string) (int, bool) {
	const tooLarge = 16_777_216 // far off any board, and yet sums with it still fit in an int
	if digits == "" || digits[0] < '0' || digits[0] > '9' {
		return 0, false
	}
	n, err := strconv.Atoi(digits)
	if err != nil || n >= tooLarge {
		return 0, false
	}
	return n, true
}

// shortened returns the start of a text, so that an error about a long one is still short.
func shortened(text string) string {
	const longest = 20
	letters := []rune(text)
	if len(letters) > longest {
		return string(letters[:longest])
	}
	return text
}
