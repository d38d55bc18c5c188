package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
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

	enough         float64 // of a share, by the brief
	isScript       bool    // it is not in Go
	script         runner.ScriptResults
	toRunAny       string         // what to do, if the test command finds none of the tests
	ignored        []string       // notes of tests that are not run
	refusal        error          // to try them on faults, though they were run as they are
	assertsNothing bool           // the tests can fail only by a crash
	rest           runner.Results // without those that are red
	red            []string
}

func trialOf(files gosrc.Files) runner.Trial {
	source := runner.Source{Files: files, Own: files}
	return runner.Trial{
		Source: source, Judged: files, Time: runner.TestTime, Seed: mutant.Seed, Vet: true, Unaltered: true,
	}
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
	if err != nil || !t.canNotice() {
		return err
	}
	subject.Code = goInUse(subject.Files)
	t.Mutants, err = mutant.Judge(ctx, p.runner, subject, w.Faults)
	return err
}

// goInUse picks the code of the packages that a program or a test imports. Where there is no program, that is
// all of them.
func goInUse(files gosrc.Files) gosrc.Files {
	programs := programsIn(files)
	if len(programs) == 0 {
		return files.Source().Where(gosrc.IsCode)
	}
	used := gosrc.Files{}
	for _, dir := range append(testsIn(files).Dirs(), programs[0]) {
		maps.Copy(used, files.NeededBy(dir))
	}
	return used.Source().Where(gosrc.IsCode)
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
	t.assertsNothing = hasNoAssertions(testsIn(p.Files), p.Files.ModulePath())
	t.Results, err = p.module.Test(ctx, trialOf(p.Files))
	return t, err
}

// canNotice reports whether there are tests that faults can be tried on.
func (t Tested) canNotice() bool {
	return !t.assertsNothing && !t.rest.Broken && !t.rest.Stopped && len(t.rest.Passed) > 0
}

// Passes reports whether there are tests, and none fails.
func (t Tested) Passes() bool {
	return t.Green() && len(t.Passed) > 0 && !t.assertsNothing && len(t.red) == 0
}

func (t Tested) isEnough() bool {
	if t.refusal != nil {
		return t.Green()
	}
	return t.Passes() && t.share() >= t.enough
}

// share returns the part of the faults that the tests noticed. Code so small that no fault can be made in it
// has none to miss.
func (t Tested) share() float64 {
	if t.canNotice() && t.Mutants.Judged() == 0 && len(t.Mutants.Skipped) == 0 &&
		t.Mutants.Count(mutant.Unjudged) == 0 {
		return 1
	}
	return t.Mutants.Share()
}

// count returns how many tests pass, without their subtests.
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
	case t.toRunAny != "":
		return runner.WholeSuite + " runs none of your tests"
	case t.count() == 0:
		return "there are no tests yet"
	case t.assertsNothing && t.isScript:
		return "they assert nothing"
	case t.isScript:
		return runner.WholeSuite + " passes"
	case t.assertsNothing:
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
	return Row(passOrFail(t.Passes()), "tests", t.summary())
}

func (t Tested) mutantsRow() string {
	m := t.Mutants
	switch {
	case t.refusal != nil:
		return Row("-", "tested", "not judged: "+t.refusal.Error())
	case !t.canNotice():
		return Row("-", "tested", "not judged until a test passes")
	case m.Judged() == 0 && t.share() == 1:
		return Row(passOrFail(true), "tested", "there is no small fault to make in this code yet")
	}
	summary := fmt.Sprintf("they notice %d of %s: %d%%, and %d%% is enough",
		m.Count(mutant.Noticed), prose.Count(m.Judged(), "small fault"), Percent(m.Share()), Percent(t.enough))
	return Row(passOrFail(m.Share() >= t.enough), "tested", summary)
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
		if m.Status == mutant.Unreached {
			text += ", where no test goes"
		}
		text += "\n    - " + runner.Line(m.Before) + "\n    + " + runner.Line(cmp.Or(m.After, "(nothing)")) + "\n"
	}
	if text == "" {
		return ""
	}
	return "\nFaults that no test noticed. Some may change nothing that a test could see:\n" + text
}

