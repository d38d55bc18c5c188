package draw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// Screen lays things out for a terminal of some width.
type Screen struct {
	Palette
	Columns int
}

// Placing shows a side's board and which ships are on it.
func (sc Screen) Placing(v game.View) []string {
	rows := [][]string{{"SHIP", "BERTH"}}
	for i, label := range sc.shipLabels(v.Rules, len("A10-A10")+gutter) {
		berth := sc.Paint(Quiet, "-")
		for _, s := range v.Fleet {
			if s.Name == v.Rules.Fleet[i].Name {
				berth = s.String()
			}
		}
		rows = append(rows, []string{label, berth})
	}
	return flow(sc.Columns, append(sc.bands("YOUR FLEET", OwnSea(v)), sc.sideTable(rows))...)
}

// Battle shows both boards as one side knows them, and the state of the fleets.
func (sc Screen) Battle(v game.View) []string {
	blocks := append(sc.bands("ENEMY WATERS", EnemySea(v)), sc.bands("YOUR FLEET", OwnSea(v))...)
	return append(flow(sc.Columns, append(blocks, sc.sideTable(sc.fleetRows(v)))...), sc.legend(v.Rules)...)
}

// Reveal shows the ships of several sides, each under its title.
func (sc Screen) Reveal(titles []string, views ...game.View) []string {
	var blocks []block
	for i, v := range views {
		blocks = append(blocks, sc.bands(strings.ToUpper(titles[i]), OwnSea(v))...)
	}
	return flow(sc.Columns, blocks...)
}

// Fleets shows the state of both fleets.
func (sc Screen) Fleets(v game.View) []string {
	return sc.Table(sc.fleetRows(v))
}

// Table lines up rows under the first, their heading. A long, thin table is set
// in several columns, and one that is too wide becomes sentences.
func (sc Screen) Table(rows [][]string) []string {
	table := align(rows)
	if table.width() > sc.Columns {
		return speak.Voice{}.Table(rows)
	}
	heading, body := sc.Paint(Heading, table[0]), table[1:]
	across := min((sc.Columns+2*gutter)/(table.width()+2*gutter), 1+len(body)/21)
	var blocks []block
	for part := range slices.Chunk(body, max(1, (len(body)+across-1)/across)) {
		blocks = append(blocks, append(block{padRight(heading, table.width()+gutter)}, part...))
	}
	lines := flow(sc.Columns+gutter, blocks...)
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return lines
}

// bands draws a sea under a title, cut into as many strips as the width needs.
func (sc Screen) bands(title string, sea Sea) (blocks []block) {
	fit := max(1, (sc.Columns-5)/sea.pitch()+1)
	strips := (sea.Size.Cols + fit - 1) / fit
	each := (sea.Size.Cols + strips - 1) / strips
	for first := 1; first <= sea.Size.Cols; first += each {
		last := min(first+each-1, sea.Size.Cols)
		heading := ansi.Truncate(title, max(1, sc.Columns-3), "")
		// Room for a last bracket is always kept, so that nothing shifts when one comes.
		heading = padRight("   "+sc.Paint(Heading, heading), 5+(last-first)*sea.pitch())
		blocks = append(blocks, append(block{heading}, sea.Grid(sc.Palette, first, last)...))
	}
	return blocks
}

func (sc Screen) sideTable(rows [][]string) block {
	table := align(rows)
	table[0] = sc.Paint(Heading, table[0])
	return table
}

func (sc Screen) fleetRows(v game.View) [][]string {
	tones := map[speak.Health]Tone{speak.Damaged: Danger, speak.Sunk: Wrecked}
	cell := func(state speak.State) string {
		text := state.String()
		if state.Health == speak.Sunk {
			text = strings.ToUpper(text)
		}
		return sc.Paint(tones[state.Health], text)
	}
	rows := [][]string{{"SHIP", padRight("ENEMY", len("afloat")), padRight("YOU", len("afloat"))}}
	for i, label := range sc.shipLabels(v.Rules, 2*(len("25 hits")+gutter)) {
		enemy, own := speak.States(v, v.Rules.Fleet[i])
		rows = append(rows, []string{label, cell(enemy), cell(own)})
	}
	return rows
}

// shipLabels gives each ship's letter, name and length. Names are shortened if
// that is the only way to leave the rest of a table its room.
func (sc Screen) shipLabels(set rules.Set, rest int) (labels []string) {
	longest, letters := 0, letters(set)
	for _, class := range set.Fleet {
		longest = max(longest, Width(string(class.Name)))
	}
	longest = min(longest, max(4, sc.Columns-rest-len("B  26")))
	for _, class := range set.Fleet {
		name := string(class.Name)
		if Width(name) > longest {
			name = ansi.Truncate(name, longest, "..")
		}
		labels = append(labels, fmt.Sprintf("%s %s %d", sc.Paint(Friendly, string(letters[class.Name])), padRight(name, longest), class.Length))
	}
	return labels
}

func (sc Screen) legend(set rules.Set) []string {
	entry := func(symbol Symbol, meaning string) block {
		return block{sc.Paint(toneOf(symbol), string(symbol)) + " " + meaning}
	}
	entries := []block{entry(Water, "untried"), entry(Miss, "miss"), entry(Hit, "hit"), entry(Wreck, "sunk")}
	if set.Touch == rules.NoTouching {
		entries = append(entries, entry(Empty, "empty"))
	}
	lines := flow(sc.Columns, append(entries, block{sc.Paint(Heading, "[ ]") + " latest"})...)
	return append([]string{""}, slices.DeleteFunc(lines, func(line string) bool { return line == "" })...)
}
