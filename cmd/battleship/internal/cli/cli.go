// Package cli turns battleship's command line into calls on the other packages.
// Each command has a small struct that holds its own flags.
package cli

import (
	"context"
	"errors"
	"io"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/home"
	"github.com/battleship/battleship/repl/tty"
)

// Run runs one command line and returns the exit status.
func Run(
	ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer, getenv func(string) string,
) int {
	env := &environment{config: repl.Config{Out: stdout, Getenv: getenv}, stderr: stderr}
	env.config.In, env.config.Terminal = tty.Open(ctx, stdin, stdout)
	env.config.Join = env.joinAtMenu
	env.config.Progress = func(total int) (step, clear func()) {
		bar := window.NewBar(env.barOutput(), total)
		return bar.Step, bar.Clear
	}
	battleship := program.Program{
		Name:       "battleship",
		About:      "Battleship: sink the computer's fleet before it sinks yours.",
		HowToStart: "To play, run battleship. Type p, then r, and fire at a square such as b2.",
		Default:    "play",
		Commands: []program.Command{
			playCommand(env), dailyCommand(env), resumeCommand(env), joinCommand(env), historyCommand(env),
			replayCommand(env), reviewCommand(env), practiceCommand(env), statsCommand(env), forgetCommand(env),
			benchCommand(env), tournamentCommand(env), enterCommand(env), checkCommand(env), botCommand(env),
		},
	}
	for i, command := range battleship.Commands {
		battleship.Commands[i] = quietIfLeft(command)
	}
	return battleship.Run(ctx, args, stdout, stderr)
}

// environment is what every command is given: the streams, the environment variables, and the flags that they
// all take.
type environment struct {
	config repl.Config
	stderr io.Writer
	client *remote.Client // of the server in use, if any
}

// flags returns a command's own flags, followed by those of every command.
func (env *environment) flags(own ...[]program.Flag) []program.Flag {
	screenReader := program.Flag{Name: "screen-reader", About: "use sentences, and no grids; it is remembered"}
	screenReader.Set = func(value string) (err error) {
		env.config.ScreenReader, err = program.ParseSwitch(value)
		env.config.NoScreenReader = !env.config.ScreenReader
		return err
	}
	color := program.Parsed("color", "WHEN", "auto (the default), always or never",
		&env.config.Color, app.ParseColorMode)
	return append(slices.Concat(own...),
		program.Offering(color, []app.ColorMode{app.ColorAuto, app.ColorAlways, app.ColorNever}),
		screenReader,
		program.Parsed("profile", "NAME", "keep your games apart from others'", &env.config.Profile, home.ParseProfile),
		program.Switch("no-save", "write nothing to the data folder", &env.config.NoSave))
}

func (env *environment) dataFolder() string {
	return env.config.Profile.Folder(env.config.Getenv)
}

// barOutput is where a progress bar goes: stderr, or nowhere for a screen reader or if that is not a terminal.
func (env *environment) barOutput() io.Writer {
	if env.config.UsesScreenReader() {
		return io.Discard
	}
	return window.BarOutput(env.stderr, env.config.Getenv)
}

func (env *environment) print(r report.Report, asJSON bool) error {
	if asJSON {
		return report.WriteJSON(env.config.Out, r)
	}
	return report.Print(env.config.Out, r, env.config.UsesScreenReader())
}

// limitGarbageCollection suits work on thousands of games, which makes much garbage
// and keeps little. At the usual pace the collector would hardly ever rest, and
// with no ceiling one slow collection would let the heap grow several times over.
func limitGarbageCollection(ceiling int64) {
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(ceiling)
}

// arenaMemory is enough for games on every core, under the largest rules.
func arenaMemory() int64 {
	const each = 14 << 20
	return each * int64(1+runtime.GOMAXPROCS(0))
}

// errLeft ends a command when the person leaves at a question.
var errLeft = errors.New("the question was not answered")

// quietIfLeft returns a command that drops an error which only says that the person has left.
func quietIfLeft(command program.Command) program.Command {
	run := command.Run
	command.Run = func(ctx context.Context, args []string) error {
		err := run(ctx, args)
		if errors.Is(err, errLeft) || ctx.Err() != nil && errors.Is(err, ctx.Err()) {
			return nil
		}
		return err
	}
	return command
}

// optional returns a command's one argument, or "" if it was left out.
func optional(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}
