package judge

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// trial is one lesson of one student being judged. It builds two programs: the
// student's tests on correct code with bugs to switch on, and the student's tests and
// the reference's on the student's code.
type trial struct {
	*Judge
	ctx      context.Context
	lesson   course.Lesson
	work     gosrc.Files
	programs *runner.Folder

	tests    suite // all of the student's
	portable suite // those that do not depend on the student's own code

	onReference, onStudent program
	report                 Report
}

func (j *Judge) newTrial(ctx context.Context, l course.Lesson, work gosrc.Files) *trial {
	tests := suiteOf(l, work)
	return &trial{Judge: j, ctx: ctx, lesson: l, work: work, tests: tests, portable: tests}
}

// Lesson judges one lesson of a workspace's files.
func (j *Judge) Lesson(ctx context.Context, l course.Lesson, files gosrc.Files) (Report, error) {
	work := course.Own(files)
	t := j.newTrial(ctx, l, work)
	t.report = Report{HasTests: len(TestFiles(l, work)) > 0, Notes: ignoredTests(l, work)}
	t.report.Results = [4]Result{waiting(), waiting(), waiting(), waiting()}
	if err := t.judge(); err != nil {
		return Report{}, err
	}
	for check := range Green + 1 {
		t.report.Results[check].Check = check
	}
	switch {
	case l.HandedOut(files):
		t.report.Status = HandedOut
	case t.report.Passed():
		t.report.Status = Passed
	case t.report.HasTests || len(t.report.Notes) > 0 || isWritten(l, work):
		t.report.Status = Failed
	default:
		t.report.Status = NotAttempted
	}
	return t.report, nil
}

func (t *trial) judge() (err error) {
	if refusal, refused := t.refuse(); refused {
		t.report.Results[Red] = refusal
		return nil
	}
	if t.programs, err = t.runner.NewFolder(nil); err != nil {
		return err
	}
	defer t.programs.Close()
	if err := t.buildBoth(); err != nil {
		return err
	}
	if t.onReference.Complaints != "" || len(t.portable.names) == 0 {
		t.report.Results[Red] = t.unusableTests()
		return nil
	}
	correct, err := t.redAndValid()
	if err != nil {
		return err
	}
	var group errgroup.Group
	if t.report.Results[Valid].Passed {
		group.Go(func() error { return t.thorough(correct) })
	}
	if t.report.Results[Red].Passed {
		group.Go(t.green)
	}
	return group.Wait()
}

// refuse finds what can be said without building anything.
func (t *trial) refuse() (result Result, refused bool) {
	for _, text := range t.tests.files {
		if !gosrc.Parses(text) {
			return Result{}, false // the compiler will say why
		}
	}
	if len(t.tests.names) == 0 && len(t.report.Notes) > 0 {
		return Result{Summary: "there are no tests that go test would run", Advice: t.report.Notes[0]}, true
	}
	if len(t.tests.names) == 0 {
		advice := fmt.Sprintf("Read %s, and write a first test in %s.", t.lesson.TextPath(), t.lesson.Tests()[0])
		return Result{Summary: "there are no tests yet", Advice: advice}, true
	}
	if imported := foreignImport(t.tests.files); imported != "" {
		return Result{Summary: "your tests do not compile", Details: []string{"they import " + imported},
			Advice: "The lessons use only the standard library. Drop that import, and use if and t.Errorf."}, true
	}
	return Result{}, false
}

func (t *trial) buildBoth() error {
	var group errgroup.Group
	group.Go(t.buildOnReference)
	group.Go(func() (err error) {
		t.onStudent, err = t.buildCode(t.ctx, t.programs, t.studentRecipe(), t.work, t.tests.files)
		return err
	})
	if err := group.Wait(); err != nil {
		return err
	}
	if t.onReference.Complaints != "" && t.testsUseOwnCode() {
		if err := t.setAside(); err != nil {
			return err
		}
	}
	if t.onReference.Complaints == "" && t.onStudent.Complaints != "" {
		// Only the build on the student's code is vetted, and that did not pass.
		return t.vetTests()
	}
	return nil
}

// testsUseOwnCode reports whether that, and not a mistake, may be why the tests do not
// compile with the reference.
func (t *trial) testsUseOwnCode() bool {
	if t.onStudent.Complaints == "" || t.onStudent.unvetted {
		return true
	}
	blamesTests := slices.ContainsFunc(runner.Blamed(t.onStudent.Complaints), gosrc.IsTest)
	own := t.lesson.Helpers(t.work).With(extras(t.work, t.lesson.Dir))
	return !blamesTests && len(own.UsedBy(t.tests.files)) > 0
}

// studentRecipe still lacks the student's code and tests.
func (t *trial) studentRecipe() recipe {
	checks, _ := t.lesson.Checks()
	return testsOf(t.lesson, checks, dataOf(t.lesson, t.work))
}

func (t *trial) referenceRecipe() (recipe, error) {
	bugged, err := t.Bugged(t.lesson)
	tests := withoutClashes([]course.Lesson{t.lesson}, t.portable.files)
	return testsOf(t.lesson, bugged, tests.With(ownPackages(t.work)).With(dataOf(t.lesson, t.work))), err
}

func (t *trial) buildOnReference() error {
	r, err := t.referenceRecipe()
	if err == nil {
		t.onReference, err = t.build(t.ctx, t.programs, r.withoutVet())
	}
	return err
}

func (t *trial) vetTests() error {
	r, err := t.referenceRecipe()
	if err == nil {
		t.onReference, err = t.build(t.ctx, t.programs, r)
	}
	return err
}

// unusableTests explains why no test can be run on correct code.
func (t *trial) unusableTests() Result {
	details := runner.Excerpt(t.onReference.Complaints)
	switch {
	case t.onReference.Complaints == "":
		return Result{Summary: "every test was set aside",
			Advice: "Write a test that uses only what the starter declares."}
	case t.onReference.unvetted:
		return Result{Summary: "go vet finds a mistake in your tests, so go test does not run them",
			Details: details, Advice: "Mend the errors above."}
	}
	return Result{Summary: "your tests do not compile", Details: details, Advice: fmt.Sprintf(
		"Mend the errors above. Tests go in package %s_test, and may use only what the starter exports.",
		path.Base(t.lesson.Dir))}
}

// runOf returns a run of some tests, among the student's data.
func (t *trial) runOf(p program, tests suite) run {
	data := gosrc.Files{}
	for name, text := range dataOf(t.lesson, t.work) {
		data[strings.TrimPrefix(name, t.lesson.Dir+"/")] = text
	}
	return run{program: p, tests: tests.names, data: data}
}
