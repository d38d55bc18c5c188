package draw

import (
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
		padded := PadRight(heading, 5+(run[1]-run[0])*sea.pitch())
		blocks = append(blocks, append(block{padded}, sea.Grid(sc.Palette, run[0], run[1])...))
	}
	return blocks
}

func withoutBlanks(lines []string) []string {
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

func (sc Screen) sideTable(rows [][]string) block {
	table := block(Align(rows))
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
		heading = append(heading, PadRight(ansi.Truncate(strings.ToUpper(b.Owner), widest, "."), len("afloat")))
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
	symbols := letters(set)
	for _, class := range set.Fleet {
		letter := sc.Paint(Friendly, string(symbols[class.Name]))
		name := PadRight(ansi.Truncate(string(class.Name), longest, ".."), longest)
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
