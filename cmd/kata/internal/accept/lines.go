package accept

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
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
	diagonal    mistake = "a diagonal"
	wraps       mistake = "a wrap round the edge"
	wrongLength mistake = "a wrong length"
	broken      mistake = "a ship with a gap or a bend"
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
	class := b.Rules.Fleet[len(placed)]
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
	s, kind := j.shipOf(class, squares)
	switch {
	case kind != noMistake:
		return s, kind
	case b.Rules.CheckPlacement(placed, s) != nil:
		return s, overlap
	case !b.EitherCase && text != strings.ToUpper(text):
		return s, leftOpen
	}
	return s, noMistake
}

func (j *judge) shipOf(class ship.Class, squares []space.Coord) (ship.Ship, mistake) {
	b := j.Brief
	sorted := inOrder(squares)
	if len(slices.Compact(slices.Clone(sorted))) < len(sorted) {
		return ship.Ship{}, twice
	}
	first, last := sorted[0], sorted[len(sorted)-1]
	if !board.InLine(first, last) {
		if j.indexOf(last)-j.indexOf(first) == class.Length-1 {
			return ship.Ship{}, wraps
		}
		if !b.EverySquare || !board.InLine(sorted[0], sorted[1]) {
			return ship.Ship{}, diagonal
		}
		return ship.Ship{}, broken
	}
	s := ship.New(class.Name, first, last)
	switch {
	case b.EverySquare && !slices.Equal(sorted, s.Squares()):
		return s, broken
	case s.Length() != class.Length:
		return s, wrongLength
	case slices.Equal(squares, sorted), b.EitherOrder && slices.Equal(reversed(squares), sorted):
		return s, noMistake
	}
	return s, leftOpen
}

func (j *judge) indexOf(c space.Coord) int {
	return c.Row*j.Brief.Rules.Size.Cols + c.Col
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
