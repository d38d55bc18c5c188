package accept

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// This file knows which lines a game must refuse, and makes some up.

// mistake is why a line must be refused.
type mistake string

const (
	noMistake mistake = ""
	leftOpen  mistake = "a line that the brief does not speak of"
	repeat    mistake = "a repeat"
)

var squarePattern = regexp.MustCompile(`^[A-Za-z](0|[1-9]\d{0,2})$`)

// squaresIn returns nothing unless every word of a line is a square, on the board or off it.
func squaresIn(text string) []space.Coord {
	if !lo.EveryBy(strings.Fields(text), squarePattern.MatchString) {
		return nil
	}
	squares, _ := space.ParseList(text)
	return squares
}

// readPlacing returns the next ship, or else the mistake.
func (j *judge) readPlacing(placed fleet, text string) (ship.Ship, mistake) {
	b, squares := j.Brief, squaresIn(text)
	s, err := rules.Shape(b.Rules.Fleet[len(placed)], squares)
	isBackwards := slices.Equal(reversed(squares), inOrder(squares))
	switch {
	case len(squares) == 0:
		return s, "nonsense"
	case len(squares) == 1:
		return s, "one square"
	case !lo.EveryBy(squares, b.Rules.Size.Contains):
		return s, "a square off the board"
	case errors.Is(err, rules.ErrNotInLine):
		return s, "a ship that is not in one row or column"
	case errors.Is(err, rules.ErrTwice):
		return s, "a square that is named twice"
	case errors.Is(err, rules.ErrLength):
		return s, "a wrong length"
	case err != nil || b.EverySquare && len(squares) != s.Length():
		return s, "a ship with a gap"
	case !slices.Equal(squares, inOrder(squares)) && !(b.EitherOrder && isBackwards):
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

var nonsenseLines = []string{nonsense, "", " ", "hello", "AZ", "A", "1", "11", "ZZ9", "A1x", "B2B", "é1", "?", "-"}

// strides is the ways to go from one square of a line to the next: two good ones, diagonals, jumps, and not at all.
var strides = []space.Coord{{Col: 1}, {Row: 1}, {Row: 1, Col: 1}, {Row: 1, Col: -1}, {Col: 2}, {Row: 2}, {}}

// nearMisses lists lines that are like a good one for a ship of some length. There is one of each shape, since a
// faulty check often lets through just one.
func (j *judge) nearMisses(length int) []string {
	size := j.Brief.Rules.Size
	all := lo.Window(size.Coords(), length) // some of which wrap round the edge
	for _, from := range (board.Size{Rows: size.Rows + 1, Cols: size.Cols + 1}).Coords() {
		for _, step := range strides {
			all = append(all, steps(from, step, length), steps(from, step, length-1), steps(from, step, length+1))
		}
	}
	for _, s := range (ship.Class{Length: length}).Berths(size) {
		all = append(all, withOneMoved(s.Squares())...)
	}
	hasNoName := func(c space.Coord) bool { return c.Row < 1 || c.Row > 26 || c.Col < 0 }
	lines := lo.FilterMap(shuffled(j.rng, all), func(squares []space.Coord, _ int) (string, bool) {
		return j.writeAnyWay(squares), !slices.ContainsFunc(squares, hasNoName)
	})
	lines = slices.Concat(lo.UniqBy(lines, j.shapeOf), nonsenseLines)
	for _, step := range strides[:2] {
		lines = append(lines, j.misspellings(j.write(steps(space.Coord{Row: 1, Col: 1}, step, length)))...)
	}
	return append([]string{"A1"}, shuffled(j.rng, lines)...) // which, after another line, could be a second end
}

// offTheEdge is a line for the first ship, of which only the last square is off the board.
func (j *judge) offTheEdge() string {
	length := j.Brief.Rules.Fleet[0].Length
	return j.write(steps(space.Coord{Row: 1, Col: j.Brief.Rules.Size.Cols + 2 - length}, strides[0], length))
}

func steps(from, step space.Coord, count int) []space.Coord {
	return lo.Times(count, func(i int) space.Coord {
		return space.Coord{Row: from.Row + i*step.Row, Col: from.Col + i*step.Col}
	})
}

// withOneMoved lists each way to move one of some squares by a step or two.
func withOneMoved(squares []space.Coord) (all [][]space.Coord) {
	for i, c := range squares {
		for _, near := range (board.Size{Rows: 5, Cols: 5}).Coords() {
			moved := space.Coord{Row: c.Row + near.Row - 3, Col: c.Col + near.Col - 3}
			all = append(all, slices.Replace(slices.Clone(squares), i, i+1, moved))
		}
	}
	return all
}

// misspellings spoils each square of a line in turn, and then all of them: A1 becomes A10, A1x, A, 1 or nonsense.
func (j *judge) misspellings(line string) (lines []string) {
	ways := []string{"${0}0", "${0}1", "${0}x", "${1}Z", "?"}
	if j.Brief.EverySquare { // or else a right game may take A1 C for A1 C1, or A1 - A3 for A1 A3
		ways = append(ways, "$1", "$2", "-")
	}
	for _, way := range ways {
		for _, part := range append(strings.Fields(line), line) {
			lines = append(lines, strings.Replace(line, part, anySquare.ReplaceAllString(part, way), 1))
		}
	}
	return lines
}

// shapeOf is the same for lines that differ only in where they begin, and that are on the board or off it alike.
func (j *judge) shapeOf(text string) (shape string) {
	squares := squaresIn(text)
	for _, c := range squares {
		shape += fmt.Sprint(c.Row-squares[0].Row, c.Col-squares[0].Col, j.Brief.Rules.Size.Contains(c), ";")
	}
	return shape
}

// badPlacings picks from some lines those that cannot place the next ship, and adds every overlap.
func (j *judge) badPlacings(placed fleet, candidates []string) (lines []string) {
	for _, s := range j.Brief.Rules.Fleet[len(placed)].Berths(j.Brief.Rules.Size) {
		candidates = append(slices.Clip(candidates), j.write(s.Squares()))
	}
	// A game may take the ends one at a time, and pass over other words: A1, and then A3 or 3.
	isOneSquare := func(text string) bool { return lo.CountBy(strings.Fields(text), squarePattern.MatchString) == 1 }
	for _, text := range candidates {
		mayBeAnEnd := !j.Brief.EverySquare && slices.ContainsFunc(lines, isOneSquare) &&
			(isOneSquare(text) || len(text) == 1)
		if _, kind := j.readPlacing(placed, text); kind != noMistake && kind != leftOpen && !mayBeAnEnd {
			lines = append(lines, text)
		}
	}
	return lines
}

// badShots lists nonsense, and squares that are off the board in each way.
func (j *judge) badShots() []string {
	size := j.Brief.Rules.Size
	off := squaresIn(fmt.Sprintf("A0 B%d %c1 Z2 A10 B11 A22", size.Cols+1, min('Z', 'A'+size.Rows)))
	return slices.Concat(nonsenseLines, strings.Fields(space.Join(slices.DeleteFunc(off, size.Contains))))
}
