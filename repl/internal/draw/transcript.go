package draw

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// Screen lays things out for some width. Its methods are those of console.Display.
type Screen struct {
	Palette
	Columns   int
	Terminal  bool // the width is real, so even a prompt or a list must fit it
	Scrolls   bool // the text is seen a part at a time
	OnlyASCII bool // the terminal may not show other characters
}

// Prompt ends a prompt with an arrow. One that would leave little room to type loses its
// last clause, and if that is not enough, all but its first word.
func (sc Screen) Prompt(text string) string {
	isLong := func() bool { return sc.Terminal && Width(text) > sc.Columns*3/4 }
	if last := strings.LastIndex(text, ", "); isLong() && last > 0 {
		text = text[:last]
	}
	if isLong() {
		text, _, _ = strings.Cut(text, " ")
		text = strings.TrimSuffix(text, ",")
	}
	return sc.Paint(Heading, text+">") + " "
}

// Entry sets a word in a column of some width, and its meaning after that.
func (sc Screen) Entry(width int, word, meaning string) []string {
	line := "  " + sc.Paint(Heading, PadRight(word, width)) + meaning
	if sc.Terminal {
		return Wrap(line, sc.Columns, 2+width)
	}
	return []string{line}
}

// Placing shows a side's board and which ships are on it.
func (sc Screen) Placing(v game.View) []string {
	return spaced(flow(sc.Columns, append(sc.bands("YOUR FLEET", OwnSea(v)), sc.sideTable(sc.placementRows(v)))...))
}

// Rearranged shows the board after the reports of the ships placed.
func (sc Screen) Rearranged(v game.View, reports []string) []string {
	return append(reports, sc.Placing(v)...)
}

// Boards shows both boards. While either is hidden, the state of the fleets and
// the meaning of the symbols go with them.
func (sc Screen) Boards(s scene.Scene) (lines []string) {
	if s.Title != "" {
		lines = []string{"", sc.Paint(Heading, s.Title)}
	}
	seas := []Sea{seaOf(s.Boards[0]), seaOf(s.Boards[1])}
	var blocks []block
	for i, b := range s.Shown() {
		blocks = append(blocks, sc.bands(strings.ToUpper(b.Title()), seas[i])...)
	}
	if !s.HasSecrets() {
		return append(lines, spaced(flow(sc.Columns, blocks...))...)
	}
	blocks = append(blocks, sc.sideTable(sc.fleetRows(s)))
	return slices.Concat(lines, spaced(flow(sc.Columns, blocks...)), sc.legend(s.Rules(), seas...), []string{""})
}

// Moved shows the boards, and then the reports, which stay next to the prompt. It needs no
// recap, since the brackets on the boards recall the latest shots.
func (sc Screen) Moved(s scene.Scene, _, reports []string) []string {
	return append(sc.Boards(s), reports...)
}

// Example marks a shot, and the squares that would have been better.
func (sc Screen) Example(v game.View, fired space.Coord, better []space.Coord) []string {
	sea := seaOf(scene.Enemy(v))
	sea.Latest = nil
	sea.tones = map[space.Coord]Tone{}
	for _, c := range better {
		sea.Symbols[c], sea.tones[c] = aimed, Warm
	}
	sea.Symbols[fired], sea.tones[fired] = misfit, Bad
	key := block{"", "", sc.Paint(Bad, string(misfit)) + " the shot", sc.Paint(Warm, string(aimed)) + " better"}
	return spaced(flow(sc.Columns, append(sc.bands("ENEMY WATERS", sea), key)...))
}

// Fleets shows the state of both fleets.
func (sc Screen) Fleets(s scene.Scene) []string {
	return sc.Table(sc.fleetRows(s))
}

// Table lines up rows under the first, their heading. A long, thin table is set
// in several columns, and one that is too wide becomes sentences.
func (sc Screen) Table(rows [][]string) []string {
	const tallest = 21 // the rows that leave room for a prompt on a screen of 24
	table := block(Align(rows))
	if table.width() > sc.Columns {
		return spaced(prose.Table(rows))
	}
	heading := PadRight(sc.Paint(Heading, table[0]), table.width()+gutter)
	body := table[1:]
	across := min((sc.Columns+2*gutter)/(table.width()+2*gutter), 1+len(body)/tallest)
	if sc.Scrolls { // or a part would have the top of each column
		across = 1
	}
	var blocks []block
	for part := range slices.Chunk(body, max(1, (len(body)+across-1)/across)) {
		blocks = append(blocks, append(block{heading}, part...))
	}
	lines := flow(sc.Columns+gutter, blocks...)
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return spaced(lines)
}

// Badge follows the report of a shot that has struck, on a terminal. Its shape tells the outcome,
// and its colour whether that is good news.
func (sc Screen) Badge(outcome game.Outcome, welcome bool) string {
	tone := Bad
	if welcome {
		tone = Good
	}
	switch {
	case !sc.Terminal || outcome == game.Miss:
		return ""
	case outcome == game.Hit:
		return " " + sc.Paint(tone, ">X<")
	}
	return " " + sc.Paint(tone, "*###*")
}

// Banner stands above the result of a game.
func (sc Screen) Banner(won bool) []string {
	const widest = 50
	tone, pattern, word := Bad, " ~", "defeat"
	if won {
		tone, pattern, word = Good, " *", "V I C T O R Y"
	}
	side := strings.Repeat(pattern, max(0, min(widest, sc.Columns-1)-len(word)-4)/4)
	return []string{sc.Paint(tone, side+"  "+word+" "+side+" ")}
}

// spaced puts a blank line above and below a drawing, if there is one.
func spaced(lines []string) []string {
	if len(lines) == 0 {
		return nil
	}
	return slices.Concat([]string{""}, lines, []string{""})
}

// The rest of this file makes the blocks that a Screen sets side by side.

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
	entries = append(entries, block{sc.Paint(Heading, "[ ]") + " latest"})
	return slices.DeleteFunc(flow(sc.Columns, entries...), func(line string) bool { return line == "" })
}
