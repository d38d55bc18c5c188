package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/project"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
	"github.com/battleship/battleship/rules/prose"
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
func (c projectTrack) read() (*runner.Runner, project.Work, error) {
	work, err := c.HandIn().ReadProject()
	if err != nil {
		return nil, project.Work{}, err
	}
	b, err := c.briefIn(c.Workspace)
	if err != nil {
		return nil, project.Work{}, err
	}
	return c.runner.WithNodeModules(work.NodeModules), project.Work{Files: work.Files, Brief: b}, nil
}

// judge prints a row for each check as it is known.
func (c projectTrack) judge(ctx context.Context, args []string) (project.Report, error) {
	run, work, err := c.read()
	if err != nil {
		return project.Report{}, err
	}
	last, _ := parseStage(args)
	bar := c.newBar()
	defer bar.clear()
	show := func(rows string) {
		bar.clear()
		window.Print(c.stdout, rows)
	}
	report, err := project.Judge(ctx, run, work, last, project.Watcher{Rows: show, Faults: bar.start})
	if err = cmp.Or(err, report.Fault); err != nil {
		return report, err
	}
	timeline, err := c.replay(ctx)
	if err != nil {
		return report, err
	}
	show(project.Row("", "test-first", timeline.Summary()))
	return report, nil
}

func (c projectTrack) check(ctx context.Context, args []string) error {
	report, err := c.judge(ctx, args)
	if err != nil {
		return err
	}
	const survivors = 3 // so that a finished project's page fits a small window
	if err := window.Print(c.stdout, report.Details(survivors, 1)); err != nil || report.Status() == judge.Passed {
		return err
	}
	return program.ErrReported
}

// onSave leaves the whole check, which takes some seconds, until the student's own tests pass.
func (c projectTrack) onSave(ctx context.Context, args []string) error {
	run, work, err := c.read()
	if err != nil {
		return err
	}
	report, err := project.Test(ctx, run, work)
	if err = cmp.Or(err, report.Fault); err != nil {
		return err
	}
	if report.Tested.Green() || report.Tested.Detail == "" && report.Tested.Broken {
		if report, err = c.judge(ctx, args); err != nil {
			return err
		}
		return window.Print(c.stdout, report.Gist())
	}
	return c.say("%s\nNext: %s", report.TestsPage(), report.Next())
}

func (c projectTrack) status(ctx context.Context, _ []string) error {
	report, err := c.judge(ctx, nil)
	if err != nil {
		return err
	}
	if !report.Works.IsMarked() {
		return c.say("\nThat has no mark yet, since kata could not follow the game. To see why, run: kata check")
	}
	return c.say("\nThat earns %v of %d. For what to do next, run: kata check", report.Total(), report.OutOf())
}

func (c projectTrack) hint(ctx context.Context, args []string) error {
	stage, _ := parseStage(args)
	run, work, err := c.read()
	if err != nil {
		return err
	}
	if len(args) == 0 {
		report, err := project.Play(ctx, run, work)
		if err = cmp.Or(err, report.Fault); err != nil {
			return err
		}
		switch {
		case report.Works.Passed() == accept.Stages:
			return c.say("All five stages work. To see what your tests miss, run: kata check")
		case report.Works.FirstFault() == nil:
			return errors.New("your game cannot be played just now, so name the stage, as in: kata hint 2")
		}
		stage = report.Works.FirstFault().Stage
	}
	hints := work.Brief.Hints(int(stage), language.Of(work.Files))
	return c.showHints(fmt.Sprint("Stage ", int(stage)), fmt.Sprint(int(stage)),
		hints, "To see what goes wrong, run: kata check")
}

func (c projectTrack) play(ctx context.Context, args []string) error {
	work, err := c.HandIn().ReadProject()
	if err != nil {
		return err
	}
	run := c.runner.WithNodeModules(work.NodeModules)
	return project.Lend(ctx, run, work.Files, func(folder *runner.Folder, game runner.Command) error {
		return c.playAtTerminal(ctx, folder, game, args)
	})
}

func playCommand(k *kata) program.Command {
	return program.Command{
		Name: "play", Args: "[FLAG...]", About: "play your project, or the game with your lessons in it",
		MaxArgs: math.MaxInt, Examples: []string{"play", "play --rules beginner"},
		Run: func(ctx context.Context, args []string) error {
			_, t, err := k.findWorkspace(nil)
			if err != nil {
				return err
			}
			return t.play(ctx, args)
		},
	}
}

