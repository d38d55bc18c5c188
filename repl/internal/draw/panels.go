package draw

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// This file makes the blocks that a Screen sets side by side.

func seaOf(b scene.Board) Sea {
	var sea Sea
	if b.Open {
		sea = OwnSea(b.View)
	} else {
		sea = EnemySea(b.Attacker())
	}
	tellWrecksApart(sea, b)
	return sea
}

// strips cuts a sea's columns into as few runs as will each fit the width.
func (sc Screen) strips(sea Sea) (runs [][2]int) {
	fit := max(1, (sc.Columns-5)/sea.pitch()+1)
	strips := (sea.Size.Cols + fit - 1) / fit
	each := (sea.Size.Cols + strips - 1) / strips
	for first := 1; first <= sea.Size.Cols; first += each {
		runs = append(runs, [2]int{first, min(first+each-1, sea.Size.Cols)})
	}
	return runs
}

// bands draws each strip of a sea under a title.
func (sc Screen) bands(title string, sea Sea) (blocks []block) {
	heading := "   " + sc.Paint(Heading, ansi.Truncate(title, max(1, sc.Columns-3), ""))
	for _, run := range sc.strips(sea) {
		// Room for a last bracket is always kept, so that nothing shifts when one comes.
		padded := padRight(heading, 5+(run[1]-run[0])*sea.pitch())
		blocks = append(blocks, append(block{padded}, sea.Grid(sc.Palette, run[0], run[1])...))
	}
	return blocks
}

// miniature draws a sea with a column for each square and no labels, to go beside a board
// that takes some lines.
func (sc Screen) miniature(title string, sea Sea, lines int) block {
	small := make(block, lines-sea.Size.Rows)
	room := max(sea.Size.Cols, len("YOUR FLEET"))
	if Width(title) > room {
		title, _, _ = strings.Cut(title, " ")
	}
	small[0] = sc.Paint(Heading, ansi.Truncate(title, room, ""))
	for row := range slices.Chunk(sea.Size.Coords(), sea.Size.Cols) {
		line := ""
		for _, c := range row {
			line += sc.Paint(sea.tone(c), string(sea.Symbols[c]))
		}
		small = append(small, line)
	}
	return small
}

// summary stands in for a scene's table, where there is no room for that.
func (sc Screen) summary(s scene.Scene) []string {
	if s.Placing {
		return sc.stillToPlace(s.Boards[s.Focus].View)
	}
	if !s.HasSecrets() {
		return nil
	}
	var blocks []block
	for _, b := range s.Shown() {
		line := sc.Paint(Heading, b.Whose+" ships:")
		for _, class := range s.Rules().Fleet {
			if b.Condition(class.Name).Sunk {
				line += " " + sc.Paint(Wrecked, string(Wreck))
			} else {
				line += fmt.Sprint(" ", class.Length)
			}
		}
		blocks = append(blocks, Wrap(line+"  ", sc.Columns, 2))
	}
	return withoutBlanks(flow(sc.Columns, blocks...))
}

func (sc Screen) stillToPlace(v game.View) []string {
	left := v.Rules.Unplaced(v.Fleet)
	if len(left) == 0 {
		return nil
	}
	line := sc.Paint(Heading, "To place: ") + string(left[0].Name)
	for _, class := range left {
		line += fmt.Sprintf(" %d,", class.Length)
	}
	return Wrap(strings.TrimSuffix(line, ","), sc.Columns, 2)
}

func withoutBlanks(lines []string) []string {
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

func (sc Screen) sideTable(rows [][]string) block {
	table := align(rows)
	table[0] = sc.Paint(Heading, table[0])
	return table
}

func (sc Screen) placementRows(v game.View) [][]string {
	rows := [][]string{{"SHIP", "PLACE"}}
	for i, label := range sc.shipLabels(v.Rules, len("A10-A10")+gutter) {
		placement := sc.Paint(Quiet, "-")
		for _, s := range v.Fleet {
			if s.Name == v.Rules.Fleet[i].Name {
				placement = s.String()
			}
		}
		rows = append(rows, []string{label, placement})
	}
	return rows
}

func (sc Screen) fleetRows(s scene.Scene) [][]string {
	const widest = len("25 hits")
	heading := []string{"SHIP"}
	for _, b := range s.Shown() {
		heading = append(heading, padRight(ansi.Truncate(strings.ToUpper(b.Owner), widest, "."), len("afloat")))
	}
	rows := [][]string{heading}
	for i, label := range sc.shipLabels(s.Rules(), 2*(widest+gutter)) {
		row := []string{label}
		for _, b := range s.Shown() {
			row = append(row, sc.conditionCell(b.Condition(s.Rules().Fleet[i].Name)))
		}
		rows = append(rows, row)
	}
	return rows
}

func (sc Screen) conditionCell(c scene.Condition) string {
	switch {
	case c.Sunk:
		return sc.Paint(Wrecked, "SUNK")
	case c.Hits > 0:
		return sc.Paint(Danger, c.String())
	}
	return c.String()
}

// shipLabels gives each ship's letter, name and length. Names are shortened if
// that is the only way to leave the rest of a table its room.
func (sc Screen) shipLabels(set rules.Set, rest int) (labels []string) {
	longest := 0
	for _, class := range set.Fleet {
		longest = max(longest, Width(string(class.Name)))
	}
	longest = min(longest, max(4, sc.Columns-rest-len("B  26")))
	longest = min(longest, cmp.Or(sc.longestName, longest))
	symbols := letters(set)
	for _, class := range set.Fleet {
		letter := sc.Paint(Friendly, string(symbols[class.Name]))
		name := padRight(ansi.Truncate(string(class.Name), longest, ".."), longest)
		labels = append(labels, fmt.Sprintf("%s %s %d", letter, name, class.Length))
	}
	return labels
}

func (sc Screen) legend(set rules.Set, seas ...Sea) []string {
	entry := func(symbol Symbol, meaning string) block {
		return block{sc.Paint(toneOf(symbol), string(symbol)) + " " + meaning}
	}
	entries := []block{entry(Water, "untried"), entry(Miss, "miss"), entry(Hit, "hit"), entry(Wreck, "sunk")}
	for _, sea := range seas {
		if slices.ContainsFunc(slices.Collect(maps.Values(sea.Symbols)), isNamedWreck) {
			entries[len(entries)-1] = block{sc.Paint(sunken, "# a-z") + " sunk"}
		}
	}
	if set.Touch == rules.NoTouching {
		entries = append(entries, entry(Empty, "empty"))
	}
	return withoutBlanks(flow(sc.Columns, append(entries, block{sc.Paint(Heading, "[ ]") + " latest"})...))
}
