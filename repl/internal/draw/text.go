package draw

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Width is the number of terminal columns that text takes. Colour takes none.
func Width(text string) (columns int) {
	inColour := false
	for _, r := range text {
		switch {
		case inColour || r == '\x1b':
			inColour = r != 'm'
		default:
			columns += runeWidth(r)
		}
	}
	return columns
}

func runeWidth(r rune) int {
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf), 0x1160 <= r && r <= 0x11ff: // the range is Korean vowels and finals
		return 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return 2
	}
	return 1
}

func padRight(text string, columns int) string {
	return text + strings.Repeat(" ", max(0, columns-Width(text)))
}

// cut splits text where it fills some columns, taking at least one character.
func cut(text string, columns int) (head, tail string) {
	inColour := false
	for i, r := range text {
		if inColour || r == '\x1b' {
			inColour = r != 'm'
		} else if columns -= runeWidth(r); columns < 0 && i > 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// Wrap breaks a line at spaces so that it fits, and indents what is carried
// over. Only a word that is too long by itself is broken.
func Wrap(line string, columns, indent int) (lines []string) {
	margin := strings.Repeat(" ", min(indent, columns/4*2))
	for Width(line) > columns && Width(line) > 2+len(margin) {
		head, tail := cut(line, max(columns, 2+len(margin)))
		if end := strings.LastIndexByte(head, ' '); !strings.HasPrefix(tail, " ") && strings.TrimSpace(head[:end+1]) != "" {
			head, tail = head[:end], line[end:]
		}
		lines, line = append(lines, strings.TrimRight(head, " ")), margin+strings.TrimLeft(tail, " ")
	}
	return append(lines, line)
}

// block is lines that stay together.
type block []string

func (b block) width() (columns int) {
	for _, line := range b {
		columns = max(columns, Width(line))
	}
	return columns
}

const gutter = 2

// flow sets blocks side by side while they fit, and stacks them when not.
func flow(columns int, blocks ...block) (lines []string) {
	var row block
	for _, b := range blocks {
		if len(row) > 0 && row.width()+gutter+b.width() > columns {
			lines, row = append(append(lines, row...), ""), nil
		}
		row = beside(row, b)
	}
	return append(lines, row...)
}

func beside(left, right block) block {
	if len(left) == 0 {
		return right
	}
	joined, edge := make(block, max(len(left), len(right))), left.width()+gutter
	copy(joined, left)
	for i, line := range right {
		joined[i] = strings.TrimRight(padRight(joined[i], edge)+line, " ")
	}
	return joined
}

// align lines up the cells of a table.
func align(rows [][]string) block {
	var table block
	for col := range rows[0] {
		column := make(block, len(rows))
		for i, row := range rows {
			column[i] = row[col]
		}
		table = beside(table, column)
	}
	return table
}