func acceptCommand(k *kata) program.Command {
	return program.Command{
		Name: "accept", Args: "COMMAND", About: "judge a game of your own design, in any language",
		MinArgs: 1, MaxArgs: math.MaxInt, Run: k.accept, Flags: []program.Flag{k.briefFlag()},
		Examples: []string{`accept "python3 game.py"`, `accept --brief turing "ruby runner.rb"`},
	}
}

// accept judges a game, whose command is given in quotes or as several words.
func (k *kata) accept(ctx context.Context, command []string) (err error) {
	if len(command) == 1 {
		if command, err = language.Words(command[0]); err != nil {
			return program.Usage(err)
		}
	}
	judged := accept.Program{Opening: k.opening()}
	w, _ := workspace.Find(k.dir)
	if judged.Brief, err = k.briefIn(w); err != nil {
		return err
	}
	if judged.Folder, judged.Command, err = k.runner.AsTyped(k.dir, command); err != nil {
		return err
	}
	verdict, err := judged.Judge(ctx)
	if err != nil {
		return err
	}
	text := ""
	for stage := accept.Menu; stage <= accept.End; stage++ {
		switch {
		case verdict.Passes(stage):
			text += fmt.Sprintf("ok    %v\n", stage)
		case verdict.Fault[stage] != nil:
			text += fmt.Sprintf("FAIL  %v\n", stage)
		default:
			text += fmt.Sprintf("-     %v%s\n", stage, verdict.Outcome[stage].Summary())
		}
	}
	if verdict.Count(accept.End) == accept.Stages {
		return window.Print(k.stdout, text+"\nAll five stages pass.\n")
	}
	if !verdict.IsMarked(accept.End) {
		text += "\n" + verdict.NotFollowedText()
	}
	// The earliest comes last, where a terminal will still show it.
	for _, f := range slices.Backward(verdict.Faults(accept.End)) {
		text += fmt.Sprintf("\n%v, does not work yet.\n%s", f.Stage, f.Text())
	}
	window.Print(k.stdout, text)
	return program.ErrReported
}

func (k *kata) opening() []string {
	files := gosrc.Files{}
	for _, name := range []string{language.OpeningFile, language.OpeningFile + ".txt"} {
		if data, err := os.ReadFile(filepath.Join(k.dir, name)); err == nil {
			files[name] = string(data)
		}
	}
	return language.Opening(files)
}

func briefCommand(k *kata) program.Command {
	return program.Command{
		Name: "brief", Args: "[NAME]", About: "print an assignment, to edit into your own",
		MaxArgs: 1, Choices: program.Strings(brief.Names()), Examples: []string{"brief turing > ours.txt"},
		Run: func(_ context.Context, args []string) error {
			if len(args) == 0 {
				return k.say("The briefs are %s. To print one, run: kata brief default",
					prose.List(brief.Names(), "and"))
			}
			b, err := k.parseBrief(args[0])
			if err != nil {
				return program.Usage(err)
			}
			_, err = io.WriteString(k.stdout, b.Source)
			return err
		},
	}
}

func (k *kata) briefFlag() program.Flag {
	flag := program.Parsed("brief", "NAME|FILE", "the assignment: default, turing or a file", &k.brief, k.parseBrief)
	return program.Offering(flag, brief.Names())
}

// parseBrief takes a name that is built in before a file of that name, which a student could supply.
func (k *kata) parseBrief(text string) (*brief.Brief, error) {
	b, err := brief.Named(text)
	if err == nil {
		return &b, nil
	}
	file, fileErr := os.Open(k.resolve(text))
	if fileErr != nil && strings.ContainsAny(text, `./\`) {
		return nil, fmt.Errorf("there is no file %.200q", text)
	}
	if fileErr != nil {
		return nil, err
	}
	defer file.Close()
	if b, err = brief.Read(file); err != nil {
		return nil, fmt.Errorf("%.200q: %w", text, err)
	}
	return &b, nil
}

// briefIn returns the brief that the flag gave, or else the one that a workspace remembers.
func (k *kata) briefIn(w workspace.Workspace) (brief.Brief, error) {
	switch {
	case k.brief != nil:
		return *k.brief, nil
	case w == "":
		return brief.Default(), nil
	}
	return w.Brief()
}
