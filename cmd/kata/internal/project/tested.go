package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// Tested is how a project's own tests did.
type Tested struct {
	runner.Results
	Mutants mutant.Report

	enough    float64        // of a share, by the brief
	isScript  bool           // it is not in Go, so single tests are not told apart
	ignored   []string       // notes of tests that are not run
	refusal   error          // to try them on faults, though they were run as they are
	toothless bool           // they assert nothing
	hasDice   bool           // the code has
	rest      runner.Results // without those that are red
	red       []string
}

func trialOf(files gosrc.Files) runner.Trial {
	source := runner.Source{Files: files, Own: files}
	return runner.Trial{Source: source, Judged: files, Time: runner.TestTime, Vet: true, Unaltered: true}
}

// tryFaults tries the tests that pass on faults in the code.
func (p project) tryFaults(ctx context.Context, t *Tested, w Watcher) error {
	tryFaults := p.tryFaultsInGo
	if t.isScript {
		tryFaults = p.tryFaultsByScript
	}
	err := tryFaults(ctx, t, w)
	if errors.Is(err, runner.ErrRefused) {
		t.refusal = err
		return nil
	}
	return err
}

func (p project) tryFaultsInGo(ctx context.Context, t *Tested, w Watcher) error {
	subject, err := p.setAside(ctx, t)
	if programs := programsIn(p.Files); len(programs) > 0 {
		subject.Game, subject.Plays = programs[0], p.plays
	}
	if err == nil && t.canNotice() {
		t.Mutants, err = mutant.Judge(ctx, p.runner, subject, w.Faults)
	}
	return err
}

// Covered is the share of the statements that the tests which pass run. It is known only for Go.
func (t Tested) Covered() (share float64, known bool) {
	return t.rest.Coverage(), !t.isScript
}

func (p project) test(ctx context.Context) (t Tested, err error) {
	defer func() { t.enough = p.Brief.Enough }()
	if !language.IsGo(p.Files) {
		return p.testByScript(ctx)
	}
	t.ignored = ignoredTests(p.Files)
	t.toothless = assertNothing(testsIn(p.Files), p.Files.ModulePath())
	t.hasDice = p.Files.Source().Mentioned()["rand"]
	t.Results, err = p.module.Test(ctx, trialOf(p.Files))
	if err == nil && (t.Broken || len(t.Unbuilt) > 0) {
		err = p.runner.TryGo(ctx)
	}
	return t, err
}

// canNotice reports whether there are tests that faults can be tried on.
func (t Tested) canNotice() bool {
	return !t.toothless && !t.rest.Broken && !t.rest.Stopped && len(t.rest.Passed) > 0
}

// Passes reports whether there are tests, and none fails.
func (t Tested) Passes() bool {
	return t.Green() && len(t.Passed) > 0 && !t.toothless && len(t.red) == 0
}

func (t Tested) isEnough() bool {
	if t.refusal != nil {
		return t.Green()
	}
	return t.Passes() && t.share() >= t.enough
}

// share is of the faults noticed. Code so small that no fault can be made in it has none to miss.
func (t Tested) share() float64 {
	if t.canNotice() && t.Mutants.Judged() == 0 && len(t.Mutants.Skipped) == 0 &&
		t.Mutants.Count(mutant.Unjudged) == 0 {
		return 1
	}
	return t.Mutants.Share()
}

// count is of the tests that pass, without their subtests.
func (t Tested) count() (tests int) {
	for _, test := range t.Passed {
		if !strings.Contains(test.Name, "/") {
			tests++
		}
	}
	return tests
}

// Percent rounds a share down, so that it never seems to be enough when it is not.
func Percent(share float64) int {
	return int(100*share + 1e-9)
}

func (t Tested) summary() string {
	switch {
	case t.isScript && t.refusal != nil && len(t.Passed)+len(t.Failed) == 0:
		return "not run"
	case t.Broken:
		return "not run until the code builds"
	case len(t.Unbuilt) > 0:
		return "the tests in " + runner.Line(folderName(t.Unbuilt[0])) + " do not build"
	case t.Breach != "":
		return t.Breach + " (" + runner.Line(t.Failed[0].Name) + ")"
	case t.Stopped && len(t.Failed) > 0:
		return runner.Line(t.Failed[0].Name) + " never finishes"
	case len(t.Failed) > 0:
		return runner.Line(t.Failed[0].Name) + " fails"
	case len(t.red) > 0:
		return runner.Line(t.red[0]) + " passes only some of the time"
	case t.count() == 0:
		return "there are no tests yet"
	case t.toothless && t.isScript:
		return "they assert nothing"
	case t.isScript:
		return runner.WholeSuite + " passes"
	case t.toothless:
		return "they assert nothing: none calls t.Error or t.Fatal"
	case t.count() == 1:
		return fmt.Sprintf("1 test passes, and runs %d%% of the statements", Percent(t.Coverage()))
	}
	return fmt.Sprintf("%d tests pass, and run %d%% of the statements", t.count(), Percent(t.Coverage()))
}

func folderName(dir string) string {
	if dir == "." {
		return "the top folder"
	}
	return dir
}

func (t Tested) testsRow() string {
	if t.Broken || t.summary() == "not run" {
		return Row("-", "tests", t.summary())
	}
	return Row(verdict(t.Passes()), "tests", t.summary())
}

func (t Tested) mutantsRow() string {
	m := t.Mutants
	switch {
	case t.refusal != nil:
		return Row("-", "tested", "not judged: "+t.refusal.Error())
	case !t.canNotice():
		return Row("-", "tested", "not judged until a test passes")
	case m.Judged() == 0 && t.share() == 1:
		return Row(verdict(true), "tested", "there is no small fault to make in this code yet")
	}
	summary := fmt.Sprintf("they notice %d of %s: %d%%, and %d%% is enough",
		m.Count(mutant.Noticed), prose.Count(m.Judged(), "small fault"), Percent(m.Share()), Percent(t.enough))
	return Row(verdict(m.Share() >= t.enough), "tested", summary)
}

func (t Tested) failure() string {
	return indented(runner.Excerpt(t.Detail))
}

func (t Tested) survivors(most int) (text string) {
	for _, m := range t.Mutants.Worst(most) {
		text += "  " + runner.Line(m.Place())
		if m.Function != "" {
			text += ", in " + runner.Line(m.Function)
		}
		if m.Verdict == mutant.Unreached {
			text += ", where no test goes"
		}
		text += "\n    - " + runner.Line(m.Before) + "\n    + " + runner.Line(cmp.Or(m.After, "(nothing)")) + "\n"
	}
	if text == "" {
		return ""
	}
	return "\nFaults that no test noticed. Some may change nothing that a test could see:\n" + text
}
