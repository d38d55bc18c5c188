package program

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/battleship/battleship/rules/prose"
)

func init() {
	cobra.EnableCaseInsensitive = true
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // so that a double click starts the game on Windows
}

// addManual is replaced in a build with the tag "manual".
var addManual = func(*cobra.Command) {}

// execute also returns the command that it found, as in "kata new".
func (p Program) execute(ctx context.Context, words []string, stdout io.Writer) (command string, err error) {
	if usual, found := p.defaultCommand(); found && len(words) == 0 {
		return p.Name + " " + usual.Name, usual.Run(ctx, nil) // with nothing to parse, the game starts sooner
	}
	if !IsCompletion(words) {
		words = p.respell(words)
	}
	if asksForVersion(words) {
		_, err = fmt.Fprintln(stdout, p.versionLine())
		return p.Name, err
	}
	root := p.root()
	root.SetArgs(append([]string{}, words...)) // with nil, cobra would read os.Args
	root.SetOut(stdout)
	root.SetErr(io.Discard)
	found, err := root.ExecuteContextC(ctx)
	if found == root && root.Flags().NArg() == 0 {
		return strings.TrimSpace(p.Name + " " + p.Default), err
	}
	return found.CommandPath(), err
}

func (p Program) root() *cobra.Command {
	root := &cobra.Command{RunE: func(c *cobra.Command, _ []string) error { return c.Help() }}
	if usual, found := p.defaultCommand(); found {
		root = p.toCobra(usual)
	}
	root.Use, root.Short, root.Long = p.Name, p.About, p.About+"\n"+p.HowToStart
	root.SilenceErrors, root.SilenceUsage = true, true // Run words them
	root.Args = func(_ *cobra.Command, args []string) (err error) {
		if len(args) > 0 {
			_, err = prose.Pick("command", args[0], p.commandNames())
			err = cmp.Or(err, fmt.Errorf("%.30q must come before --", args[0]))
		}
		return Usage(err)
	}
	root.PersistentFlags().Bool("version", false, "print the version and the commit")
	root.SetFlagErrorFunc(p.explainFlag)
	root.SetHelpFunc(p.printHelp)
	for _, c := range p.Commands {
		root.AddCommand(p.toCobra(c))
	}
	root.AddCommand(p.toCobra(completionCommand(root)))
	addManual(root)
	return root
}

func (p Program) defaultCommand() (Command, bool) {
	for _, c := range p.Commands {
		if c.Name == p.Default {
			return c, true
		}
	}
	return Command{}, false
}

func (p Program) commandNames() (names []string) {
	for _, c := range p.Commands {
		names = append(names, c.Name)
	}
	return append(names, "completion")
}

func (p Program) toCobra(c Command) *cobra.Command {
	indent := "  " + p.Name + " "
	command := &cobra.Command{
		Use:               strings.TrimSpace(c.Name + " " + c.Args),
		Short:             c.About,
		Example:           indent + strings.Join(c.Examples, "\n"+indent),
		Args:              func(_ *cobra.Command, args []string) error { return Usage(p.countArguments(c, args)) },
		ValidArgsFunction: offer(c.Choices, c.Args),
		RunE:              func(running *cobra.Command, args []string) error { return c.Run(running.Context(), args) },
	}
	command.Flags().SortFlags = false
	for _, flag := range c.Flags {
		added := command.Flags().VarPF(flagValue{flag}, flag.Name, "", flag.About)
		if flag.Value == "" {
			added.NoOptDefVal = "true"
		} else {
			command.RegisterFlagCompletionFunc(flag.Name, offer(flag.Choices, flag.Value))
		}
	}
	return command
}

func (p Program) countArguments(c Command, args []string) error {
	example := p.Name + " " + c.Examples[0]
	switch {
	case len(args) < c.MinArgs:
		return fmt.Errorf("%s needs %s, as in: %s", c.Name, c.Args, example)
	case len(args) > c.MaxArgs:
		return fmt.Errorf("%.40q is one argument too many: write it as in: %s", args[c.MaxArgs], example)
	}
	return nil
}

// flagValue is a Flag as cobra needs it.
type flagValue struct{ flag Flag }

func (v flagValue) Set(text string) error { return v.flag.Set(text) }
func (v flagValue) Type() string          { return cmp.Or(v.flag.Value, "bool") }
func (v flagValue) String() string        { return "" }
