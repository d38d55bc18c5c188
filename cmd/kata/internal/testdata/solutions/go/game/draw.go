package game

import (
	"fmt"
	"strings"

	"battleship/board"
)

// view says whether a drawing gives away the squares of ships that have not been hit.
type view int

const (
	hideShips view = iota
	showShips
)

// draw gives a picture of a board, a line at a time.
func draw(b *board.Board, v view) []string {
	header := " "
	for col := range board.Size {
		header += fmt.Sprintf(" %d", col+1)
	}
	lines := []string{header}
	for row := range board.Size {
		line := fmt.Sprintf("%c", 'A'+row)
		for col := range board.Size {
			line += " " + symbol(b, board.Square{Row: row, Col: col}, v)
		}
		lines = append(lines, line)
	}
	return lines
}

// symbol gives the character for one square.
func symbol(b *board.Board, s board.Square, v view) string {
	ship, found := b.ShipAt(s)
	switch {
	case found && b.IsSunk(ship):
		return "#"
	case found && b.FiredAt(s):
		return "X"
	case b.FiredAt(s):
		return "o"
	case found && v == showShips:
		return ship.Name[:1]
	default:
		return "."
	}
}

// show prints a picture, with an empty line above and below.
func (c console) show(lines []string) {
	c.say("\n%s\n", strings.Join(lines, "\n"))
}

// drawBoth sets the two boards side by side, with a key beneath.
func drawBoth(mine, theirs *board.Board, v view) []string {
	const columns = "%-16s%s"
	left, right := draw(mine, showShips), draw(theirs, v)
	lines := []string{fmt.Sprintf(columns, "Yours", "Computer's")}
	for i := range left {
		lines = append(lines, fmt.Sprintf(columns, left[i], right[i]))
	}
	return append(lines, "(o water, X damage, # wreck)")
}

// afloat names the ships that a board has left.
func afloat(b *board.Board) string {
	var names []string
	for _, ship := range b.Afloat() {
		names = append(names, ship.Name)
	}
	return strings.Join(names, " and ")
}
