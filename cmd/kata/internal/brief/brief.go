// Package brief reads the assignment for a project from scratch. A brief is a file that a teacher
// can edit: the settings by which a game is judged, then the text that students read, and hints.
package brief

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/rules/prose/utf"
)

// Name tells one brief from another.
type Name string

// Brief is an assignment. What it does not demand is never tried.
type Brief struct {
	Name     Name
	Language string // that a new project starts in
	Rules    rules.Set

	Play, Instructions, Quit []string // the menu's words
	OtherWordsIgnored        bool     // if false, the brief does not say what other words do
	ExitsAtEnd               bool     // with status 0, when its input ends

	EverySquare bool // a ship is typed as all of its squares, and not as its ends
	EitherOrder bool
	EitherCase  bool

	TurnsTogether bool // both sides may fire before either result is told
	RepeatMayCost bool // a shot at a square that was tried before may cost the turn
	HidesAnywhere bool // if false, it is enough that the computer's fleet changes between games
	FiresAtRandom bool

	Marks   map[string]Mark // that the boards are drawn with. It is empty if the brief does not say
	Wording Wording
	Enough  float64 // the share of faults that tests must notice for full marks

	Source string     // the whole file
	Text   string     // for students
	hints  [][]string // by stage, smallest hint first
}

// Mark is what a character on a board stands for.
type Mark string

// The marks. Any other character is water.
const (
	ShipMark Mark = "ship"
	MissMark Mark = "miss"
	HitMark  Mark = "hit"
	SunkMark Mark = "sunk"
)

//go:embed briefs
var builtIn embed.FS

// Names lists the briefs that are built in.
func Names() (names []Name) {
	entries, _ := fs.ReadDir(builtIn, "briefs")
	for _, entry := range entries {
		names = append(names, Name(strings.TrimSuffix(entry.Name(), ".txt")))
	}
	return names
}

// Named returns a brief that is built in.
func Named(typed string) (Brief, error) {
	name, err := prose.Pick("brief", typed, Names())
	if err != nil {
		return Brief{}, err
	}
	data, _ := builtIn.ReadFile("briefs/" + string(name) + ".txt")
	return Read(strings.NewReader(string(data)))
}

// Default returns the brief that is used when none is chosen.
func Default() Brief {
	b, _ := Named("default") // it is built in, and a test reads it
	return b
}

// IsBuiltIn reports whether a brief is one of ours, unchanged.
func (b Brief) IsBuiltIn() bool {
	ours, err := Named(string(b.Name))
	return err == nil && ours.Source == b.Source
}

// Hints returns the hints for a stage, counted from 1, without the lines that are for other languages.
// There may be none.
func (b Brief) Hints(stage int, language string) (hints []string) {
	if stage > len(b.hints) {
		return nil
	}
	for _, hint := range b.hints[stage-1] {
		text := ""
		for line := range strings.Lines(hint) {
			line = strings.TrimPrefix(line, "["+language+"] ")
			isForLanguage := func(other string) bool { return strings.HasPrefix(line, "["+other+"] ") }
			if !slices.ContainsFunc(Languages(), isForLanguage) {
				text += line
			}
		}
		hints = append(hints, text)
	}
	return hints
}

const maxSize = 256 << 10

// The lines that divide the file.
const (
	textMark  = "=== text"
	stageMark = "=== hints for the next stage"
	hintMark  = "--- a bigger hint"
)

// Read reads a brief. An error names the line at fault, if there is one, and is safe to show.
func Read(file io.Reader) (Brief, error) {
	data, err := io.ReadAll(io.LimitReader(utf.Decode(file), maxSize+1))
	if err != nil {
		return Brief{}, err
	}
	if len(data) > maxSize {
		return Brief{}, errors.New("it is over 256 KB, so it is not a brief")
	}
	b := Brief{Source: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), Rules: rules.Classic()}
	sections := split(b.Source, textMark)
	if len(sections) == 1 {
		return Brief{}, fmt.Errorf("it has no line %q, after which comes the text for students", textMark)
	}
	if err := b.readSettings(sections[0]); err != nil {
		return Brief{}, err
	}
	sections = split(strings.Join(sections[1:], ""), stageMark)
	b.Text = strings.TrimSpace(sections[0]) + "\n"
	for _, hints := range sections[1:] {
		b.hints = append(b.hints, split(hints, hintMark))
	}
	return b, nil
}

