package program

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/rules/game"
)

// Flag is an option. One without a Value is a switch.
type Flag struct {
	Name, Value, About string
	Set                func(value string) error
}

// Switch returns a flag that turns something on.
func Switch(name, about string, on *bool) Flag {
	return Flag{Name: name, About: about, Set: func(value string) (err error) {
		if *on, err = strconv.ParseBool(value); err != nil {
			return fmt.Errorf("it takes no value, not %.20q", value)
		}
		return nil
	}}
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
		digits := strings.TrimSpace(text)
		for i := len(digits) - 4; i > 0 && (digits[i] == ',' || digits[i] == '_'); i -= 4 {
			digits = digits[:i] + digits[i+1:]
		}
		n, err := strconv.Atoi(digits)
		if err != nil || n < least || n > most {
			return 0, fmt.Errorf("%.20q is not a whole number from %d to %d", text, least, most)
		}
		return n, nil
	}
}

type setting struct {
	name, value string
}

// split separates flags from arguments, wherever they stand. Package flag stops
// at the first argument, and suggests nothing.
func (p Program) split(words []string) (args []string, settings []setting, err error) {
	for i := 0; i < len(words); i++ {
		// Word processors turn two hyphens into a dash.
		name := strings.TrimLeft(words[i], "-–—")
		if words[i] == "--" {
			return append(args, words[i+1:]...), settings, nil
		}
		if name == words[i] || name == "" {
			args = append(args, words[i])
			continue
		}
		name, value, hasValue := strings.Cut(name, "=")
		flag, err := p.flag(strings.ToLower(name))
		switch {
		case err != nil:
			return nil, nil, err
		case hasValue:
		case flag.Value == "":
			value = "true"
		case i+1 == len(words):
			return nil, nil, fmt.Errorf("--%s needs a value: %s", flag.Name, flag.About)
		default:
			i++
			value = words[i]
		}
		settings = append(settings, setting{flag.Name, value})
	}
	return args, settings, nil
}

// flag finds a flag among those of every command, since it may come before its own.
func (p Program) flag(name string) (Flag, error) {
	if name == "h" {
		name = "help"
	}
	var flags []Flag
	for _, cmd := range p.Commands {
		flags = append(flags, cmd.Flags...)
	}
	var names []string
	for _, flag := range append(flags, Flag{Name: "help"}, Flag{Name: "version"}) {
		if flag.Name == name {
			return flag, nil
		}
		names = append(names, flag.Name)
	}
	if near, ok := choice.Nearest(name, names); ok {
		return Flag{}, fmt.Errorf("unknown flag --%.30s: did you mean --%s?", name, near)
	}
	return Flag{}, fmt.Errorf("unknown flag --%.30s", name)
}

// ParseSeed reads the value of --seed.
func ParseSeed(text string) (game.Seed, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%.30q is not a whole number of at most 18 digits", text)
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
