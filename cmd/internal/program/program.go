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

	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/rules/prose"
)

// Program is a set of commands.
type Program struct {
	Name, About string
	Flags       []Flag
	Commands    []Command
	Default     string // the command to run when none is named
}

// Command is one thing that a program does.
type Command struct {
	Name, Args, About string
	Flags             []string // the names of those that it takes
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
	fmt.Fprintf(stderr, "%s: %s\n", p.Name, prose.Plain(err.Error()))
	if errors.As(err, new(usageError)) {
		fmt.Fprintf(stderr, "For examples, run: %s --help\n", p.Name)
		return 2
	}
	return 1
}

// readerLeft reports whether the output was a pipe, and has been closed.
func readerLeft(err error) bool {
	const windowsNoData, windowsBrokenPipe = syscall.Errno(232), syscall.Errno(109)
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, windowsNoData) || errors.Is(err, windowsBrokenPipe))
}

func (p Program) run(ctx context.Context, args []string, stdout io.Writer) error {
	args, settings, err := p.split(args)
	if err != nil {
		return Usage(err)
	}
	given := func(name string) bool {
		return slices.ContainsFunc(settings, func(s setting) bool { return s.flag.Name == name })
	}
	wantsHelp := given("help")
	if len(args) > 0 && strings.EqualFold(args[0], "help") {
		args, wantsHelp = args[1:], true
	}
	switch {
	case given("version"):
		_, err = fmt.Fprintln(stdout, p.Name, version())
		return err
	case len(args) == 0 && (wantsHelp || p.Default == ""):
		_, err = io.WriteString(stdout, p.overview())
		return err
	case len(args) == 0:
		args = []string{p.Default}
	}
	cmd, err := p.find(args[0])
	if err != nil {
		return Usage(err)
	}
	if wantsHelp {
		_, err = io.WriteString(stdout, p.help(cmd))
		return err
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
		if !slices.Contains(cmd.Flags, s.flag.Name) {
			return fmt.Errorf("--%s does not go with %s", s.flag.Name, cmd.Name)
		}
		if err := s.flag.Set(s.value); err != nil {
			return fmt.Errorf("--%s: %w", s.flag.Name, err)
		}
	}
	switch {
	case len(args) < cmd.MinArgs:
		return fmt.Errorf("%s needs %s, as in: %s %s", cmd.Name, cmd.Args, p.Name, cmd.Examples[0])
	case len(args) > cmd.MaxArgs:
		return fmt.Errorf("%.40q is one argument too many: write it as in: %s %s", args[cmd.MaxArgs], p.Name, cmd.Examples[0])
	}
	return nil
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
