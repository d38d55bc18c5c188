package console

import (
	"slices"

	"github.com/battleship/battleship/repl/internal/draw"
)

// scroll is what is known of a window whose output is only ever appended.
type scroll struct {
	size  size
	depth int // the rows from the top of the board in focus down to the prompt
}

// outOfView is a depth beyond any window.
const outOfView = 1 << 20

// printSaid prints what has been said. If that would leave the board in focus out of view,
// it draws the boards again first.
func (c *Console) printSaid(said batch) {
	window := c.size()
	room := window.rows - 1 // above the prompt
	if window != c.scroll.size {
		c.scroll = scroll{window, outOfView}
	}
	if c.scene == nil {
		lines, fits := said.all().fitted(room, window.columns)
		if !fits {
			lines = said.all().lines(inFull, window.columns)
		}
		c.write(lines)
		return
	}
	pictures := c.screen(window).Pictures(*c.scene)
	canHoldBoard := len(pictures[len(pictures)-1].Lines) <= room
	lines := said.all().lines(inFull, window.columns)
	if !said.shown && (c.scroll.depth+len(lines) <= room && c.pageFrom == 0 || !canHoldBoard) {
		c.write(lines)
		return
	}
	above, picture, below := c.compose(said, pictures, room, window.columns)
	c.write(slices.Concat(above, picture.Lines, below))
	c.scroll.depth = len(picture.Lines) - picture.Top + len(below)
}

// compose chooses the fullest text, and then the fullest picture, that fit some rows together.
func (c *Console) compose(
	said batch, pictures []draw.Picture, rows, columns int,
) (above []string, picture draw.Picture, below []string) {
	const justBefore = 2 // of the lines above the picture, which stay in view if not all can
	above = said.before.lines(inFull, columns)
	bare := len(pictures) - 1
	for _, choices := range [][]draw.Picture{pictures[:bare], pictures[bare:]} {
		for b := inFull; b <= briefest && c.pageFrom == 0; b++ {
			below = slices.Concat(said.after, said.warnings).lines(b, columns)
			for _, kept := range []int{len(above), min(len(above), justBefore)} {
				if picture, fits := firstWithin(choices, rows-kept-len(below)); fits {
					return above, picture, below
				}
			}
		}
	}

	const smallestPage = 4
	picture, _ = firstWithin(pictures, len(pictures[bare-1].Lines))
	warnings := said.warnings.lines(inFull, columns)
	after := said.after.lines(briefest, columns)
	if room := rows - len(picture.Lines) - len(warnings); room >= smallestPage {
		below, c.nextPage = c.page(after, c.pageFrom, room, columns)
		return above, picture, append(below, warnings...)
	}
	// The window holds little but the board, so the text goes above it, where it can be scrolled to.
	picture, _ = firstWithin(pictures, min(rows, len(picture.Lines)))
	return said.all().lines(inFull, columns), picture, nil
}

// firstWithin returns the first picture that fits some rows, or else the last.
func firstWithin(pictures []draw.Picture, rows int) (p draw.Picture, fits bool) {
	for _, p = range pictures {
		if len(p.Lines) <= rows {
			return p, true
		}
	}
	return p, false
}
