package program

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/battleship/battleship/rules/prose"
)

// This file forgives the ordinary ways of typing a flag, and explains the rest.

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
		if name = strings.ToLower(name); name == "h" {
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

// flags returns those of every command, by name.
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
	var unknown *pflag.NotExistError
	var empty *pflag.ValueRequiredError
	var bad *pflag.InvalidValueError
	switch {
	case errors.As(err, &unknown):
		err = p.unknownFlag(c, unknown.GetSpecifiedName())
	case errors.As(err, &empty):
		err = fmt.Errorf("--%s needs a value: %s", empty.GetFlag().Name, empty.GetFlag().Usage)
	case errors.As(err, &bad):
		err = fmt.Errorf("--%s: %w", bad.GetFlag().Name, bad.Unwrap())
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
