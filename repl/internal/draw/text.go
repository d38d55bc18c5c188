package draw

import (
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Width is the number of terminal columns that text takes. Colour takes none.
func Width(text string) int {
	return ansi.StringWidth(text)
}

// PadRight adds spaces to text until it takes some columns.
func PadRight(text string, columns int) string {
	return text + strings.Repeat(" ", max(0, columns-Width(text)))
}

// Wrap breaks a line at spaces so that it fits, and indents what is carried
// over. Only a word that is too long by itself is broken.
func Wrap(line string, columns, indent int) []string {
	if Width(line) <= columns {
		return []string{line}
	}
	// The library would also break at a hyphen, as in A1-A4, but not at this one.
	const unbreakable = "\u2011"
	line = strings.ReplaceAll(line, "-", unbreakable)
	margin := strings.Repeat(" ", min(indent, columns/4*2))
	first, _, _ := strings.Cut(ansi.Wrap(line, columns, ""), "\n")
	rest := ansi.Wrap(strings.TrimLeft(strings.TrimPrefix(line, first), " "), columns-len(margin), "")
	wrapped := strings.TrimRight(first, " ") + strings.ReplaceAll("\n"+rest, "\n", "\n"+margin)
	return strings.Split(strings.ReplaceAll(wrapped, unbreakable, "-"), "\n")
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
func flow(columns int, blocks ...block) []string {
	var lines, row block
	for _, b := range blocks {
		if len(row) > 0 && row.width()+gutter+b.width() > columns {
			lines = append(lines, row...)
			lines = append(lines, "")
			row = nil
		}
		row = beside(row, b)
	}
	return append(lines, row...)
}

func beside(left, right block) block {
	if len(left) == 0 {
		return right
	}
	joined := make(block, max(len(left), len(right)))
	edge := left.width() + gutter
	copy(joined, left)
	for i, line := range right {
		joined[i] = strings.TrimRight(PadRight(joined[i], edge)+line, " ")
	}
	return joined
}

// Align lines up the cells of a table.
func Align(rows [][]string) []string {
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
