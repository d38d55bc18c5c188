package screen

import (
	"fmt"
	"slices"
	"strings"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// This file draws what goes with the boards: the state of each fleet, the latest shots, and the result.

// leastColumn is how wide the words under a board may be, however small the board is.
const leastColumn = 29

// column is some lines, and where they begin.
type column struct {
	left  int
	lines []string
}

// fleetLines shows each fleet as a row of little ships, under its board or else one above the other.
func (w *Window) fleetLines(s scene.Scene, grids []grid, window uv.Rectangle) []column {
	if s.Placing && len(grids) == 2 {
		return nil // the list of ships is beside the board
	}
	if s.Placing {
		return []column{{lines: pack(append([]string{"To place:"}, w.unplaced(s)...), " ", window.Dx())}}
	}
	if isNarrow(grids, window) || len(grids) < len(s.Shown()) {
		var lines []string
		for _, b := range s.Shown() {
			owner := fmt.Sprintf("%-5.8s", b.Whose)
			lines = append(lines, pack(append([]string{owner}, w.fleetOf(b, false)...), " ", window.Dx())...)
		}
		return []column{{lines: lines}}
	}
	var columns []column
	for _, g := range grids {
		b, room := s.Boards[g.board], max(g.area().Dx(), leastColumn)
		lines := pack(w.fleetOf(b, true), "   ", room)
		if g.height == 1 || len(lines) > 2 {
			lines = pack(w.fleetOf(b, false), " ", room)
		}
		columns = append(columns, column{left: g.left, lines: lines})
	}
	return columns
}

// fleetOf draws each ship of a board with a character for each of its squares: whole, hit or sunk.
func (w *Window) fleetOf(b scene.Board, withNames bool) []string {
	t := &w.theme
	var ships []string
	for _, class := range b.View.Rules.Fleet {
		condition := b.Condition(class.Name)
		name := ""
		if withNames {
			name = string(class.Name) + " "
		}
		hits := t.paint(alarm, strings.Repeat(t.hit, condition.Hits))
		text := name + hits + strings.Repeat(t.ship, max(0, class.Length-condition.Hits))
		if condition.Sunk {
			text = t.paint(faint, name+strings.Repeat(t.wreck, class.Length))
		}
		ships = append(ships, text)
	}
	return ships
}

func (w *Window) unplaced(s scene.Scene) []string {
	var ships []string
	for _, class := range s.Rules().Unplaced(s.Boards[s.Focus].View.Fleet) {
		ships = append(ships, strings.Repeat(w.theme.ship, class.Length))
	}
	return ships
}

// shipList lists a fleet that is being placed, and points at the next ship.
func (w *Window) shipList(s scene.Scene) []string {
	t := &w.theme
	rows := [][]string{}
	isNext := true
	for _, class := range s.Rules().Fleet {
		row := []string{" ", string(class.Name), strings.Repeat(t.ship, class.Length), ""}
		fleet := s.Boards[s.Focus].View.Fleet
		if i := slices.IndexFunc(fleet, func(s ship.Ship) bool { return s.Name == class.Name }); i >= 0 {
			row = []string{" ", t.paint(faint, row[1]), t.paint(faint, row[2]), t.paint(faint, fleet[i].String())}
		} else if isNext {
			row[0], row[1] = t.selected, t.paint(bold, row[1])
			isNext = false
		}
		rows = append(rows, row)
	}
	return draw.Align(rows)
}

// pack joins items into as few lines of some width as it can.
func pack(items []string, gap string, width int) []string {
	var lines []string
	for _, item := range items {
		last := len(lines) - 1
		if last >= 0 && draw.Width(lines[last]+gap+item) <= width {
			lines[last] += gap + item
		} else {
			lines = append(lines, item)
		}
	}
	return lines
}

// latestRun returns the shots that a board has taken in the last turn of its attacker.
func latestRun(b scene.Board) []game.Shot {
	taken := b.ShotsTaken()
	return taken[len(taken)-len(draw.Latest(b.View, b.View.Side.Other())):]
}

// drawReports says what the latest shots did, under the board that they fell on. It leaves the
// text as much of the pane as that needs, and returns that part.
func (w *Window) drawReports(c canvas, pane uv.Rectangle, s scene.Scene, grids []grid) uv.Rectangle {
	area := pane
	area.Max.Y -= len(w.wrappedText(pane))
	if s.Answer == nil || area.Dy() <= 0 {
		return pane
	}
	if isNarrow(grids, c.cells.Bounds()) || len(grids) == 1 {
		var lines []string
		for _, b := range s.Shown() {
			lines = append(lines, w.report(s, b, area.Dx())...)
		}
		pane.Min.Y = c.writeLines(area, lines).Min.Y
		return pane
	}
	for i, g := range grids {
		area.Min.X, area.Max.X = g.left, pane.Max.X
		if i == 0 {
			area.Max.X = grids[1].left - labelWidth
		}
		b := s.Boards[g.board]
		lines := append(w.report(s, b, area.Dx()), w.earlierShots(b, min(area.Dx(), max(g.area().Dx(), leastColumn))))
		pane.Min.Y = max(pane.Min.Y, c.writeLines(area, lines).Min.Y)
	}
	return pane
}

// report tells of the latest shots at a board, as in "You fire at B5: miss."
func (w *Window) report(s scene.Scene, b scene.Board, width int) []string {
	var words []string
	run := latestRun(b)
	for i, shot := range run {
		answer := ansi.Strip(s.Answer(shot))
		if i < len(run)-1 {
			answer += ","
		} else if shot.Outcome == game.Miss {
			answer += "."
		} else {
			answer += "!"
		}
		pieces := strings.Fields(answer)
		if len(pieces) > 1 { // a square stays on the same line as its "hit" or "miss"
			pieces = slices.Replace(pieces, 0, 2, pieces[0]+" "+pieces[1])
		}
		for _, word := range pieces {
			if shot.Outcome != game.Miss {
				word = w.theme.paint(alarm, word)
			}
			words = append(words, word)
		}
	}
	if len(run) == 0 {
		return nil
	}
	return pack(append([]string{b.AttackerFires, "at"}, words...), " ", width)
}

// earlierShots lists, on one line, as many as fit of the shots before the latest.
func (w *Window) earlierShots(b scene.Board, width int) string {
	const most = 8
	taken := b.ShotsTaken()
	taken = taken[:len(taken)-len(latestRun(b))]
	items := []string{}
	for _, shot := range slices.Backward(taken[max(0, len(taken)-most):]) {
		p := faint
		if shot.Outcome != game.Miss {
			p = pen{fg: flame}
		}
		items = append(items, w.theme.paint(p, fmt.Sprint(shot.At, " ", shot.Outcome)))
	}
	if len(items) == 0 {
		return ""
	}
	return pack(items, "   ", width)[0]
}

// drawResult draws how a game ended, in large letters if there is room. It returns the rest of the pane.
func (w *Window) drawResult(c canvas, pane uv.Rectangle, r scene.Result) uv.Rectangle {
	const leastForLines = 40 // columns
	word, letters, plate := "DEFEAT", white, fire
	if r.IsWin {
		word, letters, plate = "VICTORY", gold, sky
	}
	area := pane
	area.Max.Y = max(area.Min.Y+1, pane.Max.Y-len(w.wrappedText(pane)))
	for scale := 2; scale > 0; scale-- {
		banner := uv.Rect(pane.Min.X, pane.Min.Y, (wordWidth(word)+4)*scale, (7*scale+1)/2)
		if c.HasUnicode && banner.Dx()+2+leastForLines <= pane.Dx() && banner.Dy() <= area.Dy() {
			c.pixels(banner, func(x, y int) ink {
				if isInWord(word, x/scale-2, y/scale-1) {
					return letters
				}
				if y >= 7*scale {
					return plain
				}
				return plate
			})
			area.Min.X = banner.Max.X + 2
			pane.Min.Y = max(banner.Max.Y, c.writeLines(area, wrapped(r.Lines, area.Dx(), 0)).Min.Y)
			return pane
		}
	}
	lines := wrapped(r.Lines, area.Dx(), 0)
	if len(lines) < area.Dy() {
		spaced := strings.Join(strings.Split(word, ""), " ")
		lines = slices.Insert(lines, 0, c.paint(pen{fg: letters, bg: plate, attrs: uv.AttrBold}, "  "+spaced+"  "))
	}
	pane.Min.Y = c.writeLines(area, lines).Min.Y
	return pane
}
