package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// Enough is the share of faults that earns the whole mark. It is less than all, since some
// change nothing that a test could see.
const Enough = 0.8

// Tested is how a project's own tests did.
type Tested struct {
	runner.Results
	Mutants mutant.Report

	otherLanguage bool
	refusal       error          // to try them on faults, though they were run as they are
	toothless     bool           // they assert nothing
	hasDice       bool           // the code has
	rest          runner.Results // without those that are red
	red           []string
}

func trialOf(files gosrc.Files) runner.Trial {
	source := runner.Source{Files: files, Own: files}
	return runner.Trial{Source: source, Judged: files, Time: runner.TestTime, Vet: true, Unaltered: true}
}

// tryFaults tries the tests that pass on faults in the code.
func (p project) tryFaults(ctx context.Context, t *Tested, w Watcher) error {
	if t.otherLanguage {
		return nil
	}
	files, err := p.setAside(ctx, t)
	if err == nil && t.canNotice() {
		t.Mutants, err = mutant.Judge(ctx, p.runner, files, w.Faults)
	}
	if errors.Is(err, runner.ErrRefused) {
		t.refusal = err
		return nil
	}
	return err
}

// Covered is the share of the statements that the tests which pass run.
func (t Tested) Covered() float64 {
	return t.rest.Coverage()
}

func (p project) test(ctx context.Context) (t Tested, err error) {
	if !IsGo(p.files) {
		return Tested{otherLanguage: true}, nil
	}
	if p.files["go.mod"] == "" {
		return Tested{Results: runner.Results{Broken: true}}, nil
	}
	t.toothless = assertNothing(testsIn(p.files), p.files.ModulePath())
	t.hasDice = p.files.Source().Mentioned()["rand"]
	t.Results, err = p.module.Test(ctx, trialOf(p.files))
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
	return t.Green() && len(t.Passed) > 0 && !t.toothless
}

func (t Tested) isEnough() bool {
	return t.otherLanguage || t.Passes() && (t.refusal != nil || t.Mutants.Share() >= Enough)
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
	case t.otherLanguage:
		return "only a Go project's tests can be judged"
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
	case t.count() == 0:
		return "there are no tests yet"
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
	if t.otherLanguage || t.Broken {
		return Row("-", "tests", t.summary())
	}
	return Row(verdict(t.Passes()), "tests", t.summary())
}

func (t Tested) mutantsRow() string {
	m := t.Mutants
	switch {
	case t.otherLanguage:
		return ""
	case t.refusal != nil:
		return Row("-", "tested", "not judged: "+t.refusal.Error())
	case !t.canNotice():
		return Row("-", "tested", "not judged until a test passes")
	}
	summary := fmt.Sprintf("they notice %d of %s: %d%%, and %d%% is enough",
		m.Count(mutant.Noticed), prose.Count(m.Judged(), "small fault"), Percent(m.Share()), Percent(Enough))
	return Row(verdict(m.Share() >= Enough), "tested", summary)
}

func (t Tested) failure() string {
	return indented(runner.Excerpt(t.Detail))
}

func (t Tested) survivors(most int) (text string) {
	for _, m := range t.Mutants.Worst(most) {
		text += "  " + runner.Line(m.Place()+", in "+m.Function)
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
