package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/project"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// projectTrack is the commands for a project from scratch.
type projectTrack struct{ workspaceCommand }

// parseStage returns the last stage, unless another is named.
func parseStage(args []string) (accept.Stage, error) {
	if len(args) == 0 {
		return accept.End, nil
	}
	n, err := program.Between(1, accept.Stages)(args[0])
	if err != nil {
		return 0, fmt.Errorf("there is no such stage: %w", err)
	}
	return accept.Stage(n), nil
}

func (projectTrack) checkArgs(args []string) error {
	_, err := parseStage(args)
	return err
}

// read returns the project with its brief, and a runner for it.
func (d projectTrack) read() (*runner.Runner, project.Work, error) {
	work, readErr := d.HandIn().ReadProject()
	b, briefErr := d.briefIn(d.Workspace)
	return d.runner.WithNodeModules(work.NodeModules), project.Work{Files: work.Files, Brief: b}, cmp.Or(readErr,
		briefErr)
}

// judge prints a row for each check as it is known.
func (d projectTrack) judge(ctx context.Context, args []string) (project.Report, error) {
	run, work, err := d.read()
	if err != nil {
		return project.Report{}, err
	}
	last, _ := parseStage(args)
	bar := d.newBar()
	defer bar.clear()
	show := func(rows string) {
		bar.clear()
		window.Print(d.stdout, rows)
	}
	report, err := project.Judge(ctx, run, work, last, project.Watcher{Rows: show, Faults: bar.start})
	if err := cmp.Or(err, report.Fault); err != nil {
		return report, err
	}
	timeline, err := d.replay(ctx)
	if err == nil {
		show(project.Row("", "test-first", timeline.Summary()))
	}
	return report, err
}

func (d projectTrack) check(ctx context.Context, args []string) error {
	report, err := d.judge(ctx, args)
	if err != nil {
		return err
	}
	const survivors = 3 // so that a finished project's page fits a small window
	if err := window.Print(d.stdout, report.Details(survivors, 1)); err != nil || report.Status() == project.Passed {
		return err
	}
	return program.ErrReported
}

// onSave leaves the whole check, which takes some seconds, until the student's own tests pass.
func (d projectTrack) onSave(ctx context.Context, args []string) error {
	run, work, err := d.read()
	if err != nil {
		return err
	}
	report, err := project.Test(ctx, run, work)
	if err := cmp.Or(err, report.Fault); err != nil {
		return err
	}
	if report.Tested.Green() || report.Tested.Detail == "" && report.Tested.Broken {
		if report, err = d.judge(ctx, args); err != nil {
			return err
		}
		return window.Print(d.stdout, report.Gist())
	}
	return d.say("%s\nNext: %s", report.TestsPage(), report.Next())
}

func (d projectTrack) status(ctx context.Context, _ []string) error {
	report, err := d.judge(ctx, nil)
	if err != nil {
		return err
	}
	return d.say("\nThat earns %v of %d. For what to do next, run: kata check", report.Total(), report.OutOf())
}

func (d projectTrack) hint(ctx context.Context, args []string) error {
	stage, _ := parseStage(args)
	run, work, err := d.read()
	if err != nil {
		return err
	}
	if len(args) == 0 {
		report, err := project.Play(ctx, run, work)
		if err := cmp.Or(err, report.Fault); err != nil {
			return err
		}
		switch {
		case report.Works.Passed() == accept.Stages:
			return d.say("All five stages work. To see what your tests miss, run: kata check")
		case report.Works.FirstFault() == nil:
			return errors.New("your game cannot be played just now, so name the stage, as in: kata hint 2")
		}
		stage = report.Works.FirstFault().Stage
	}
	return d.showHints("Stage", int(stage), work.Brief.Hints(int(stage)), "To see what goes wrong, run: kata check")
}
