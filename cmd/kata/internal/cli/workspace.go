package cli

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
	"github.com/battleship/battleship/rules/prose"
)

func newCommand(k *kata) program.Command {
	var scratch bool
	var language string
	pickLanguage := func(text string) (string, error) { return prose.Pick("language", text, brief.Languages()) }
	return program.Command{
		Name: "new", Args: "DIR", About: "make a workspace to start the course in",
		MinArgs: 1, MaxArgs: 1, Examples: []string{"new my-battleship", "new --scratch --language ruby my-battleship"},
		Flags: []program.Flag{
			program.Switch("scratch", "design your own game, in place of the lessons", &scratch),
			program.Offering(
				program.Parsed("language", "NAME", "for that: go, ruby, python or javascript", &language, pickLanguage),
				brief.Languages()),
			k.briefFlag(),
		},
		Run: func(ctx context.Context, args []string) error {
			if scratch || language != "" || k.brief != nil {
				b, _ := k.briefIn("")
				b.Language = cmp.Or(language, b.Language)
				return k.create(args[0], func(dir string) error { return workspace.NewScratch(dir, b) },
					course.BriefText)
			}
			reading := "README.md and " + course.Lessons()[0].TextPath()
			if err := k.create(args[0], workspace.New, reading); err != nil {
				return err
			}
			fetchForLater(ctx)
			return nil
		},
	}
}

func (k *kata) create(dir string, fill func(dir string) error, reading string) error {
	if err := fill(k.resolve(dir)); err != nil {
		return err
	}
	return k.say("Made a workspace in %s. Go there, and read %s.", prose.Plain(dir), reading)
}

// fetchForLater gets the modules that the last lessons and kata play need, since there may be no
// network by then. They are nearly always there already. If this fails it is tried again later.
func fetchForLater(ctx context.Context) {
	ctx, stop := context.WithTimeout(ctx, time.Minute)
	defer stop()
	if r, err := runner.New(runner.Options{OwnWork: true}); err == nil {
		defer r.Close()
		r.Fetch(ctx, course.Reference())
	}
}

// track is the commands that the lessons and a project each do in their own way.
type track interface {
	checkArgs(args []string) error // the number of a lesson or a stage
	check(ctx context.Context, args []string) error
	onSave(ctx context.Context, args []string) error
	status(ctx context.Context, args []string) error
	hint(ctx context.Context, args []string) error
	play(ctx context.Context, args []string) error
	history(ctx context.Context, args []string) error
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
	w, findErr := workspace.Find(k.dir)
	c := workspaceCommand{kata: k, Workspace: w}
	isProject := findErr == nil && w.Track() == course.Scratch
	var t track = lessonTrack{c}
	if isProject {
		t = projectTrack{c}
	}
	// A mistake in the command line is told first, even outside a workspace.
	if err := t.checkArgs(args); err != nil {
		return c, t, program.Usage(err)
	}
	if findErr != nil {
		return c, t, findErr
	}
	if k.brief != nil && !isProject {
		err := errors.New("--brief is for a project from scratch, and this workspace is for the lessons")
		return c, t, program.Usage(err)
	}
	return c, t, nil
}

// onTrack returns an action that runs one of the commands of the workspace's track.
func (k *kata) onTrack(do func(track, context.Context, []string) error) action {
	return func(ctx context.Context, args []string) error {
		_, t, err := k.findWorkspace(args)
		if err != nil {
			return err
		}
		err = do(t, ctx, args)
		if ctx.Err() != nil {
			return program.ErrReported
		}
		return err
	}
}

// inLessons returns an action that runs only in a workspace for the lessons.
func (k *kata) inLessons(do func(lessonTrack, context.Context, []string) error) action {
	return func(ctx context.Context, args []string) error {
		if err := (lessonTrack{}).checkArgs(args); err != nil {
			return program.Usage(err)
		}
		c, _, err := k.findWorkspace(nil)
		if err != nil {
			return err
		}
		if c.Track() == course.Scratch {
			return errors.New("that is for the lessons, and all of this project is your own")
		}
		return do(lessonTrack{c}, ctx, args)
	}
}

