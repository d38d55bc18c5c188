package screen

import (
	"slices"
	"strconv"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// labelWidth is the columns to the left of a board, for the letters of its rows.
const labelWidth = 2

// grid is where one of a scene's boards is drawn.
type grid struct {
	board         int         // which of the scene's boards
	left, top     int         // the cell where its first square begins
	width, height int         // of a square, in cells
	first         space.Coord // the first square that is drawn
	size          board.Size  // how many are drawn. That is all of them, if the window allows
}

func (g grid) area() uv.Rectangle {
	return uv.Rect(g.left, g.top, g.size.Cols*g.width, g.size.Rows*g.height)
}

func (g grid) areaOf(at space.Coord) uv.Rectangle {
	return uv.Rect(g.left+(at.Col-g.first.Col)*g.width, g.top+(at.Row-g.first.Row)*g.height, g.width, g.height)
}

func (g grid) squareAt(p uv.Position) (space.Coord, bool) {
	if !p.In(g.area()) {
		return space.Coord{}, false
	}
	return space.Coord{Row: g.first.Row + (p.Y-g.top)/g.height, Col: g.first.Col + (p.X-g.left)/g.width}, true
}

// isMiniature reports whether the board has one cell for each square, and no labels.
func (g grid) isMiniature() bool {
	return g.width == 1
}

// outerWidth counts the labels, and a last column that the cursor may need.
func (g grid) outerWidth() int {
	if g.isMiniature() {
		return g.size.Cols
	}
	return labelWidth + g.size.Cols*g.width + 1
}

// gridsFor picks the largest squares that a window has room for, and centres the boards in it. In a
// narrow window the board that is not in focus becomes a miniature, and then is left out.
func gridsFor(s scene.Scene, window uv.Rectangle) []grid {
	const tallestSquare, aroundLargeBoards, widestGap = 6, 11, 8 // rows, rows and columns
	size := s.Rules().Size
	boards := len(s.Shown())
	widthFor := func(boards int) int { return (window.Dx()/boards - labelWidth - 1) / size.Cols }
	height := max(1, min(tallestSquare, (window.Dy()-aroundLargeBoards)/size.Rows, widthFor(boards)/2))
	g := grid{board: s.Focus, width: min(2*height+1, widthFor(boards)), height: height, size: size}
	grids := []grid{g}
	other := g
	other.board = 1 - s.Focus
	switch {
	case g.width >= 3 || g.width == 2 && s.Chances == nil: // figures need a third column
		if boards == 2 && s.Focus == 0 {
			grids = []grid{g, other}
		} else if boards == 2 {
			grids = []grid{other, g}
		}
	case boards == 2 && widthFor(1) >= 3 && s.Chances == nil && !s.Placing:
		g.width, other.width = 2, 1
		grids = []grid{g, other}
	default:
		grids[0].width = min(3, max(2, widthFor(1)))
		grids[0].size.Cols = max(1, min(size.Cols, (window.Dx()-labelWidth)/2))
	}
	spare := window.Dx()
	for _, g := range grids {
		spare -= g.outerWidth()
	}
	gap := min(widestGap, spare/2) * (len(grids) - 1)
	x := window.Min.X + max(0, spare-gap)/2
	for i, g := range grids {
		grids[i].left = x + labelWidth
		if g.isMiniature() {
			grids[i].left = x
		}
		x += g.outerWidth() + gap
	}
	return grids
}

// rowPlan is how many rows each part of the window gets. The prompt always has the last.
type rowPlan struct {
	titleBar, margin, headings, board, fleets, gap, pane, buttons int
}

// planRows gives the board its rows first, and shares out the rest by what matters most. It
// does not depend on what has been said, so the boards never move.
func planRows(rows, boardRows, fleetRows int) rowPlan {
	const prompt, numbers = 1, 1
	p := rowPlan{pane: 1}
	spare := rows - prompt - numbers - p.pane
	take := func(wanted int) int {
		got := max(0, min(wanted, spare))
		spare -= got
		return got
	}
	p.board = take(boardRows)
	p.pane += take(1)
	p.buttons = take(1)
	p.headings = take(1)
	p.fleets = take(min(fleetRows, 3))
	p.titleBar = take(1)
	p.pane += take(3)
	p.gap = take(1)
	p.margin = take(1)
	p.pane += take(2)
	p.margin += take(spare / 2)
	p.pane += take(spare)
	return p
}

// drawScene draws the boards of a scene, and all that goes with them.
func (w *Window) drawScene(c canvas, s scene.Scene, hint string) {
	window := c.cells.Bounds()
	grids := gridsFor(s, window)
	fleets := w.fleetLines(s, grids, window)
	fleetRows := 0
	for _, column := range fleets {
		fleetRows = max(fleetRows, len(column.lines))
	}
	rows := planRows(window.Dy(), s.Rules().Size.Rows*grids[0].height, fleetRows)
	if rows.titleBar > 0 {
		c.titleBar(s.Title)
	}
	y := rows.titleBar + rows.margin + rows.headings + 1
	for i := range grids {
		g := &grids[i]
		g.top = y
		g.size.Rows = rows.board / g.height
		if s.Placing && g.board != s.Focus {
			c.writeLines(uv.Rect(g.left, g.top, window.Dx()-g.left, rows.board), w.shipList(s))
			continue
		}
		w.drawBoard(c, s, g, rows.headings > 0)
		if g.size != s.Rules().Size && !s.Pointer.Misfit {
			hint = "The arrows show the rest of the board."
		}
	}
	y += rows.board
	left := min(grids[0].left, max(0, window.Dx()-70)/2) // small boards still leave the words their room
	if isNarrow(grids, window) {
		left = 0
	}
	pane := uv.Rect(left, y+rows.fleets+rows.gap, window.Dx()-left, rows.pane)
	if s.Result != nil {
		pane.Min.Y = y + rows.gap
		pane = w.drawResult(c, pane, *s.Result)
	} else {
		for _, column := range fleets {
			c.writeLines(uv.Rect(column.left, y, window.Dx(), rows.fleets), column.lines)
		}
		pane = w.drawReports(c, pane, s, grids)
	}
	pane = w.drawText(c, pane)
	w.drawButtons(c, pane, rows.buttons > 0, hint, s.Pointer.Misfit)
}

// isNarrow reports whether there is too little room for a column of words under each board.
func isNarrow(grids []grid, window uv.Rectangle) bool {
	return window.Dx() < 64 || grids[len(grids)-1].isMiniature()
}

// drawBoard draws one board, with its labels.
func (w *Window) drawBoard(c canvas, s scene.Scene, g *grid, withHeading bool) {
	var pointer scene.Pointer
	var chances map[space.Coord]float64
	g.first = space.Coord{Row: 1, Col: 1}
	if g.board == s.Focus {
		pointer, chances = s.Pointer, s.Chances
		g.first = w.firstInView(s, g.size)
		w.focus = *g
	} else {
		g.first.Row = w.firstInView(s, g.size).Row // a miniature has no letters but its neighbour's
		w.other = *g
	}
	best := draw.Highest(chances)
	// From the right, so that a cursor can lap over the next square.
	for _, sq := range slices.Backward(w.squares(s, g.board)) {
		area := g.areaOf(sq.at)
		if !area.In(g.area()) {
			continue
		}
		sq = w.pointedAt(sq, pointer)
		sq.effect = w.effectOn(s.Boards[g.board], sq)
		if chance, isKnown := chances[sq.at]; isKnown {
			c.chanceSquare(area, sq, chance, best)
		} else if g.height == 1 {
			c.smallSquare(area, sq)
		} else {
			c.largeSquare(area, sq)
		}
	}
	if withHeading {
		c.write(g.left, g.top-2, w.heading(s, *g))
	}
	if !g.isMiniature() {
		c.labels(*g, pointer.Squares)
	}
	if g.board == s.Focus && g.first.Row+g.size.Rows <= s.Rules().Size.Rows {
		c.put(g.left-1, g.area().Max.Y-1, c.more, bold)
	}
}

// firstInView returns the top left square of a board that may be too large for the window. The view
// moves only as far as it must, to keep the cursor or else the latest shot in it.
func (w *Window) firstInView(s scene.Scene, visible board.Size) space.Coord {
	wanted := s.Pointer.Squares
	if shots := s.Boards[s.Focus].ShotsTaken(); len(wanted) == 0 && len(shots) > 0 {
		wanted = []space.Coord{shots[len(shots)-1].At}
	}
	first, size := w.focus.first, s.Rules().Size
	for _, at := range wanted {
		first.Row = min(at.Row, max(first.Row, at.Row-visible.Rows+1))
		first.Col = min(at.Col, max(first.Col, at.Col-visible.Cols+1))
	}
	first.Row = max(1, min(first.Row, size.Rows-visible.Rows+1))
	first.Col = max(1, min(first.Col, size.Cols-visible.Cols+1))
	return first
}

// pointedAt adds to a square the move that is being given.
func (w *Window) pointedAt(sq square, p scene.Pointer) square {
	sq.isAimed = slices.Contains(p.Aimed, sq.at)
	if p.Ship.Covers(sq.at) {
		sq.isGhost, sq.ship = true, p.Ship
	} else if sq.ship.Name == p.Ship.Name && p.Ship.Name != "" { // it is being moved away from here
		sq.symbol, sq.ship = draw.Water, ship.Ship{}
	} else {
		sq.isCursor = slices.Contains(p.Squares, sq.at)
	}
	sq.isMisfit = p.Misfit
	return sq
}

// heading names a board, or else the ship that has just been sunk there.
func (w *Window) heading(s scene.Scene, g grid) string {
	b := s.Boards[g.board]
	room := max(g.area().Dx()+1, len("YOUR FLEET"))
	title := strings.ToUpper(b.Title())
	heading := w.theme.paint(bold, title)
	if g.board == s.Focus && !s.Boards[0].Open && !s.Boards[1].Open && len(s.Shown()) == 2 { // friends take turns
		heading = w.theme.paint(pen{fg: black, bg: foam, attrs: uv.AttrBold}, w.theme.selected+" "+title+" ")
	}
	if g.board == s.Focus && s.Chances != nil {
		heading = w.theme.paint(bold, "CHANCE OF A HIT, %")
	}
	for _, shot := range latestRun(b) {
		if shot.Outcome == game.Sunk && s.Result == nil && s.Chances == nil && !g.isMiniature() {
			heading = w.theme.paint(burning, " "+strings.ToUpper(string(shot.Ship))+" SUNK ")
		}
	}
	return ansi.Truncate(heading, room, "")
}

// labels draws the letters and numbers of a board. Those of the cursor stand out.
func (c canvas) labels(g grid, pointedAt []space.Coord) {
	var cursor space.Coord
	if len(pointedAt) > 0 {
		cursor = pointedAt[0]
	}
	label := func(x, y int, text string, isCursor bool) {
		p := pen{}
		if isCursor {
			p = selected
		}
		for i, r := range text {
			c.put(x+i, y, string(r), p)
		}
	}
	for i := range g.size.Rows {
		row := g.first.Row + i
		label(g.left-labelWidth, g.top+i*g.height+(g.height-1)/2, string(rune('A'+row-1)), row == cursor.Row)
	}
	for i := range g.size.Cols {
		col := g.first.Col + i
		// Where numbers of two digits would run together, every other one is left out.
		if g.width > 2 || col <= 10 || col%2 == 0 {
			label(g.left+i*g.width+g.width/2, g.top-1, strconv.Itoa(col), col == cursor.Col)
		}
	}
}
