package program

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/rules/game"
)

// Flag is an option. One without a Value is a switch.
type Flag struct {
	Name, Value, About string
	Set                func(value string) error
	Choices            []string // what a shell offers as its value
}

// Offering returns the flag with some choices.
func Offering[Word ~string](flag Flag, words []Word) Flag {
	flag.Choices = Strings(words)
	return flag
}

// Strings returns some words as a shell needs them.
func Strings[Word ~string](words []Word) (texts []string) {
	for _, word := range words {
		texts = append(texts, string(word))
	}
	return texts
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
