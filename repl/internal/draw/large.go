package draw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
)

// This file draws for a large window.

// largePictures lays a scene out with large squares and a log of its shots, if that fits the width.
func (sc Screen) largePictures(s scene.Scene) []Picture {
	sea, other := focusOf(s), seaOf(s.Boards[1-s.Focus])
	sea.large, other.large = true, true
	b := sc.bodies(s, sea, other)[0]
	if len(sc.strips(sea)) > 1 || !b.isOneRow() {
		return nil
	}
	if !b.hasTable {
		b.blocks = append(b.blocks, nil)
	}
	side := &b.blocks[len(b.blocks)-1]
	room := sc.Columns
	for _, earlier := range b.blocks[:len(b.blocks)-1] {
		room -= earlier.width() + gutter
	}
	*side = append(*side, sc.log(s, len(b.blocks[0])-len(*side), room)...)
	b = sc.bodyOf(slices.DeleteFunc(b.blocks, func(lines block) bool { return len(lines) == 0 }), b.focus)
	title, legend := sc.captions(s, sea, other)
	return []Picture{sc.picture(sea, b, append(title, ""), legend)}
}

// log lists the latest shots, in some room.
func (sc Screen) log(s scene.Scene, lines, columns int) block {
	shots := s.Boards[0].View.Shots
	if s.Placing || lines < 4 || columns < len("you A1 miss") {
		return nil
	}
	log := block{"", sc.Paint(Heading, "LATEST SHOTS")}
	for i := len(shots) - 1; i >= 0 && len(log) < lines; i-- {
		by := s.Boards[0]
		if by.View.Side != shots[i].By {
			by = s.Boards[1]
		}
		line := ansi.Truncate(fmt.Sprintf("%-5.8s %v", by.Owner, shots[i]), columns, "")
		if shots[i].Outcome == game.Miss {
			line = sc.Paint(Splash, line)
		}
		log = append(log, line)
	}
	return log
}

// height is the lines that a square takes.
func (s Sea) height() int {
	if s.large {
		return 2
	}
	return 1
}

func (s Sea) largeGrid(p Palette) []string {
	numbers := "  "
	for col := 1; col <= s.Size.Cols; col++ {
		numbers += fmt.Sprintf(" %-3d", col)
	}
	lines := []string{strings.TrimRight(numbers, " ")}
	for row := range slices.Chunk(s.Size.Coords(), s.Size.Cols) {
		top, bottom := row[0].String()[:1], " "
		for _, c := range row {
			top += s.joint(p, board.Left.From(c, 1), c, " ") + p.Paint(s.tone(c), s.largeSymbol(c))
			bottom += " " + s.joint(p, board.Down.From(c, 1), c, "   ")
		}
		lines = append(lines, top, strings.TrimRight(bottom, " "))
	}
	return lines
}

func (s Sea) largeSymbol(c space.Coord) string {
	if slices.Contains(s.Latest, c) && len(s.Symbols[c]) == 1 {
		return "[" + string(s.Symbols[c]) + "]"
	}
	return fmt.Sprintf(" %-2s", s.Symbols[c])
}

// joint is the gap between two squares, which has their colour if they are one ship.
func (s Sea) joint(p Palette, neighbour, c space.Coord, gap string) string {
	if s.areOneShip(neighbour, c) {
		return p.Paint(s.tone(c), gap)
	}
	return gap
}
