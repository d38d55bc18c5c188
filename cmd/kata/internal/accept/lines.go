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
	noMistake mistake = ""
	leftOpen  mistake = "a line that the brief does not speak of"
	repeat    mistake = "a repeat"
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

// readPlacing returns the next ship, or else the mistake.
func (j *judge) readPlacing(placed fleet, text string) (ship.Ship, mistake) {
	b, squares := j.Brief, squaresIn(text)
	s, err := rules.Shape(b.Rules.Fleet[len(placed)], squares)
	isInOrder := slices.Equal(squares, inOrder(squares)) ||
		b.EitherOrder && slices.Equal(reversed(squares), inOrder(squares))
	switch {
	case len(squares) == 0:
		return s, "nonsense"
	case len(squares) == 1:
		return s, "one square"
	case len(only(squares, b.Rules.Size.Contains)) < len(squares):
		return s, "a square off the board"
	case errors.Is(err, rules.ErrNotInLine):
		return s, "a ship that is not in one row or column"
	case errors.Is(err, rules.ErrTwice):
		return s, "a square that is named twice"
	case errors.Is(err, rules.ErrLength):
		return s, "a wrong length"
	case err != nil || b.EverySquare && len(squares) != s.Length():
		return s, "a ship with a gap"
	case !isInOrder:
		return s, leftOpen
	case b.Rules.CheckPlacement(placed, s) != nil:
		return s, "an overlap"
	}
	return s, noMistake
}

// readShot returns the square to fire at, or else the mistake.
func (j *judge) readShot(earlier []shot, text string) (space.Coord, mistake) {
	switch squares := squaresIn(text); {
	case len(squares) != 1:
		return space.Coord{}, "nonsense"
	case !j.Brief.Rules.Size.Contains(squares[0]):
		return space.Coord{}, "a square off the board"
	case isFiredAt(earlier, squares[0]):
		return squares[0], repeat
	case text != strings.ToUpper(text):
		return space.Coord{}, leftOpen
	default:
		return squares[0], noMistake
	}
}
