// Package cli is kata's command line.
package cli

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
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
	return program.Program{
		Name:       "kata",
		About:      "Kata: learn test-driven development by building Battleship.",
		HowToStart: "To begin, run kata new my-battleship, and read the README.md that it makes.",
		Commands: append(k.studentCommands(),
			k.onOwnWork(acceptCommand(k)), k.withRunner(gradeCommand(k)), k.withRunner(tournamentCommand(k)),
			briefCommand(k), autograderCommand(k), k.withRunner(sandboxCommand(k))),
	}.Run(ctx, k.endOwnFlags(args), stdout, stderr)
}

func (k *kata) studentCommands() []program.Command {
	return []program.Command{newCommand(k), k.onOwnWork(program.Command{
		Name: "check", Args: "[N]", About: "judge lesson or stage N, or else what you are on",
		MaxArgs: 1, Flags: []program.Flag{k.briefFlag()}, Run: k.onTrack(track.check), Examples: []string{"check 3"},
	}), k.onOwnWork(watchCommand(k)), k.onOwnWork(program.Command{
		Name: "status", About: "show where you stand",
		Run: k.onTrack(track.status), Examples: []string{"status"},
	}), k.onOwnWork(program.Command{
		Name: "hint", Args: "[N]", About: "give a nudge, and more each time you ask",
		MaxArgs: 1, Run: k.onTrack(track.hint), Examples: []string{"hint"},
	}), k.onOwnWork(program.Command{
		Name: "history", About: "show your commits as red, green and refactor",
		Run: k.history, Examples: []string{"history"},
	}), k.onOwnWork(program.Command{
		Name: "play", Args: "[FLAG...]", About: "play the game, with your finished lessons in it",
		MaxArgs: math.MaxInt, Run: k.inLessons(lessonTrack.play), Examples: []string{"play", "play --rules beginner"},
	}), k.onOwnWork(program.Command{
		Name: "catch-up", Args: "N", About: "fill in the unfinished code of lessons 1 to N",
		MinArgs: 1, MaxArgs: 1, Run: k.catchUp, Examples: []string{"catch-up 4"},
	}), {
		Name: "update", About: "renew the given files of an older workspace",
		Run: k.inLessons(lessonTrack.update), Examples: []string{"update"},
	}}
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

// withBriefFirst lets that flag follow a game's words too, as it would for any other command.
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
