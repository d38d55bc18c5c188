// Package cli is kata's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/cmd/kata/internal/runner/sandbox"
)

// kata is what every command has to work with.
type kata struct {
	dir            string // where it was run
	stdout, stderr io.Writer

	brief   *brief.Brief // if a flag gave one
	options runner.Options
	runner  *runner.Runner // for a command that runs students' code
}

// Run runs one command line in a folder, and returns the exit status.
func Run(ctx context.Context, dir string, args []string, stdout, stderr io.Writer) int {
	k := &kata{dir: dir, stdout: stdout, stderr: stderr}
	p := program.Program{
		Name:       "kata",
		About:      "Kata: learn test-driven development by building Battleship.",
		HowToStart: "To begin, run kata new my-battleship, and read the README.md that it makes.",
		Commands: append(k.studentCommands(),
			k.onOwnWork(acceptCommand(k)), k.withRunner(gradeCommand(k)), k.withRunner(tournamentCommand(k)),
			briefCommand(k), autograderCommand(k), k.withRunner(sandboxCommand(k))),
	}
	return p.Run(ctx, k.endOwnFlags(args), stdout, stderr)
}

func (k *kata) studentCommands() []program.Command {
	return []program.Command{
		newCommand(k),
		k.onOwnWork(program.Command{
			Name: "check", Args: "[N]", About: "judge lesson or stage N, or else what you are on",
			MaxArgs: 1, Flags: []program.Flag{k.briefFlag()}, Run: k.onTrack(track.check),
			Examples: []string{"check 3"},
		}),
		k.onOwnWork(watchCommand(k)),
		k.onOwnWork(program.Command{
			Name: "status", About: "show where you stand",
			Run: k.onTrack(track.status), Examples: []string{"status"},
		}),
		k.onOwnWork(program.Command{
			Name: "hint", Args: "[N]", About: "give a nudge for what you are on, and more each time",
			MaxArgs: 1, Run: k.onTrack(track.hint), Examples: []string{"hint"},
		}),
		k.onOwnWork(program.Command{
			Name: "compare", Args: "[N]", About: "show our answer beside yours, once lesson N passes",
			MaxArgs: 1, Run: k.inLessons(lessonTrack.compare), Examples: []string{"compare 1"},
		}),
		k.onOwnWork(program.Command{
			Name: "history", About: "show your commits as red, green and refactor",
			Run: k.onTrack(track.history), Examples: []string{"history"},
		}),
		k.onOwnWork(playCommand(k)),
		k.onOwnWork(program.Command{
			Name: "catch-up", Args: "N", About: "fill in the unfinished code of lessons 1 to N",
			MinArgs: 1, MaxArgs: 1, Run: k.inLessons(lessonTrack.catchUp), Examples: []string{"catch-up 4"},
		}),
		{
			Name: "update", About: "renew the given files of an older workspace",
			Run: k.inLessons(lessonTrack.update), Examples: []string{"update"},
		},
	}
}

// endOwnFlags puts "--" where the words of a game begin, since their flags are not kata's.
func (k *kata) endOwnFlags(args []string) []string {
	if program.IsCompletion(args) {
		return args
	}
	args = withBriefFirst(args)
	flags := append(k.sandboxFlags(), k.briefFlag())
	runsAGame := false
	for i := 0; i < len(args); i++ {
		name, _, hasValue := strings.Cut(args[i], "=")
		own := slices.IndexFunc(flags, func(f program.Flag) bool { return name == "--"+f.Name })
		switch {
		case own >= 0 && !hasValue && flags[own].Value != "":
			i++
		case own >= 0:
		case !runsAGame && (args[i] == "play" || args[i] == "accept"):
			runsAGame = true
		case runsAGame && !slices.Contains([]string{"--", "--help", "-h"}, args[i]):
			return slices.Insert(slices.Clone(args), i, "--")
		default:
			return args
		}
	}
	return args
}

