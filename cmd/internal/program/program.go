// Package program is the command line that battleship and kata share: commands,
// flags in any position, help, suggestions and exit statuses.
package program

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/rules/prose"
)

// Program is a set of commands.
type Program struct {
	Name, About string
	Commands    []Command
	Default     string // the command to run when none is named
}

// Command is one thing that a program does.
type Command struct {
	Name, Args, About string
	Flags             []Flag // a name must be a switch in every command, or in none
	MinArgs, MaxArgs  int
	Examples          []string
	Run               func(ctx context.Context, args []string) error
}

// ErrReported is a failure that the command has already explained.
var ErrReported = errors.New("failed")

type usageError struct{ error }

// Usage marks an error as the fault of the command line, for exit status 2.
func Usage(err error) error {
	if err == nil {
		return nil
	}
	return usageError{err}
}

// Run runs the command that args name and returns the exit status: 0 for
// success, 1 for a failure and 2 for bad usage.
func (p Program) Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	err := p.run(ctx, args, stdout)
	switch {
	case err == nil || readerLeft(err):
		return 0
	case errors.Is(err, ErrReported):
		return 1
	}
	for fault := range strings.Lines(err.Error()) { // errors.Join gives each its own line
		window.Print(stderr, fmt.Sprintf("%s: %s\n", p.Name, prose.Plain(fault)))
	}
	if errors.As(err, new(usageError)) {
		window.Print(stderr, fmt.Sprintf("For examples, run: %s --help\n", p.Name))
		return 2
	}
	return 1
}

// readerLeft reports whether the output was a pipe, and has been closed.
func readerLeft(err error) bool {
	const windowsNoData, windowsBrokenPipe = syscall.Errno(232), syscall.Errno(109)
	if runtime.GOOS == "windows" {
		return errors.Is(err, windowsNoData) || errors.Is(err, windowsBrokenPipe)
	}
	return errors.Is(err, syscall.EPIPE)
}

func (p Program) run(ctx context.Context, args []string, stdout io.Writer) error {
	args, settings, err := p.split(args)
	if err != nil {
		return Usage(err)
	}
	given := func(name string) bool {
		return slices.ContainsFunc(settings, func(s setting) bool { return s.name == name })
	}
	wantsHelp := given("help")
	if len(args) > 0 && strings.EqualFold(args[0], "help") {
		args = args[1:]
		wantsHelp = true
	}
	switch {
	case given("version"):
		_, err = fmt.Fprintln(stdout, p.Name, Version())
		return err
	case len(args) == 0 && (wantsHelp || p.Default == ""):
		return window.Print(stdout, p.overview(window.Of(stdout)))
	case len(args) == 0:
		args = []string{p.Default}
	}
	cmd, err := p.find(args[0])
	if err != nil {
		return Usage(err)
	}
	if wantsHelp {
		return window.Print(stdout, p.help(cmd, window.Of(stdout)))
	}
	if err := p.prepare(cmd, args[1:], settings); err != nil {
		return Usage(err)
	}
	return cmd.Run(ctx, args[1:])
}

func (p Program) find(typed string) (Command, error) {
	var names []string
	for _, cmd := range p.Commands {
		names = append(names, cmd.Name)
	}
	name, err := choice.Pick("command", typed, names)
	if err != nil {
		return Command{}, err
	}
	return p.Commands[slices.Index(names, name)], nil
}

func (p Program) prepare(cmd Command, args []string, settings []setting) error {
	for _, s := range settings {
		i := slices.IndexFunc(cmd.Flags, func(flag Flag) bool { return flag.Name == s.name })
		if i < 0 {
			return fmt.Errorf("--%s does not go with %s", s.name, cmd.Name)
		}
		if err := cmd.Flags[i].Set(s.value); err != nil {
			return fmt.Errorf("--%s: %w", s.name, err)
		}
	}
	example := p.Name + " " + cmd.Examples[0]
	switch {
	case len(args) < cmd.MinArgs:
		return fmt.Errorf("%s needs %s, as in: %s", cmd.Name, cmd.Args, example)
	case len(args) > cmd.MaxArgs:
		return fmt.Errorf("%.40q is one argument too many: write it as in: %s", args[cmd.MaxArgs], example)
	}
	return nil
}

// Version returns that of the module which the program was built from.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
