// Package cli turns battleship's command line into calls on the other packages.
// Each command has a small struct that holds its own flags.
package cli

import (
	"context"
	"io"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/battleship/battleship/cmd/internal/program"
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
	w := &world{config: repl.Config{Out: stdout, Getenv: getenv}, stderr: stderr}
	w.config.In, w.config.Terminal = tty.Open(ctx, stdin, stdout)
	w.config.Progress = func(total int) (step, clear func()) {
		bar := w.progress(total)
		return bar.Step, bar.Clear
	}
	return program.Program{
		Name:       "battleship",
		About:      "Battleship: sink the computer's fleet before it sinks yours.",
		HowToStart: "To play, run battleship. Type p, then r, and fire at a square such as b2.",
		Default:    "play",
		Commands: []program.Command{
			playCommand(w), dailyCommand(w), resumeCommand(w), joinCommand(w), historyCommand(w),
			replayCommand(w), reviewCommand(w), practiceCommand(w), statsCommand(w), forgetCommand(w),
			benchCommand(w), tournamentCommand(w), enterCommand(w), checkCommand(w), botCommand(w),
		},
	}.Run(ctx, args, stdout, stderr)
}

// world is the streams and the environment, with the flags that every command takes.
type world struct {
	config repl.Config
	stderr io.Writer
}

// flags returns a command's own flags, followed by those of every command.
func (w *world) flags(own ...[]program.Flag) []program.Flag {
	screenReader := program.Switch("screen-reader", "use sentences, and no grids; it is remembered",
		&w.config.ScreenReader)
	set := screenReader.Set
	screenReader.Set = func(value string) error {
		err := set(value)
		w.config.NoScreenReader = !w.config.ScreenReader
		return err
	}
	color := program.Parsed("color", "WHEN", "auto (the default), always or never",
		&w.config.Color, app.ParseColorMode)
	return append(slices.Concat(own...),
		program.Offering(color, []app.ColorMode{app.ColorAuto, app.ColorAlways, app.ColorNever}),
		screenReader,
		program.Parsed("profile", "NAME", "keep your games apart from others'", &w.config.Profile, home.ParseProfile),
		program.Switch("no-save", "write nothing to the data folder", &w.config.NoSave))
}

func (w *world) progress(total int) *window.Bar {
	if w.config.UsesScreenReader() {
		return window.NewBar(io.Discard, total)
	}
	return window.NewBar(window.BarOutput(w.stderr, w.config.Getenv), total)
}

func (w *world) print(r report.Report, asJSON bool) error {
	if asJSON {
		return report.WriteJSON(w.config.Out, r)
	}
	return report.Print(w.config.Out, r, w.config.UsesScreenReader())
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

// unlessInterrupted drops an error that only says that the person has left.
func unlessInterrupted(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}
