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

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/progress"
	"github.com/battleship/battleship/cmd/internal/window"
)

// kata is what every command has to work with.
type kata struct {
	dir            string // where it was run
	stdout, stderr io.Writer
}

// Run runs one command line in a folder, and returns the exit status.
func Run(ctx context.Context, dir string, args []string, stdout, stderr io.Writer) int {
	k := &kata{dir: dir, stdout: stdout, stderr: stderr}
	runsAGame := len(args) > 1 && (args[0] == "play" || args[0] == "accept")
	if runsAGame && !slices.Contains([]string{"--", "--help", "-h"}, args[1]) {
		args = slices.Insert(slices.Clone(args), 1, "--") // the flags are the game's
	}
	return program.Program{
		Name:  "kata",
		About: "Kata: learn test-driven development by building Battleship.",
		Commands: append(k.studentCommands(),
			acceptCommand(k), gradeCommand(k), tournamentCommand(k), autograderCommand(k)),
	}.Run(ctx, args, stdout, stderr)
}

func (k *kata) studentCommands() []program.Command {
	return []program.Command{newCommand(k), {
		Name: "check", Args: "[N]", About: "judge lesson or stage N, or else what you are on",
		MaxArgs: 1, Run: k.onTrack(student.check), Examples: []string{"check 3"},
	}, watchCommand(k), {
		Name: "status", About: "show where you stand",
		Run: k.onTrack(student.status), Examples: []string{"status"},
	}, {
		Name: "hint", Args: "[N]", About: "give a nudge, and more each time you ask",
		MaxArgs: 1, Run: k.onTrack(student.hint), Examples: []string{"hint"},
	}, {
		Name: "history", About: "show your commits as red, green and refactor",
		Run: k.history, Examples: []string{"history"},
	}, {
		Name: "play", Args: "[FLAG...]", About: "play the game, with your finished lessons in it",
		MaxArgs: math.MaxInt, Run: k.inLessons(learner.play), Examples: []string{"play", "play --rules beginner"},
	}, {
		Name: "catch-up", Args: "N", About: "fill in the unfinished code of lessons 1 to N",
		MinArgs: 1, MaxArgs: 1, Run: k.catchUp, Examples: []string{"catch-up 4"},
	}, {
		Name: "update", About: "renew the given files of an older workspace",
		Run: k.inLessons(learner.update), Examples: []string{"update"},
	}}
}

func (k *kata) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(k.dir, path)
}

// showProgress draws a bar on a terminal, and writes lines anywhere else.
func (k *kata) showProgress(total int, what string) (step, clear func()) {
	if progress.Terminal(k.stderr, os.Getenv) == io.Discard {
		return progress.Lines(k.stderr, total, what), func() {}
	}
	bar := progress.New(k.stderr, total)
	return bar.Step, bar.Clear
}

// say prints a line, wrapped to fit the window.
func (k *kata) say(format string, args ...any) error {
	return window.Print(k.stdout, fmt.Sprintf(format, args...)+"\n")
}
