package draw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
)

// Grid draws the columns first to last of a sea, under their numbers.
func (s Sea) Grid(p Palette, first, last int) []string {
	lines := []string{s.numbers(first, last)}
	for row := 1; row <= s.Size.Rows; row++ {
		lines = append(lines, s.row(p, row, first, last))
	}
	return lines
}

func (s Sea) numbers(first, last int) string {
	numbers := "  "
	for col := first; col <= last; col++ {
		if s.pitch() == 3 {
			numbers += fmt.Sprintf("%2d ", col)
		} else {
			numbers += fmt.Sprintf(" %d", col)
		}
	}
	return strings.TrimRight(numbers, " ")
}

// row draws each symbol with the gap before it. The gaps hold the brackets, so
// that a bracket never moves a symbol.
func (s Sea) row(p Palette, row, first, last int) string {
	line := string(rune('A' + row - 1))
	open := false
	for col := first; col <= last; col++ {
		c := space.Coord{Row: row, Col: col}
		gap := s.pitch() - len(s.Symbols[c])
		if col == first {
			gap = 3 - len(s.Symbols[c])
		}
		latest := slices.Contains(s.Latest, c)
		between := p.brackets(gap, open, latest)
		if col > first && open == latest && s.areOneShip(board.Left.From(c, 1), c) {
			between = p.Paint(s.tone(c), between)
		}
		line += between + p.Paint(s.tone(c), string(s.Symbols[c]))
		open = latest
	}
	if open {
		line += p.Paint(Heading, "]")
	}
	return line
}

// brackets fills the gap between two squares. Neighbours share one pair.
func (p Palette) brackets(gap int, before, after bool) string {
	switch {
	case before && !after:
		return p.Paint(Heading, "]") + strings.Repeat(" ", gap-1)
	case after && !before:
		return strings.Repeat(" ", gap-1) + p.Paint(Heading, "[")
	}
	return strings.Repeat(" ", gap)
}
