// Package program puts each of the three programs on spf13/cobra, and gives them the same
// messages and exit statuses.
package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/rules/prose"
)

// Program is a set of commands.
type Program struct {
	Name, About string
	HowToStart  string // opens the help
	Commands    []Command
	Default     string // the command to run when none is named
}

// Command is one thing that a program does.
type Command struct {
	Name, Args, About string
	Flags             []Flag // a name must be a switch in every command, or in none
	MinArgs, MaxArgs  int
	Choices           []string // what a shell offers as an argument, besides files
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
	return usageError{error: err}
}

// Run runs the command that args name and returns the exit status: 0 for
// success, 1 for a failure and 2 for bad usage.
func (p Program) Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	command, err := p.execute(ctx, args, stdout)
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
		window.Print(stderr, fmt.Sprintf("For help, run: %s --help\n", command))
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

// versionLine gives the module's version, and the commit, which Go knows if it built the program in a clone.
func (p Program) versionLine() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		info = &debug.BuildInfo{}
	}
	line := p.Name + " " + cmp.Or(info.Main.Version, "(devel)")
	for _, setting := range info.Settings {
		if setting.Key == "vcs.revision" {
			line += fmt.Sprintf(" (commit %.7s)", setting.Value)
		}
	}
	return line
}

// tidyUpTime is how long a command may take to tidy up after a signal.
const tidyUpTime = 3 * time.Second

// Main runs a program and exits. A signal ends the context, so that the command
// can restore the terminal, stop its children and print what it has. Ctrl-C is
// an ordinary way to leave; other signals give the usual status of 128 + N.
func Main(run func(ctx context.Context) int) {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	// Catching SIGPIPE turns a closed pipe into an error that can be handled. If it
	// were ignored, every program that we start would ignore it too.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	var killed atomic.Int32
	go func() {
		sig := <-signals
		status := 128 + int(sig.(syscall.Signal))
		if sig != os.Interrupt {
			killed.Store(int32(status))
		}
		cancel()
		time.Sleep(tidyUpTime)
		os.Exit(status)
	}()
	status := run(ctx)
	os.Exit(max(status, int(killed.Load())))
}
