package brief

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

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

// Languages lists those that a new project can start in.
func Languages() []string {
	return []string{"go", "ruby", "python", "javascript"}
}

func (b *Brief) settings() []setting {
	w := &b.Wording
	return []setting{
		{"format", once, checkFormat},
		{"name", once, b.readName},
		{"language", once, b.readLanguage},
		{"board", once, b.rule(rules.OptionSize)},
		{"fleet", once, b.rule(rules.OptionFleet)},
		{"play", once, menuWords(&b.Play)},
		{"instructions", optional, menuWords(&b.Instructions)},
		{"quit", once, menuWords(&b.Quit)},
		{"other words", once, either(&b.OtherWordsIgnored, "ignored", "not tried")},
		{"end of input", once, either(&b.ExitsAtEnd, "exit with 0", "not tried")},
		{"ship typed as", once, either(&b.EverySquare, "every square", "its ends")},
		{"order", once, either(&b.EitherOrder, "either", "top or left first")},
		{"case", once, either(&b.EitherCase, "either", "capitals")},
		{"turns", once, either(&b.TurnsTogether, "together", "one by one")},
		{"repeat", once, either(&b.RepeatMayCost, "may cost the turn", "costs nothing")},
		{"computer hides", once, either(&b.HidesAnywhere, "anywhere", "not always the same")},
		{"computer fires", once, either(&b.FiresAtRandom, "at random", "as it likes")},
		{"wording", once, either(&w.IsFree, "free", "exact")},
		{"explanation", anyNumber, w.pattern(Explanation)},
		{"placed", anyNumber, w.pattern(Placed, "{ship}", "{first}", "{last}")},
		{"your shot", atLeastOnce, w.pattern(YourShot, "{square}", "{answer}")},
		{"computer's shot", atLeastOnce, w.pattern(ComputerShot, "{square}", "{answer}")},
		{"miss", once, w.answer(game.Miss)},
		{"hit", once, w.answer(game.Hit)},
		{"sunk", once, w.answer(game.Sunk)},
		{"you sink", anyNumber, w.pattern(YourSinking)},
		{"computer sinks", anyNumber, w.pattern(ComputerSinking)},
		{"win", atLeastOnce, w.pattern(Win)},
		{"loss", atLeastOnce, w.pattern(Loss)},
		{"enough", once, b.readEnough},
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

func (b *Brief) readEnough(value string) error {
	percent, err := strconv.Atoi(strings.TrimRight(value, " %"))
	if err != nil || percent < 1 || percent > 100 {
		return fmt.Errorf("%.20q is not a share from 1%% to 100%%", value)
	}
	b.Enough = float64(percent) / 100
	return nil
}

// either reads one of two values.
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
