package accept

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// This file makes up lines that a game must refuse. The model in lines.go has the last word on
// which they are.

var nonsenseLines = []string{nonsense, "", " ", "hello", "AZ", "A", "1", "11", "ZZ9", "A1x", "B2B", "é1", "?", "-"}

// strides is the ways to go from one square of a line to the next: two good ones, diagonals, jumps, and not at all.
var strides = []space.Coord{{Col: 1}, {Row: 1}, {Row: 1, Col: 1}, {Row: 1, Col: -1}, {Col: 2}, {Row: 2}, {}}

// nearMisses lists lines that are like a good one for a ship of some length, in no order. There is one of each
// shape, since a faulty check often lets through just one.
func (j *judge) nearMisses(length int) (lines []string) {
	size := j.Brief.Rules.Size
	var all [][]space.Coord
	for _, from := range (board.Size{Rows: size.Rows + 1, Cols: size.Cols + 1}).Coords() {
		for _, step := range strides {
			for _, count := range []int{length, length - 1, length + 1, 1} {
				all = append(all, steps(from, step, count))
			}
		}
	}
	for rest := size.Coords(); len(rest) >= length; rest = rest[1:] {
		all = append(all, slices.Clone(rest[:length])) // some of which wrap round the edge
	}
	for _, s := range (ship.Class{Length: length}).Berths(size) {
		all = append(all, withOneMoved(s.Squares())...)
	}
	for _, step := range strides[:2] {
		lines = append(lines, j.misspellings(j.write(steps(space.Coord{Row: 1, Col: 1}, step, length)))...)
	}
	j.rng.Shuffle(len(all), func(a, b int) { all[a], all[b] = all[b], all[a] })
	seen := map[string]bool{}
	for _, squares := range all {
		if j.Brief.EitherOrder && j.rng.IntN(2) == 0 {
			slices.Reverse(squares)
		}
		hasNoName := func(c space.Coord) bool { return c.Row < 1 || c.Row > 26 || c.Col < 0 }
		if text := j.write(squares); !slices.ContainsFunc(squares, hasNoName) && !seen[shapeOf(text, size)] {
			seen[shapeOf(text, size)] = true
			lines = append(lines, text)
		}
	}
	lines = append(lines, nonsenseLines...)
	j.rng.Shuffle(len(lines), func(a, b int) { lines[a], lines[b] = lines[b], lines[a] })
	return lines
}

// offTheEdge is a line for the first ship, of which only the last square is off the board.
func (j *judge) offTheEdge() string {
	length := j.Brief.Rules.Fleet[0].Length
	from := space.Coord{Row: 1, Col: j.Brief.Rules.Size.Cols + 2 - length}
	return j.write(steps(from, space.Coord{Col: 1}, length))
}

func steps(from, step space.Coord, count int) (squares []space.Coord) {
	for i := range count {
		squares = append(squares, space.Coord{Row: from.Row + i*step.Row, Col: from.Col + i*step.Col})
	}
	return squares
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

// misspellings spoils each square of a line in turn, and then all of them, so that A1 becomes A10, A1x, A, 1 or
// nonsense.
func (j *judge) misspellings(line string) (lines []string) {
	ways := []string{"${0}0", "${0}1", "${0}x", "${1}Z", "?"}
	if j.Brief.EverySquare { // or else a right game may take A1 C for A1 C1, or A1 - A3 for A1 A3
		ways = append(ways, "$1", "$2", "-")
	}
	square := regexp.MustCompile(`([A-Z])(\d+)`)
	for _, way := range ways {
		for _, word := range strings.Fields(line) {
			lines = append(lines, strings.Replace(line, word, square.ReplaceAllString(word, way), 1))
		}
		lines = append(lines, square.ReplaceAllString(line, way))
	}
	return lines
}

// shapeOf is the same for lines that differ only in where they begin, and that are on the board or off it alike.
func shapeOf(text string, size board.Size) (shape string) {
	squares := squaresIn(text)
	for _, c := range squares {
		shape += fmt.Sprint(c.Row-squares[0].Row, c.Col-squares[0].Col, size.Contains(c), ";")
	}
	return shape
}

// badPlacings picks from some lines those that cannot place the next ship, and adds every overlap.
func (j *judge) badPlacings(placed fleet, candidates []string) (lines []string) {
	for _, s := range j.Brief.Rules.Fleet[len(placed)].Berths(j.Brief.Rules.Size) {
		candidates = append(slices.Clip(candidates), j.write(s.Squares()))
	}
	hasOneSquare := false
	for _, text := range candidates {
		// A game may take the ends one at a time, and pass over other words: A1, and then A3 or 3.
		isOneSquare := len(only(strings.Fields(text), squarePattern.MatchString)) == 1
		mayBeAnEnd := !j.Brief.EverySquare && hasOneSquare && (isOneSquare || len(text) == 1)
		if _, kind := j.readPlacing(placed, text); kind != noMistake && kind != leftOpen && !mayBeAnEnd {
			lines = append(lines, text)
			hasOneSquare = hasOneSquare || isOneSquare
		}
	}
	return lines
}

// badShots lists nonsense, and squares that are off the board in each way.
func (j *judge) badShots() []string {
	size := j.Brief.Rules.Size
	off := []space.Coord{
		{Row: 1}, {Row: 2, Col: size.Cols + 1}, {Row: min(26, size.Rows+1), Col: 1}, {Row: 26, Col: 2},
		{Row: 1, Col: 10}, {Row: 2, Col: 11}, {Row: 1, Col: 22},
	}
	off = slices.DeleteFunc(off, size.Contains)
	return slices.Concat(nonsenseLines, strings.Fields(space.Join(off)))
}