// split cuts a text at each line that is just a mark.
func split(text, mark string) []string {
	parts := []string{""}
	for line := range strings.Lines(text) {
		if strings.EqualFold(strings.TrimSpace(line), mark) {
			parts = append(parts, "")
		} else {
			parts[len(parts)-1] += line
		}
	}
	return parts
}

// asTyped undoes what a word processor does to plain text.
var asTyped = strings.NewReplacer("’", "'", "…", "...", "\u00a0", " ")

func (b *Brief) readSettings(text string) error {
	all := b.settings()
	lineOf := map[string]int{}
	for i, line := range strings.Split(asTyped.Replace(text), "\n") {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		name, err := readSetting(line, all, lineOf)
		if err != nil {
			return fmt.Errorf("line %d: %s", i+1, prose.Plain(err.Error()))
		}
		lineOf[name] = i + 1
	}
	for _, s := range all {
		if s.need != optional && s.need != anyNumber && lineOf[s.name] == 0 {
			return fmt.Errorf("it has no line for %q. To see a whole brief, run: kata brief default", s.name)
		}
	}
	if name, err := b.clash(); err != nil {
		return fmt.Errorf("line %d: %w", lineOf[name], err)
	}
	return b.Wording.compile()
}

func readSetting(line string, all []setting, lineOf map[string]int) (name string, err error) {
	name, value, found := strings.Cut(line, ":")
	if !utf8.ValidString(line) {
		return "", errors.New("it is not in UTF-8, so save the file as that")
	}
	if !found {
		return "", fmt.Errorf("%.40q has no colon between a setting and its value", line)
	}
	var names []string
	for _, s := range all {
		names = append(names, s.name)
	}
	if name, err = prose.Pick("setting", strings.Join(strings.Fields(name), " "), names); err != nil {
		return "", err
	}
	s := all[slices.Index(names, name)]
	value = strings.Join(strings.Fields(value), " ")
	switch {
	case lineOf[name] > 0 && (s.need == once || s.need == optional):
		return "", fmt.Errorf("%q is set on line %d already", name, lineOf[name])
	case value == "":
		return "", fmt.Errorf("%q has no value", name)
	}
	return name, s.read(value)
}

// The largest game that can be judged quickly.
const (
	maxSquares = 100
	maxShips   = 6
)

// clash finds a setting that does not go with the others.
func (b *Brief) clash() (name string, err error) {
	squares := b.Rules.Size.Rows * b.Rules.Size.Cols
	for _, class := range b.Rules.Fleet {
		if class.Length < 2 {
			return "fleet", errors.New("a ship must be at least 2 squares long")
		}
	}
	words := slices.Concat(b.Play, b.Instructions, b.Quit)
	slices.Sort(words)
	switch {
	case squares > maxSquares:
		return "board", fmt.Errorf("a board may have at most %d squares", maxSquares)
	case len(b.Rules.Fleet) > maxShips || 2*b.Rules.ShipSquares() > squares:
		return "fleet", fmt.Errorf("a fleet may have at most %d ships, and cover at most half of the board", maxShips)
	case len(slices.Compact(slices.Clone(words))) < len(words):
		return "play", errors.New("one word is given twice among play, instructions and quit")
	}
	return "fleet", b.Rules.CheckFit()
}

// need is how many lines a setting may have.
type need int

const (
	once need = iota
	optional
	atLeastOnce
	anyNumber
)

// setting is one kind of line in a brief.
type setting struct {
	name string
	need need
	read func(value string) error
}

// Languages lists the languages that a new project can start in.
func Languages() []string {
	return []string{"go", "ruby", "python", "javascript"}
}

