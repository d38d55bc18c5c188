package program

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// Flag is an option. One without a Value is a switch.
type Flag struct {
	Name, Value, About string
	Set                func(value string) error
	Choices            []string // what a shell offers as its value
	MayHaveSpaces      bool     // and so takes any words after its value that the command has no use for
}

// Offering returns a flag for whose value a shell's Tab offers some words.
func Offering[Word ~string](flag Flag, words []Word) Flag {
	flag.Choices = Strings(words)
	return flag
}

// WithSpaces returns a flag whose value needs no quotes, as in --name Bo Lee.
func WithSpaces(flag Flag) Flag {
	flag.MayHaveSpaces = true
	return flag
}

// Strings turns words of any string type into plain strings.
func Strings[Word ~string](words []Word) (texts []string) {
	for _, word := range words {
		texts = append(texts, string(word))
	}
	return texts
}

// Switch returns a flag that turns something on.
func Switch(name, about string, on *bool) Flag {
	return Parsed(name, "", about, on, ParseSwitch)
}

// Parsed returns a flag whose value a function reads into a variable.
func Parsed[T any](name, value, about string, into *T, parse func(string) (T, error)) Flag {
	return Flag{Name: name, Value: value, About: about, Set: func(text string) (err error) {
		*into, err = parse(text)
		return err
	}}
}

// Between returns a reader of whole numbers within limits, such as 200,000.
func Between(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(withoutSeparators(strings.TrimSpace(text)))
		if err != nil || n < least || n > most {
			return 0, fmt.Errorf("%s is not a whole number from %d to %d", prose.Quote(text), least, most)
		}
		return n, nil
	}
}

// withoutSeparators drops each comma or underscore that comes before a group of three digits.
func withoutSeparators(digits string) string {
	const group = len(",000")
	for i := len(digits) - group; i > 0 && (digits[i] == ',' || digits[i] == '_'); i -= group {
		digits = digits[:i] + digits[i+1:]
	}
	return digits
}

// ParseSwitch reads the value of a switch, which is "true" unless one was typed.
func ParseSwitch(text string) (bool, error) {
	on, err := strconv.ParseBool(text)
	if err != nil {
		return false, fmt.Errorf("it takes no value, not %s", prose.Quote(text))
	}
	return on, nil
}

// ParseSeed reads the value of --seed.
func ParseSeed(text string) (game.Seed, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%s is not a whole number of at most 18 digits", prose.QuoteLong(text))
	}
	return game.Seed(n), nil
}

// ParseText reads any value but an empty one.
func ParseText(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", errors.New("the value is empty")
	}
	return text, nil
}

// respell writes every flag as --name=value. So cobra takes one before its command too, and
// with capitals, one hyphen, or the dash that a word processor makes of two.
func (p Program) respell(words []string) (respelt []string) {
	for i := 0; i < len(words); i++ {
		if words[i] == "--" {
			return append(respelt, words[i:]...)
		}
		bare := strings.TrimLeft(words[i], "-–—")
		if bare == words[i] || bare == "" {
			respelt = append(respelt, words[i])
			continue
		}
		name, value, hasValue := strings.Cut(bare, "=")
		name = strings.ToLower(name)
		if name == "h" {
			name = "help"
		}
		switch {
		case hasValue:
		case p.flags()[name].Value == "":
			value = "true"
		case i+1 == len(words):
			return append(respelt, "--"+name) // which cobra will refuse
		default:
			i++
			value = words[i]
		}
		respelt = append(respelt, "--"+name+"="+value)
	}
	return respelt
}

// joinSpareWords adds to the value of a flag that MayHaveSpaces the words after it, if the command could not take
// them as arguments. The words have been respelt.
func (p Program) joinSpareWords(words []string) []string {
	isFlag := func(word string) bool { return strings.HasPrefix(word, "--") }
	command, _ := p.commandNamed(p.Default)
	spare := 0
	for _, word := range words {
		if named, found := p.commandNamed(word); found && command.Name == p.Default {
			command = named
		} else if !isFlag(word) {
			spare++
		}
	}
	spare -= command.MaxArgs
	for i, word := range words {
		name, _, _ := strings.Cut(strings.TrimPrefix(word, "--"), "=")
		end := i + 1
		for end < len(words) && !isFlag(words[end]) && !strings.EqualFold(words[end], command.Name) {
			end++
		}
		if more := end - i - 1; isFlag(word) && p.flags()[name].MayHaveSpaces && 0 < more && more <= spare {
			return p.joinSpareWords(slices.Replace(words, i, end, strings.Join(words[i:end], " ")))
		}
	}
	return words
}

// flags returns every command's flags, by name.
func (p Program) flags() map[string]Flag {
	flags := map[string]Flag{"help": {}, "version": {}}
	for _, c := range p.Commands {
		for _, flag := range c.Flags {
			flags[flag.Name] = flag
		}
	}
	return flags
}

func asksForVersion(words []string) bool {
	version, end := slices.Index(words, "--version=true"), slices.Index(words, "--")
	return version >= 0 && (end < 0 || version < end)
}

func (p Program) explainFlag(c *cobra.Command, err error) error {
	switch fault := err.(type) {
	case *pflag.NotExistError:
		err = p.unknownFlag(c, fault.GetSpecifiedName())
	case *pflag.ValueRequiredError:
		err = fmt.Errorf("--%s needs a value: %s", fault.GetFlag().Name, fault.GetFlag().Usage)
	case *pflag.InvalidValueError:
		err = fmt.Errorf("--%s: %w", fault.GetFlag().Name, fault.Unwrap())
	}
	return Usage(err)
}

func (p Program) unknownFlag(c *cobra.Command, name string) error {
	command := c.Name()
	if !c.HasParent() {
		command = cmp.Or(p.Default, p.Name+" alone")
	}
	if _, exists := p.flags()[name]; exists {
		return fmt.Errorf("--%s does not go with %s", name, command)
	}
	if near, ok := prose.Nearest(name, slices.Sorted(maps.Keys(p.flags()))); ok {
		return fmt.Errorf("unknown flag --%.30s: did you mean --%s?", name, near)
	}
	return fmt.Errorf("unknown flag --%.30s", name)
}
