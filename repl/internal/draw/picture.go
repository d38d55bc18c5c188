package draw

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules"
)

// Picture is a scene, laid out in one way. It always has the whole of the board in focus,
// with its numbers and letters.
type Picture struct {
	Lines []string
	Top   int // the line on which that board begins

	sea    Sea
	strips []strip
}

// strip is where some columns of the board in focus are drawn.
type strip struct {
	corner      // of the square in its first row and column
	first, last int
}

// SquareAt returns the square of the board in focus that is drawn on some line and column.
func (p Picture) SquareAt(line, column int) (space.Coord, bool) {
	for _, s := range p.strips {
		x := column - s.left + 1 // the gap before a square counts as part of it
		c := space.Coord{Row: (line-s.top)/p.sea.height() + 1, Col: s.first + x/p.sea.pitch()}
		if x >= 0 && line >= s.top && c.Col <= s.last && p.sea.Size.Contains(c) {
			return c, true
		}
	}
	return space.Coord{}, false
}

// body is the boards of a picture, and any table.
type body struct {
	blocks   []block
	focus    int // the first block of the board in focus
	hasTable bool

	lines   []string // the blocks, arranged to fit the width
	corners []corner // of each block in those
}

func (sc Screen) bodyOf(blocks []block, focus int) body {
	lines, corners := arrange(sc.Columns, blocks)
	return body{blocks: blocks, focus: focus, lines: lines, corners: corners}
}

func (b body) isOneRow() bool {
	return b.corners[len(b.corners)-1].top == 0
}

// Pictures lays a scene out in every way that fits the width, the fullest first. What matters
// least gives way first: blank lines, the legend, the title, the table and the other board.
// The last picture is the board in focus and nothing else.
func (sc Screen) Pictures(s scene.Scene) (pictures []Picture) {
	if sc.Large {
		pictures = sc.largePictures(s)
	}
	sea, other := sc.fitted(focusOf(s)), sc.fitted(seaOf(s.Boards[1-s.Focus]))
	bodies := sc.bodies(s, sea, other)
	add := func(b body, above []string, below ...[]string) {
		pictures = append(pictures, sc.picture(sea, b, above, slices.Concat(below...)))
	}
	title, legend := sc.captions(s, sea, other)
	blank := []string{""}
	if title == nil {
		add(bodies[0], blank, blank, legend)
	} else {
		add(bodies[0], slices.Concat(blank, title, blank), blank, legend, blank)
	}
	summary := sc.summary(s)
	for _, b := range bodies {
		if b.hasTable && b.isOneRow() {
			add(b, title, legend)
			add(b, title)
			add(b, nil)
		} else if b.isOneRow() {
			add(b, title, summary, legend)
			add(b, title, summary)
			add(b, nil, summary)
			add(b, nil)
		}
	}
	alone := sc.picture(sea, bodies[len(bodies)-1], nil, nil)
	return append(pictures, alone, alone.withoutTitle())
}

func (sc Screen) captions(s scene.Scene, seas ...Sea) (title, legend []string) {
	if s.Title != "" {
		title = Wrap(sc.Paint(Heading, s.Title), sc.Columns, 2)
	}
	if s.Chances != nil {
		legend = heatLegend(s.Chances)
	} else if s.HasSecrets() {
		legend = sc.legend(s.Rules(), seas...)
	}
	return title, legend
}

// bodies lists the boards and tables that a scene can be given, the fullest first.
func (sc Screen) bodies(s scene.Scene, sea, other Sea) []body {
	title := strings.ToUpper(s.Boards[s.Focus].Title())
	otherTitle := strings.ToUpper(s.Boards[1-s.Focus].Title())
	if s.Chances != nil {
		title += ", % CHANCE"
	}
	alone := sc.bodyOf(sc.bands(title, sea), 0)
	if s.Placing {
		placements := func(room Screen) [][]string { return room.placementRows(s.Boards[s.Focus].View) }
		return []body{sc.withTable(alone, placements), alone}
	}
	var both body
	if others := sc.bands(otherTitle, other); s.Focus == 0 {
		both = sc.bodyOf(slices.Concat(alone.blocks, others), 0)
	} else {
		both = sc.bodyOf(slices.Concat(others, alone.blocks), len(others))
	}
	small := sc.bodyOf(append(slices.Clone(alone.blocks), sc.miniature(otherTitle, other, len(alone.blocks[0]))), 0)
	if s.IsSolo {
		both, small = alone, alone
	}
	if !s.HasSecrets() {
		return []body{both, small, alone}
	}
	fleets := func(room Screen) [][]string { return room.fleetRows(s) }
	return []body{sc.withTable(both, fleets), both, small, alone}
}

// withTable shortens the names in a table, if that lets it stand beside the boards.
func (sc Screen) withTable(b body, rows func(room Screen) [][]string) body {
	with := func(room Screen) body {
		tabled := sc.bodyOf(append(slices.Clone(b.blocks), sc.sideTable(rows(room))), b.focus)
		tabled.hasTable = true
		return tabled
	}
	if !b.isOneRow() {
		return with(sc)
	}
	room := sc
	for _, length := range []int{rules.MaxNameLen, 14, 12, 10, 9, 8} {
		room.longestName = length
		if shortened := with(room); shortened.isOneRow() {
			return shortened
		}
	}
	return with(sc)
}

func (sc Screen) picture(sea Sea, b body, above, below []string) Picture {
	p := Picture{Lines: slices.Concat(above, b.lines, below), Top: len(above) + b.corners[b.focus].top, sea: sea}
	for i, run := range sc.strips(sea) {
		at := b.corners[b.focus+i]
		at.top += len(above) + len(b.blocks[b.focus+i]) - sea.Size.Rows*sea.height()
		at.left += len("A  ")
		p.strips = append(p.strips, strip{at, run[0], run[1]})
	}
	return p
}

// withoutTitle is for a picture that begins with the title of its one board.
func (p Picture) withoutTitle() Picture {
	p.Lines = p.Lines[1:]
	p.strips = slices.Clone(p.strips)
	for i := range p.strips {
		p.strips[i].top--
	}
	return p
}

// fitted sets a sea's columns closer together, if it would otherwise be cut into strips.
func (sc Screen) fitted(sea Sea) Sea {
	sea.narrow = len(sc.strips(sea)) > 1 && sea.Size.Cols > 10 && !sea.figures
	return sea
}

// focusOf returns the board in focus, with any chances and the move that is being given.
func focusOf(s scene.Scene) Sea {
	sea := seaOf(s.Boards[s.Focus])
	sea.tones = map[space.Coord]Tone{}
	if s.Chances != nil {
		sea = heated(sea, s.Chances)
	}
	mark := func(squares []space.Coord, symbol Symbol, tone Tone) {
		for _, c := range squares {
			sea.Symbols[c] = symbol
			sea.tones[c] = tone
		}
	}
	mark(s.Pointer.Aimed, aimed, Warm)
	if s.Pointer.Misfit {
		mark(s.Pointer.Squares, misfit, Bad)
	} else {
		mark(s.Pointer.Squares, cursor, Selected)
	}
	return sea
}