// withBriefFirst moves --brief to the front, so that it may follow a game's words too, as it would for any
// other command.
func withBriefFirst(args []string) []string {
	for i := 1; i < len(args) && args[i-1] != "--"; i++ {
		if strings.HasPrefix(args[i], "--brief=") {
			return slices.Concat(args[i:i+1], args[:i], args[i+1:])
		}
		if args[i] == "--brief" && i+1 < len(args) {
			return slices.Concat(args[i:i+2], args[:i], args[i+2:])
		}
	}
	return args
}

func (k *kata) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(k.dir, path)
}

// showProgress draws a bar on a terminal, and writes lines anywhere else.
func (k *kata) showProgress(total int, what string) (step, clear func()) {
	if window.BarOutput(k.stderr, os.Getenv) == io.Discard {
		return window.ProgressLines(k.stderr, total, what), func() {}
	}
	bar := window.NewBar(k.stderr, total)
	return bar.Step, bar.Clear
}

// say prints a line, wrapped to fit the window.
func (k *kata) say(format string, args ...any) error {
	return window.Print(k.stdout, fmt.Sprintf(format, args...)+"\n")
}

// bar is a progress bar that is drawn, on a terminal, once its length is known.
type bar struct {
	out   io.Writer
	drawn *window.Bar
}

func (k *kata) newBar() *bar {
	return &bar{out: window.BarOutput(k.stderr, os.Getenv)}
}

func (b *bar) start(total int) (step func()) {
	b.drawn = window.NewBar(b.out, total)
	return b.drawn.Step
}

func (b *bar) clear() {
	if b.drawn != nil {
		b.drawn.Clear()
		b.drawn = nil
	}
}

func (k *kata) sandboxFlags() []program.Flag {
	return []program.Flag{
		program.Parsed("memory", "SIZE", "for one run of the code (default 1G)", &k.options.Memory, runner.ParseMemory),
		{Name: "allow", Value: "DIR", About: "let the code read this folder too", Set: k.allow},
		program.Switch("no-sandbox", "run the code with all your rights", &k.options.NoSandbox),
	}
}

func (k *kata) allow(text string) error {
	path, err := k.parsePath(text)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("there is no folder %.200q", text)
	}
	path, err = filepath.Abs(path)
	k.options.Allow = append(k.options.Allow, path)
	return err
}

// withRunner gives a command a runner, and the flags that set it.
func (k *kata) withRunner(c program.Command) program.Command {
	run := c.Run
	c.Flags = append(c.Flags, k.sandboxFlags()...)
	c.Run = func(ctx context.Context, args []string) (err error) {
		if k.runner, err = runner.New(k.options); err != nil {
			return err
		}
		defer k.runner.Close()
		return run(ctx, args)
	}
	return c
}

// onOwnWork is withRunner for a command that students run on their own work.
func (k *kata) onOwnWork(c program.Command) program.Command {
	c = k.withRunner(c)
	run := c.Run
	c.Run = func(ctx context.Context, args []string) error {
		k.options.OwnWork = true
		return run(ctx, args)
	}
	return c
}

func sandboxCommand(k *kata) program.Command {
	return program.Command{
		Name: "sandbox", About: "try the sandbox in which students' code is run",
		Examples: []string{"sandbox"}, Run: k.trySandbox,
	}
}

func (k *kata) trySandbox(context.Context, []string) error {
	switch {
	case k.runner.Confines():
		return k.say("The sandbox holds here. Code that kata runs cannot reach your files or the network.")
	case k.runner.WhyNoSandbox() == nil:
		return program.Usage(errors.New("--no-sandbox leaves nothing to try"))
	}
	remedy := "use Linux (WSL 2 will do) or macOS"
	if errors.Is(k.runner.WhyNoSandbox(), sandbox.ErrMirrored) {
		remedy = "set networkingMode=nat in the file .wslconfig, in your Windows home, and run wsl --shutdown"
	}
	k.say("There is no sandbox here: %v.\n\n"+
		"So kata judges only Go that has no way to reach files, the network or other programs. "+
		"To judge the rest, %s. "+
		"In a container that you can throw away, you may add --no-sandbox instead.", k.runner.WhyNoSandbox(), remedy)
	return program.ErrReported
}
