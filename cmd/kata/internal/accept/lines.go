package accept

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// This file is the model of what a typed line means.

// mistake is why a line must be refused.
type mistake string

const (
	noMistake   mistake = ""
	leftOpen    mistake = "a line that the brief does not speak of"
	notSquares  mistake = "nonsense"
	offTheBoard mistake = "a square off the board"
	oneSquare   mistake = "one square"
	notInLine   mistake = "a ship that is not in one row or column"
	wrongLength mistake = "a wrong length"
	broken      mistake = "a ship with a gap"
	overlap     mistake = "an overlap"
	twice       mistake = "a square that is named twice"
	repeat      mistake = "a repeat"
)

var squarePattern = regexp.MustCompile(`^[A-Za-z](0|[1-9]\d{0,2})$`)

// squaresIn returns nothing unless every word of a line is a square, on the board or off it.
func squaresIn(text string) (squares []space.Coord) {
	for word := range strings.FieldsSeq(strings.ToUpper(text)) {
		if !squarePattern.MatchString(word) {
			return nil
		}
		col, _ := strconv.Atoi(word[1:])
		squares = append(squares, space.Coord{Row: int(word[0]-'A') + 1, Col: col})
	}
	return squares
}

// namesOneSquare passes over the other words of a line, as a forgiving game may.
func namesOneSquare(text string) bool {
	isOther := func(word string) bool { return !squarePattern.MatchString(word) }
	return len(slices.DeleteFunc(strings.Fields(text), isOther)) == 1
}

// readPlacing returns the next ship, or else the mistake.
func (j *judge) readPlacing(placed fleet, text string, afterOneSquare bool) (ship.Ship, mistake) {
	b := j.Brief
	squares := squaresIn(text)
	switch {
	case !b.EverySquare && (len(squares) > 2 || afterOneSquare && (namesOneSquare(text) || len(text) == 1)):
		return ship.Ship{}, leftOpen // a game may take every square too, or the ends one at a time: A1, then A3 or 3
	case len(squares) == 0:
		return ship.Ship{}, notSquares
	case len(squares) == 1:
		return ship.Ship{}, oneSquare
	case slices.ContainsFunc(squares, func(c space.Coord) bool { return !b.Rules.Size.Contains(c) }):
		return ship.Ship{}, offTheBoard
	}
	s, err := rules.Shape(b.Rules.Fleet[len(placed)], squares)
	isInOrder := slices.Equal(squares, inOrder(squares)) ||
		b.EitherOrder && slices.Equal(reversed(squares), inOrder(squares))
	switch {
	case errors.Is(err, rules.ErrNotInLine):
		return s, notInLine
	case errors.Is(err, rules.ErrTwice):
		return s, twice
	case errors.Is(err, rules.ErrLength):
		return s, wrongLength
	case err != nil || b.EverySquare && len(squares) != s.Length():
		return s, broken
	case !isInOrder:
		return s, leftOpen
	case b.Rules.CheckPlacement(placed, s) != nil:
		return s, overlap
	case !b.EitherCase && text != strings.ToUpper(text):
		return s, leftOpen
	}
	return s, noMistake
}

// readShot returns the square to fire at, or else the mistake.
func (j *judge) readShot(earlier []shot, text string) (space.Coord, mistake) {
	squares := squaresIn(text)
	switch {
	case len(squares) == 0 && len(strings.Fields(text)) <= 1:
		return space.Coord{}, notSquares
	case len(squares) != 1:
		return space.Coord{}, leftOpen
	case !j.Brief.Rules.Size.Contains(squares[0]):
		return space.Coord{}, offTheBoard
	case isFiredAt(earlier, squares[0]):
		return squares[0], repeat
	case text != strings.ToUpper(text):
		return space.Coord{}, leftOpen
	}
	return squares[0], noMistake
}
