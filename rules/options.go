package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/rules/prose"
)

// Option is a part of a rule set that can be changed.
type Option string

// The options, named as flags, records and the bot protocol name them.
const (
	OptionSize     Option = "size"
	OptionRows     Option = "rows"
	OptionCols     Option = "cols"
	OptionFleet    Option = "fleet"
	OptionTouch    Option = "touch"
	OptionFiring   Option = "firing"
	OptionAnnounce Option = "announce"
)

// Options lists every option.
func Options() []Option {
	return []Option{OptionSize, OptionRows, OptionCols, OptionFleet, OptionTouch, OptionFiring, OptionAnnounce}
}

// With returns the rule set with one option changed. Whether the fleet still
// fits is a question for CheckFit, once all changes are made.
func (s Set) With(option Option, value string) (Set, error) {
	option, err := prose.Pick("rule", string(option), Options())
	if err != nil {
		return Set{}, err
	}
	switch option {
	case OptionSize:
		s.Size, err = parseSize(value)
	case OptionRows:
		s.Size.Rows, err = parseSide(value)
	case OptionCols:
		s.Size.Cols, err = parseSide(value)
	case OptionFleet:
		s.Fleet, err = parseFleet(value)
	case OptionTouch:
		s.Touch, err = prose.Pick("touch rule", value, []Touch{MayTouch, NoTouching})
	case OptionFiring:
		s.Firing, err = parseFiring(value)
	case OptionAnnounce:
		s.Announce, err = prose.Pick("announce rule", value, []Announce{OnSinking, OnHit})
	}
	if err != nil {
		return Set{}, err
	}
	return s, nil
}

func parseFiring(text string) (Firing, error) {
	shots, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		firing, err := prose.Pick("firing rule", text, []Firing{Single, Again, Salvo})
		if err != nil {
			return "", fmt.Errorf("%w, or a number of shots", err)
		}
		return firing, nil
	}
	if shots < 1 || shots > MaxVolley {
		return "", fmt.Errorf("a turn holds 1 to %d shots, not %d", MaxVolley, shots)
	}
	if shots == 1 {
		return Single, nil
	}
	return Firing(strconv.Itoa(shots)), nil
}

func parseSize(text string) (board.Size, error) {
	down, across, both := strings.Cut(strings.NewReplacer("X", "x", "×", "x", "*", "x").Replace(text), "x")
	if !both {
		across = down
	}
	rows, err := parseSide(down)
	if err != nil {
		return board.Size{}, err
	}
	cols, err := parseSide(across)
	return board.Size{Rows: rows, Cols: cols}, err
}

func parseSide(text string) (int, error) {
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < MinSide || n > MaxSide {
		return 0, fmt.Errorf("%w %s: a board has %d to %d rows and columns, such as 8 or 8x12",
			ErrSize, prose.Quote(text), MinSide, MaxSide)
	}
	return n, nil
}

// Parse reads what String and Brief write: the name of a rule set, if it is not
// classic, and then changes such as "size=8 touch=no".
func Parse(text string) (s Set, err error) {
	words := strings.Fields(trimSpaceAround(text, "=", ",", ":"))
	name := Name("classic")
	if len(words) > 0 && !strings.Contains(words[0], "=") {
		name = Name(words[0])
		words = words[1:]
	}
	s, err = Named(name)
	if err != nil {
		return Set{}, err
	}
	for len(words) > 0 {
		// A value runs up to the next option, as in "size=8 x 12 touch=no".
		end := 1
		for end < len(words) && !strings.Contains(words[end], "=") {
			end++
		}
		option, value, _ := strings.Cut(strings.Join(words[:end], " "), "=")
		s, err = s.With(Option(option), value)
		if err != nil {
			return Set{}, err
		}
		words = words[end:]
	}
	return s, nil
}

// trimSpaceAround removes the spaces around some marks.
func trimSpaceAround(text string, marks ...string) string {
	text = strings.Join(strings.Fields(text), " ")
	for _, mark := range marks {
		text = strings.ReplaceAll(strings.ReplaceAll(text, " "+mark, mark), mark+" ", mark)
	}
	return text
}

// String writes every part of the rule set, as the bot protocol does.
func (s Set) String() string {
	return fmt.Sprintf("rows=%d cols=%d %s", s.Size.Rows, s.Size.Cols, strings.Join(s.parts()[1:], " "))
}

// Brief writes the nearest built-in rule set and what differs from it, such as
// "classic" or "beginner touch=no".
func (s Set) Brief() string {
	briefest := s.changesFrom("classic")
	for _, name := range Names() {
		// A rule set is known by its fleet, so another fleet's name would mislead.
		if builtIn, _ := Named(name); !slices.Equal(s.Fleet, builtIn.Fleet) {
			continue
		}
		if words := s.changesFrom(name); len(words) < len(briefest) {
			briefest = words
		}
	}
	return strings.Join(briefest, " ")
}

// changesFrom returns the name of a built-in rule set, and the parts that differ.
func (s Set) changesFrom(name Name) []string {
	builtIn, _ := Named(name)
	same := builtIn.parts()
	words := []string{string(name)}
	for i, part := range s.parts() {
		if part != same[i] {
			words = append(words, part)
		}
	}
	return words
}

func (s Set) parts() []string {
	fleet := make([]string, len(s.Fleet))
	for i, class := range s.Fleet {
		fleet[i] = string(class.Name) + ":" + strconv.Itoa(class.Length)
	}
	return []string{
		"size=" + s.Size.String(),
		"fleet=" + strings.Join(fleet, ","),
		"touch=" + string(s.Touch),
		"firing=" + string(s.Firing),
		"announce=" + string(s.Announce),
	}
}
