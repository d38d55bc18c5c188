package brief

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/prose"
)

const maxSize = 256 << 10

// The lines that divide the file.
const (
	textMark  = "=== text"
	stageMark = "=== hints for the next stage"
	hintMark  = "--- a bigger hint"
)

// Read reads a brief. An error names the line at fault, if there is one, and is safe to show.
func Read(file io.Reader) (Brief, error) {
	data, err := io.ReadAll(io.LimitReader(prose.Decode(file), maxSize+1))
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
	covered := 0
	for _, class := range b.Rules.Fleet {
		covered += class.Length
		if class.Length < 2 {
			return "fleet", errors.New("a ship must be at least 2 squares long")
		}
	}
	words := slices.Concat(b.Play, b.Instructions, b.Quit)
	slices.Sort(words)
	switch {
	case squares > maxSquares:
		return "board", fmt.Errorf("a board may have at most %d squares", maxSquares)
	case len(b.Rules.Fleet) > maxShips || 2*covered > squares:
		return "fleet", fmt.Errorf("a fleet may have at most %d ships, and cover at most half of the board", maxShips)
	case len(slices.Compact(slices.Clone(words))) < len(words):
		return "play", errors.New("one word is given twice among play, instructions and quit")
	}
	return "fleet", b.Rules.CheckFit()
}
