// Package cli is kata's command line.
package cli

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
	"github.com/battleship/battleship/rules/prose"
)

type kata struct {
	dir            string // where it was run
	stdout, stderr io.Writer

	csv    bool
	lesson int // the only one to grade, if not 0
}

// Run runs one command line in a folder, and returns the exit status.
func Run(ctx context.Context, dir string, args []string, stdout, stderr io.Writer) int {
	k := &kata{dir: dir, stdout: stdout, stderr: stderr}
	return program.Program{
		Name:  "kata",
		About: "Kata: learn test-driven development by rebuilding Battleship, in ten lessons.",
		Commands: []program.Command{
			{Name: "new", Args: "DIR", About: "make a workspace to start the course in", MinArgs: 1, MaxArgs: 1, Run: k.create, Examples: []string{"new my-battleship"}},
			{Name: "check", Args: "[N]", About: "judge a lesson; without N, the one you last worked on", MaxArgs: 1, Run: k.check, Examples: []string{"check 3"}},
			{Name: "watch", Args: "[N]", About: "check again whenever you save a file", MaxArgs: 1, Run: k.watch, Examples: []string{"watch"}},
			{Name: "status", About: "show where you stand in every lesson", Run: k.status, Examples: []string{"status"}},
			{Name: "hint", Args: "[N]", About: "give a nudge, and more each time you ask", MaxArgs: 1, Run: k.hint, Examples: []string{"hint"}},
			{Name: "catch-up", Args: "N", About: "fill in the code of lessons 1 to N, with a backup", MinArgs: 1, MaxArgs: 1, Run: k.catchUp, Examples: []string{"catch-up 4"}},
			{Name: "grade", Args: "DIR...", About: "judge a class; this runs the students' code", MinArgs: 1, MaxArgs: math.MaxInt, Run: k.grade,
				Flags: []program.Flag{program.Switch("csv", "print CSV, for a spreadsheet", &k.csv), program.Parsed("lesson", "N", "grade only this lesson", &k.lesson, lessonNumber)}, Examples: []string{"grade class/* --csv", "grade class/* --lesson 3"}},
		},
	}.Run(ctx, args, stdout, stderr)
}

func lessonNumber(text string) (int, error) {
	n, err := program.Between(1, len(course.Lessons()))(text)
	if err != nil {
		return 0, fmt.Errorf("there is no such lesson: %w", err)
	}
	return n, nil
}

// locate finds the workspace, and the lesson that is named or else in hand.
func (k *kata) locate(args []string) (w workspace.Workspace, l course.Lesson, err error) {
	n := 0
	if len(args) > 0 {
		if n, err = lessonNumber(args[0]); err != nil {
			return "", l, program.Usage(err)
		}
	}
	if w, err = workspace.Find(k.dir); err != nil {
		return "", l, err
	}
	if n == 0 {
		return w, w.Current(), nil
	}
	return w, course.Lessons()[n-1], nil
}

func (k *kata) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(k.dir, path)
}

func (k *kata) create(_ context.Context, args []string) error {
	if err := workspace.New(k.resolve(args[0])); err != nil {
		return err
	}
	_, err := fmt.Fprintf(k.stdout, "Made a workspace in %s. Go there, and read README.md and %s.\n", prose.Plain(args[0]), course.Lessons()[0].TextPath())
	return err
}

func (k *kata) hint(_ context.Context, args []string) error {
	w, l, err := k.locate(args)
	if err != nil {
		return err
	}
	shown, err := w.NextHint(l)
	_, hints := l.Text()
	for i, hint := range hints[:shown] {
		fmt.Fprintf(k.stdout, "Lesson %d, hint %d of %d:\n\n%s\n\n", l.Number, i+1, len(hints), strings.TrimSpace(hint))
	}
	if shown < len(hints) {
		fmt.Fprintln(k.stdout, "Ask again for a bigger hint.")
	} else {
		fmt.Fprintf(k.stdout, "That was the last. To see the answer and move on, run: kata catch-up %d\n", l.Number)
	}
	return err
}

func (k *kata) catchUp(_ context.Context, args []string) error {
	w, l, err := k.locate(args)
	if err != nil {
		return err
	}
	if w.Outdated() {
		fmt.Fprintln(k.stdout, "Another version of kata made this workspace, so the given files are brought up to date.")
	}
	backup, err := w.CatchUp(course.Lessons()[:l.Number])
	if backup != "" {
		fmt.Fprintf(k.stdout, "Your own code is kept in %s\n", backup)
	}
	if err == nil {
		fmt.Fprintf(k.stdout, "The code up to lesson %d is filled in. Your tests are as you left them.\n%s\n", l.Number, onward(l))
	}
	return err
}

// onward says what comes after a lesson.
func onward(l course.Lesson) string {
	if l.Number == len(course.Lessons()) {
		return "Next: play your game, with: go run ./cmd/battleship"
	}
	return "Next: read " + course.Lessons()[l.Number].TextPath()
}
