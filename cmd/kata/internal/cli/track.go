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
	if err == nil && k.brief != nil && w.Track() != course.Scratch {
		err = program.Usage(errors.New("--brief is for a project from scratch, and this workspace is for the lessons"))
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
		err = errors.New("that is for the lessons, and all of this project is your own. BRIEF.md says how to play it")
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
	bar := d.newBar()
	defer bar.clear()
	run, now := d.asItIs()
	return history.Replay(ctx, run, history.Above(string(d.Workspace)), now, bar.start)
}

// asItIs returns the workspace for its history, and a runner for it.
func (d workspaceCommand) asItIs() (*runner.Runner, history.Workspace) {
	work, _ := d.HandIn().ReadFor(d.Track())
	return d.runner.WithNodeModules(work.NodeModules), history.Workspace{Track: d.Track(), Files: work.Files}
}

// showHints shows one more hint than last time, for a lesson or a stage.
func (d workspaceCommand) showHints(what string, number int, hints []string, last string) error {
	if len(hints) == 0 {
		return d.say("This brief has no hints. %s", last)
	}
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