func (c workspaceCommand) history(ctx context.Context, _ []string) error {
	timeline, err := c.replay(ctx)
	if err != nil {
		return err
	}
	if len(timeline.Steps) == 0 {
		return c.say("%sTo begin one, commit at each red and green, or run: kata watch --commit", timeline.Text())
	}
	return c.say("%sThis is evidence for your teacher, and not a mark.", timeline.Text())
}

func (c workspaceCommand) replay(ctx context.Context) (history.Timeline, error) {
	bar := c.newBar()
	defer bar.clear()
	run, now := c.currentWork()
	return history.Replay(ctx, run, history.RepositoryOf(string(c.Workspace)), now, bar.start)
}

// currentWork returns the workspace as it now is, for its history, and a runner for it.
func (c workspaceCommand) currentWork() (*runner.Runner, history.Workspace) {
	work, _ := c.HandIn().ReadFor(c.Track())
	return c.runner.WithNodeModules(work.NodeModules), history.Workspace{Track: c.Track(), Files: work.Files}
}

// showHints shows one more hint than last time, for a step or a stage. The count is kept under the topic.
func (c workspaceCommand) showHints(title, topic string, hints []string, last string) error {
	if len(hints) == 0 {
		return c.say("This brief has no hints. %s", last)
	}
	shown, err := c.NextHint(topic, len(hints))
	for i, hint := range hints[:shown] {
		c.say("%s, hint %d of %d:\n\n%s\n", title, i+1, len(hints), strings.TrimSpace(hint))
	}
	if shown < len(hints) {
		c.say("Ask again for a bigger hint.")
	} else {
		c.say("That was the last. %s", last)
	}
	return err
}

func watchCommand(k *kata) program.Command {
	var commit bool
	return program.Command{
		Name: "watch", Args: "[N]", About: "check again whenever you save a file",
		Flags:   []program.Flag{program.Switch("commit", "make a git commit at each red, green and refactor", &commit)},
		MaxArgs: 1, Examples: []string{"watch", "watch --commit"},
		Run: func(ctx context.Context, args []string) error { return k.watch(ctx, args, commit) },
	}
}

func (k *kata) watch(ctx context.Context, args []string, commit bool) error {
	c, t, err := k.findWorkspace(args)
	if err != nil {
		return err
	}
	if commit {
		if err := c.prepareToCommit(ctx); err != nil {
			return err
		}
	}
	for ctx.Err() == nil {
		if err := c.checkAndWait(ctx, t, args, commit); err != nil {
			return err
		}
	}
	return nil
}

// checkAndWait is one round of watch. It returns when a file has been saved, or ctx has ended.
func (c workspaceCommand) checkAndWait(ctx context.Context, t track, args []string, commit bool) error {
	unchanged, stop := c.untilSaved(ctx)
	defer stop()
	c.say("Checking.")
	if commit {
		c.commit(unchanged)
	}
	fault := t.onSave(unchanged, args)
	if unchanged.Err() != nil {
		return c.say("")
	}
	c.sayFault(fault)
	if err := c.say("\nWatching for changes. Ctrl-C stops.\n"); err != nil {
		return err
	}
	<-unchanged.Done()
	return nil
}

// untilSaved returns a context that ends with the next change, so that a check of files that
// are out of date is given up.
func (c workspaceCommand) untilSaved(ctx context.Context) (context.Context, context.CancelFunc) {
	unchanged, stop := context.WithCancel(ctx)
	checked := c.Fingerprint()
	go func() {
		defer stop()
		for unchanged.Err() == nil && c.Fingerprint() == checked {
			time.Sleep(200 * time.Millisecond)
		}
	}()
	return unchanged, stop
}

func (k *kata) sayFault(err error) {
	if err == nil || err == program.ErrReported {
		return
	}
	for line := range strings.Lines(err.Error()) {
		k.say("%s", prose.Plain(line))
	}
}

func (c workspaceCommand) prepareToCommit(ctx context.Context) error {
	started, err := history.Prepare(ctx, c.runner, string(c.Workspace))
	if started {
		c.say("Started a git repository here.")
	}
	return err
}

func (c workspaceCommand) commit(ctx context.Context) {
	run, now := c.currentWork()
	message, err := history.Commit(ctx, run, string(c.Workspace), now)
	switch {
	case err != nil && ctx.Err() != nil:
	case err != nil:
		c.say("Nothing was committed: %s\n", prose.Plain(err.Error()))
	case message != "":
		c.say("Committed as %s\n", message)
	}
}