func (b *Brief) settings() []setting {
	w := &b.Wording
	return []setting{
		{name: "format", need: once, read: checkFormat},
		{name: "name", need: once, read: b.readName},
		{name: "language", need: once, read: b.readLanguage},
		{name: "board", need: once, read: b.rule(rules.OptionSize)},
		{name: "fleet", need: once, read: b.rule(rules.OptionFleet)},
		{name: "play", need: once, read: menuWords(&b.Play)},
		{name: "instructions", need: optional, read: menuWords(&b.Instructions)},
		{name: "quit", need: once, read: menuWords(&b.Quit)},
		{name: "other words", need: once, read: either(&b.OtherWordsIgnored, "ignored", "not tried")},
		{name: "end of input", need: once, read: either(&b.ExitsAtEnd, "exit with 0", "not tried")},
		{name: "ship typed as", need: once, read: either(&b.EverySquare, "every square", "its ends")},
		{name: "order", need: once, read: either(&b.EitherOrder, "either", "top or left first")},
		{name: "case", need: once, read: either(&b.EitherCase, "either", "capitals")},
		{name: "turns", need: once, read: either(&b.TurnsTogether, "together", "one by one")},
		{name: "repeat", need: once, read: either(&b.RepeatMayCost, "may cost the turn", "costs nothing")},
		{name: "computer hides", need: once, read: either(&b.HidesAnywhere, "anywhere", "not always the same")},
		{name: "computer fires", need: once, read: either(&b.FiresAtRandom, "at random", "as it likes")},
		{name: "boards", need: optional, read: b.readMarks},
		{name: "wording", need: once, read: either(&w.IsFree, "free", "exact")},
		{name: "explanation", need: anyNumber, read: w.pattern(Explanation)},
		{name: "placed", need: anyNumber, read: w.pattern(Placed, "{ship}", "{first}", "{last}")},
		{name: "your shot", need: atLeastOnce, read: w.pattern(YourShot, "{square}", "{answer}")},
		{name: "computer's shot", need: atLeastOnce, read: w.pattern(ComputerShot, "{square}", "{answer}")},
		{name: "miss", need: once, read: w.answer(game.Miss)},
		{name: "hit", need: once, read: w.answer(game.Hit)},
		{name: "sunk", need: once, read: w.answer(game.Sunk)},
		{name: "you sink", need: anyNumber, read: w.pattern(YourSinking)},
		{name: "computer sinks", need: anyNumber, read: w.pattern(ComputerSinking)},
		{name: "win", need: atLeastOnce, read: w.pattern(Win)},
		{name: "loss", need: atLeastOnce, read: w.pattern(Loss)},
		{name: "enough", need: once, read: b.readEnough},
	}
}

func checkFormat(value string) error {
	if value != "1" {
		return fmt.Errorf("this kata reads only format 1, and not %.10q", value)
	}
	return nil
}

func (b *Brief) readName(value string) error {
	if strings.Trim(strings.ToLower(value), "abcdefghijklmnopqrstuvwxyz0123456789-_ ") != "" || len(value) > 40 {
		return fmt.Errorf("%.40q is not a name of up to 40 plain letters and digits", value)
	}
	b.Name = Name(value)
	return nil
}

func (b *Brief) readLanguage(value string) (err error) {
	b.Language, err = prose.Pick("language", value, Languages())
	return err
}

func (b *Brief) rule(option rules.Option) func(string) error {
	return func(value string) (err error) {
		b.Rules, err = b.Rules.With(option, value)
		return err
	}
}

func (b *Brief) readMarks(value string) error {
	all := []Mark{ShipMark, MissMark, HitMark, SunkMark}
	b.Marks = map[string]Mark{}
	for _, item := range listOf(value) {
		name, character, _ := strings.Cut(item, " ")
		mark, err := prose.Pick("mark", name, all)
		if err != nil {
			return err
		}
		if utf8.RuneCountInString(character) == 1 && !slices.Contains(slices.Collect(maps.Values(b.Marks)), mark) {
			b.Marks[character] = mark
		}
	}
	if len(b.Marks) != len(all) {
		return errors.New("give each mark one character of its own, as in: ship S, miss M, hit H, sunk X")
	}
	return nil
}

func (b *Brief) readEnough(value string) error {
	percent, err := strconv.Atoi(strings.TrimRight(value, " %"))
	if err != nil || percent < 1 || percent > 100 {
		return fmt.Errorf("%s is not a share from 1%% to 100%%", prose.Quote(value))
	}
	b.Enough = float64(percent) / 100
	return nil
}

// either returns the reader of a setting that has one of two values.
func either(isFirst *bool, first, second string) func(string) error {
	return func(value string) error {
		picked, err := prose.Pick("value", value, []string{first, second})
		*isFirst = picked == first
		return err
	}
}

func menuWords(words *[]string) func(string) error {
	return func(value string) error {
		*words = listOf(value)
		isSquare := func(word string) bool { _, err := space.ParseList(word); return err == nil }
		if len(*words) == 0 || slices.ContainsFunc(*words, isSquare) {
			return fmt.Errorf("%.40q is not a list of words, such as: p, play", value)
		}
		return nil
	}
}

func listOf(value string) (items []string) {
	for item := range strings.SplitSeq(value, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
