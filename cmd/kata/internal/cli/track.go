package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
)

// track is the commands that the lessons and a project each do in their own way.
type track interface {
	checkArgs(args []string) error // the number of a lesson or a stage
	check(ctx context.Context, args []string) error
	onSave(ctx context.Context, args []string) error
	status(ctx context.Context, args []string) error
	hint(ctx context.Context, args []string) error
	replay(ctx context.Context) (history.Timeline, error)
}

// workspaceCommand is what a command that runs in a workspace has to work with.
type workspaceCommand struct {
	*kata
	workspace.Workspace
}

// action is what a command does.
type action = func(ctx context.Context, args []string) error

// findWorkspace finds the workspace, and the track that it is for.
func (k *kata) findWorkspace(args []string) (workspaceCommand, track, error) {
	w, err := workspace.Find(k.dir)
	d := workspaceCommand{k, w}
	var s track = lessonTrack{d}
	if err == nil && w.Track() == course.Scratch {
		s = projectTrack{d}
	}
	return d, s, cmp.Or(program.Usage(s.checkArgs(args)), err)
}

func (k *kata) onTrack(do func(track, context.Context, []string) error) action {
	return func(ctx context.Context, args []string) error {
		_, s, err := k.findWorkspace(args)
		if err != nil {
			return err
		}
		err = do(s, ctx, args)
		if ctx.Err() != nil {
			return program.ErrReported
		}
		return err
	}
}

func (k *kata) inLessons(do func(lessonTrack, context.Context, []string) error) action {
	return func(ctx context.Context, args []string) error {
		l, err := k.findLessonTrack()
		if err != nil {
			return err
		}
		return do(l, ctx, args)
	}
}

func (k *kata) findLessonTrack() (lessonTrack, error) {
	d, _, err := k.findWorkspace(nil)
	if err == nil && d.Track() == course.Scratch {
		err = errors.New("that is for the lessons, and all of this project is your own. Play it with go run")
	}
	return lessonTrack{d}, err
}

func (k *kata) history(ctx context.Context, args []string) error {
	_, s, err := k.findWorkspace(args)
	if err != nil {
		return err
	}
	timeline, err := s.replay(ctx)
	if ctx.Err() != nil {
		return program.ErrReported
	}
	if err != nil {
		return err
	}
	if len(timeline.Steps) == 0 {
		return k.say("%sTo begin one, commit at each red and green, or run: kata watch --commit", timeline.Text())
	}
	return k.say("%sThis is evidence for your teacher, and not a mark.", timeline.Text())
}

func (d workspaceCommand) replay(ctx context.Context) (history.Timeline, error) {
	if err := runner.HasGo(); err != nil {
		return history.Timeline{}, err
	}
	bar := d.newBar()
	defer bar.clear()
	return history.Replay(ctx, d.runner, history.Above(string(d.Workspace)), d.Track(), bar.start)
}

// showHints shows one more hint than last time, for a lesson or a stage.
func (d workspaceCommand) showHints(what string, number int, hints []string, last string) error {
	shown, err := d.NextHint(number, len(hints))
	for i, hint := range hints[:shown] {
		d.say("%s %d, hint %d of %d:\n\n%s\n", what, number, i+1, len(hints), strings.TrimSpace(hint))
	}
	if shown < len(hints) {
		d.say("Ask again for a bigger hint.")
	} else {
		d.say("That was the last. %s", last)
	}
	return err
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