// missedLines lists where all the unnoticed faults are, if they are more than those that are shown.
func (t Tested) missedLines(shown int) string {
	missed := t.Mutants.Missed()
	if len(missed) == len(t.Mutants.Worst(shown)) {
		return ""
	}
	text := fmt.Sprintf("\nAll %d are on these lines:", len(missed))
	var last mutant.Mutant
	for _, m := range missed {
		if m.File != last.File {
			text += fmt.Sprintf("\n  %s: %d", runner.Line(m.File), m.Line)
		} else if m.Line != last.Line {
			text += fmt.Sprint(", ", m.Line)
		}
		last = m
	}
	return text + "\n"
}

// setAside drops the tests that do not build, and skips those that do not pass, until the rest do.
// One test that is still red would otherwise take its whole package with it.
func (p project) setAside(ctx context.Context, t *Tested) (left mutant.Module, err error) {
	const rounds = 8
	left.Files = p.Files
	t.rest = t.Results
	for round := 0; round < rounds && !t.rest.Green() && !t.rest.Broken; round++ {
		if round > 0 && t.rest.Stopped {
			break // each of those takes the whole limit
		}
		fewer, red := withoutUnbuilt(left.Files, t.rest), innermost(t.rest.Failed)
		if maps.Equal(fewer, left.Files) && len(red) == 0 {
			break
		}
		left.Files, left.Skip = fewer, append(left.Skip, red...)
		trial := trialOf(left.Files)
		trial.Skip = left.Skip
		if t.rest, err = p.module.Test(ctx, trial); err != nil {
			return left, err
		}
	}
	built := testsIn(left.Files).Tests()
	t.red = slices.DeleteFunc(testsIn(p.Files).Tests(), func(name string) bool { return slices.Contains(built, name) })
	for _, test := range left.Skip {
		t.red = append(t.red, test.Name)
	}
	return left, nil
}

// innermost leaves out each test that may have failed only because a subtest of it did.
func innermost(failed []runner.Test) []runner.Test {
	return slices.DeleteFunc(slices.Clone(failed), func(test runner.Test) bool {
		return test.Name == runner.SetUp || slices.ContainsFunc(failed, func(other runner.Test) bool {
			return other.Dir == test.Dir && strings.HasPrefix(other.Name, test.Name+"/")
		})
	})
}

func testsIn(files gosrc.Files) gosrc.Files {
	return files.Source().Where(gosrc.IsTest)
}

func withoutUnbuilt(files gosrc.Files, r runner.Results) gosrc.Files {
	if len(r.Unbuilt) == 0 {
		return files
	}
	tests := testsIn(files)
	whole := tests.Where(func(name string) bool { return gosrc.Parses(tests[name]) })
	return files.Without(tests).With(whole.WithoutBlamed(r.Detail))
}

// ignoredTests names the files that hold tests which go test would not run.
func ignoredTests(files gosrc.Files) (notes []string) {
	for _, name := range files.Without(testsIn(files)).Names() {
		file := gosrc.Files{name: files[name]}
		isGo := strings.Contains(strings.ToLower(path.Base(name)), ".go")
		isOwn := !strings.Contains(name, "testdata/") && !strings.HasPrefix(name, "vendor/")
		if isGo && isOwn && len(file.Tests()) > 0 {
			notes = append(notes, runner.Line(name)+" is not run. A test file's name must end in _test.go, "+
				"in small letters, and neither it nor its folder may begin with _.")
		}
	}
	return notes[:min(maxNotesOfAKind, len(notes))]
}

// hasNoAssertions reports whether some tests have no way to fail but by a crash. Those that use a
// library for their assertions get the benefit of the doubt.
func hasNoAssertions(tests gosrc.Files, module string) bool {
	mentioned := tests.Mentioned()
	for _, way := range []string{"Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow", "panic", "Exit"} {
		if mentioned[way] {
			return false
		}
	}
	for _, imported := range tests.Imports() {
		isOwn := strings.HasPrefix(imported, module)
		if !isOwn && strings.Contains(imported, ".") || isOwn && strings.Contains(path.Base(imported), "test") {
			return false
		}
	}
	return len(tests.Examples()) == 0
}
