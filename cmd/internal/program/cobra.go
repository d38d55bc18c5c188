package program

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/rules/prose"
)

func init() {
	cobra.EnableCaseInsensitive = true
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // so that a double click starts the game on Windows
}

// addManual is replaced in a build with the tag "manual".
var addManual = func(*cobra.Command) {}

// execute runs a command line. It returns the command that it found, such as "kata new".
func (p Program) execute(ctx context.Context, words []string, stdout io.Writer) (command string, err error) {
	if usual, found := p.commandNamed(p.Default); found && len(words) == 0 {
		return p.Name + " " + usual.Name, usual.Run(ctx, nil) // with nothing to parse, the game starts sooner
	}
	if !IsCompletion(words) {
		words = p.joinSpareWords(p.respell(words))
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
	if usual, found := p.commandNamed(p.Default); found {
		root = p.toCobra(usual)
	}
	root.Use, root.Short, root.Long = p.Name, p.About, p.About+"\n"+p.HowToStart
	root.SilenceErrors, root.SilenceUsage = true, true // Program.Run prints them
	root.Args = func(_ *cobra.Command, args []string) error { return Usage(p.refuseArguments(args)) }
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

// refuseArguments explains a word that cobra has not taken as a command.
func (p Program) refuseArguments(args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := prose.Pick("command", args[0], p.commandNames()); err != nil {
		return err
	}
	return fmt.Errorf("%s must come before --", prose.QuoteLong(args[0]))
}

func (p Program) commandNamed(name string) (Command, bool) {
	for _, c := range p.Commands {
		if strings.EqualFold(c.Name, name) {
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
		added := command.Flags().VarPF(flagValue{flag: flag}, flag.Name, "", flag.About)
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
func (v flagValue) String() string        { return "" }

func (v flagValue) Type() string {
	if v.flag.Value == "" {
		return "bool"
	}
	return v.flag.Value
}

// printHelp prints help that fits the window, as cobra's own does not. The help for the whole
// program fits on one screen.
func (p Program) printHelp(c *cobra.Command, _ []string) {
	out := c.OutOrStdout()
	if c.HasParent() {
		c.Flags().MarkHidden("help")
		flags := c.LocalFlags().FlagUsagesWrapped(min(80, int(window.Of(out))))
		window.Print(out, fmt.Sprintf("Usage: %s\n  %s\n\nFlags:\n%s\nExamples:\n%s\n",
			c.UseLine(), c.Short, flags, c.Example))
		return
	}
	text := fmt.Sprintf("%s\n\nUsage: %s [COMMAND] [flags]\n", c.Long, p.Name)
	for _, command := range c.Commands() {
		if command.IsAvailableCommand() {
			text += fmt.Sprintf("  %-11s %s\n", command.Name(), command.Short)
		}
	}
	example := cmp.Or(p.Default, p.Commands[0].Name)
	window.Print(out,
		fmt.Sprintf("%s\nEach has its own flags and examples, as in: %s %s --help\n", text, p.Name, example))
}

// IsCompletion reports whether a command line is a shell asking what Tab should offer.
func IsCompletion(words []string) bool {
	return len(words) > 0 && strings.HasPrefix(words[0], cobra.ShellCompRequestCmd)
}

func completionCommand(root *cobra.Command) Command {
	shells := []string{"bash", "zsh", "fish", "powershell"}
	return Command{
		Name: "completion", Args: "SHELL", About: "print a script for Tab in bash, zsh, fish or powershell",
		MinArgs: 1, MaxArgs: 1, Choices: shells,
		Examples: []string{"completion bash >> ~/.bash_completion"},
		Run: func(_ context.Context, args []string) error {
			shell, err := prose.Pick("shell", args[0], shells)
			if err != nil {
				return Usage(err)
			}
			out := root.OutOrStdout()
			switch shell {
			case "bash":
				return root.GenBashCompletionV2(out, true)
			case "zsh":
				return root.GenZshCompletion(out)
			case "fish":
				return root.GenFishCompletion(out, true)
			}
			return root.GenPowerShellCompletionWithDesc(out)
		},
	}
}

// offer completes a word with some choices. It falls back on files, if what the help calls that word can be one.
func offer(choices []string, called string) cobra.CompletionFunc {
	return func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if regexp.MustCompile("FILE|DIR|FOLDER|PATH|COMMAND|GAME").MatchString(called) {
			return choices, cobra.ShellCompDirectiveDefault
		}
		return choices, cobra.ShellCompDirectiveNoFileComp
	}
}
