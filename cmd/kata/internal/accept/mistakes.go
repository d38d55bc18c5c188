package accept

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/board/space"
)

// This file makes up lines that a game must refuse. The model in lines.go has the last word on
// which they are.

var nonsenseLines = []string{nonsense, "", " ", "hello", "AZ", "A", "1", "11", "ZZ9", "A1x", "B2B", "é1", "?"}

// nearMisses is lines for placing one ship, by their mistake on an empty board.
type nearMisses map[mistake][]string

// nearMissesFor puts first a line of each shape, since a faulty check often lets through just one.
func (j *judge) nearMissesFor(placed fleet) nearMisses {
	index := len(placed)
	if j.nearMisses[index] != nil {
		return j.nearMisses[index]
	}
	first, rest := nearMisses{}, nearMisses{}
	seen := map[string]bool{}
	for range 2500 {
		text := j.somePlacing(j.Brief.Rules.Fleet[index].Length)
		_, kind := j.readPlacing(make(fleet, index), text, false)
		shape := shapeOf(text)
		if kind == offTheBoard || kind == noMistake {
			shape = text
		}
		if seen[shape] {
			rest[kind] = append(rest[kind], text)
		} else {
			first[kind] = append(first[kind], text)
		}
		seen[shape] = true
	}
	for kind, lines := range rest {
		first[kind] = append(first[kind], lines...)
	}
	j.nearMisses[index] = first
	return first
}

// shapeOf is the same for lines that differ only in where they begin.
func shapeOf(text string) string {
	squares := squaresIn(text)
	if squares == nil {
		return text
	}
	shape := ""
	for _, c := range squares {
		shape += fmt.Sprint(c.Row-squares[0].Row, c.Col-squares[0].Col, ";")
	}
	return shape
}

// badPlacings returns some lines that cannot place the next ship.
func (j *judge) badPlacings(placed fleet, count int) (lines []string) {
	// Those that are right on an empty board may overlap.
	kinds := []mistake{diagonal, wrongLength, offTheBoard, noMistake, noMistake, oneSquare, notSquares, broken, broken,
		wraps}
	all := j.nearMissesFor(placed)
	hasOneSquare := false
	for tries := 0; len(lines) < count && tries < 100*count; tries++ {
		kind := kinds[j.dice.IntN(len(kinds))]
		if len(all[kind]) == 0 {
			continue
		}
		text := all[kind][0]
		all[kind] = append(all[kind][1:], text)
		if _, kind := j.readPlacing(placed, text, hasOneSquare); kind != noMistake && kind != leftOpen {
			lines = append(lines, text)
			hasOneSquare = hasOneSquare || namesOneSquare(text)
		}
	}
	return lines
}

// somePlacing returns a line that is near to a good one.
func (j *judge) somePlacing(length int) string {
	size := j.Brief.Rules.Size
	steps := []space.Coord{{Col: 1}, {Row: 1}, {Row: 1, Col: 1}, {Row: 1, Col: -1}, {Col: 2}, {Row: 2}, {}}
	step := steps[j.dice.IntN(6)%4]
	oddAt := j.dice.IntN(length + 1) // which step is not like the others, if any
	squares := []space.Coord{{Row: 1 + j.dice.IntN(size.Rows), Col: j.dice.IntN(size.Cols + 1)}}
	lengths := []int{length, length, length, length - 1, length + 1, 1}
	for i := range lengths[j.dice.IntN(len(lengths))] - 1 {
		next, by := squares[i], step
		if i == oddAt {
			by = steps[j.dice.IntN(len(steps))]
		}
		next = space.Coord{Row: next.Row + by.Row, Col: max(0, next.Col+by.Col)}
		if next.Col == size.Cols+1 && by == steps[0] && j.dice.IntN(2) == 0 {
			next = space.Coord{Row: next.Row + 1, Col: 1}
		}
		squares = append(squares, next)
	}
	if j.Brief.EitherOrder && j.dice.IntN(2) == 0 {
		squares[0], squares[len(squares)-1] = squares[len(squares)-1], squares[0]
	}
	words := strings.Fields(j.write(squares))
	spoilt := &words[j.dice.IntN(len(words))]
	switch j.dice.IntN(24) {
	case 0:
		if !strings.HasSuffix(*spoilt, "0") { // since a right game may read A01 as A1
			*spoilt += fmt.Sprint(j.dice.IntN(3)) // A1 becomes A11
		}
	case 1:
		others := []string{"BZ", "?", nonsense, *spoilt + "x"}
		*spoilt = others[j.dice.IntN(len(others))]
	case 2:
		return nonsenseLines[j.dice.IntN(len(nonsenseLines))]
	case 3:
		return "AZ BZ"
	}
	return strings.Join(words, " ")
}

// badShot returns a repeat of one of some shots, a square off the board, or nonsense.
func (j *judge) badShot(earlier []string) string {
	size := j.Brief.Rules.Size
	row, col := 1+j.dice.IntN(size.Rows), 1+j.dice.IntN(size.Cols)
	switch kind := j.dice.IntN(4); {
	case kind == 0 && len(earlier) > 0:
		return earlier[len(earlier)-1]
	case kind == 1 && len(earlier) > 0:
		return earlier[j.dice.IntN(len(earlier))]
	case kind == 2:
		off := []space.Coord{
			{Row: row}, {Row: row, Col: size.Cols + 1}, {Row: min(26, size.Rows+1), Col: col}, {Row: 26, Col: col},
			{Row: row, Col: 10*col + j.dice.IntN(3)},
		}
		if c := off[j.dice.IntN(len(off))]; !size.Contains(c) {
			return c.String()
		}
	}
	return nonsenseLines[j.dice.IntN(len(nonsenseLines))]
}
