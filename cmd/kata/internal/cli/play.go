package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

func (k learner) play(ctx context.Context, args []string) error {
	j, err := judge.New()
	if err != nil {
		return err
	}
	defer j.Close()
	fmt.Fprintln(k.stderr, "Building your game.")
	files, finished, err := readFinished(ctx, j, k.Workspace, course.Lessons())
	if err != nil {
		return err
	}
	game, err := j.BuildGame(ctx, finished, files)
	if err != nil {
		return err
	}
	if len(game.Errors) > 0 {
		return fmt.Errorf("your lessons do not build together:\n%s", strings.Join(game.Errors, "\n"))
	}
	fmt.Fprintln(k.stderr, whoseCode(finished))
	return k.runGame(ctx, game.Path, args)
}

func whoseCode(finished []course.Lesson) string {
	switch len(finished) {
	case 0:
		return "No lesson of yours is finished yet, so all of this game is the reference."
	case len(course.Lessons()):
		return "Every lesson in this game is your own code."
	}
	return "This game has your code for " + numbersOf(finished) + ". The rest is the reference."
}

func (k *kata) runGame(ctx context.Context, path string, args []string) error {
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir = k.dir
	cmd.Stdin = os.Stdin
	cmd.Stdout = k.stdout
	cmd.Stderr = k.stderr
	// The game must be left to restore the terminal.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	err := cmd.Run()
	if ctx.Err() != nil {
		return nil
	}
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		return program.ErrReported
	}
	return err
}
