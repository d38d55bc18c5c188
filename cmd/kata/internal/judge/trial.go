package judge

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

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
func (j *Judge) Lesson(ctx context.Context, l course.Lesson, files gosrc.Files) (report Report, err error) {
	err = j.runner.WithRoom(func(r *runner.Runner) (err error) {
		one := *j
		one.runner = r
		report, err = one.reportOn(ctx, l, files)
		return err
	})
	return report, err
}

func (j *Judge) reportOn(ctx context.Context, l course.Lesson, files gosrc.Files) (Report, error) {
	work := course.Own(files)
	t := j.newTrial(ctx, l, work)
	t.report = Report{Lesson: l, HasTests: len(TestFiles(l, work)) > 0, Notes: ignoredTests(l, work)}
	t.report.Results = [4]Result{waiting(), waiting(), waiting(), waiting()}
	if err := t.judge(); err != nil {
		return Report{}, err
	}
	for check := range Green + 1 {
		result := &t.report.Results[check]
		result.Check = check
		result.Advice = cmp.Or(helperInGivenFile(files, result.Details), result.Advice)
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
	} else if _, err := t.selfCheckOnce(t.ctx, t.lesson); err != nil {
		return err // no tests pass here, not even kata's own
	}
	if t.report.Results[Red].Passed {
		group.Go(t.green)
	}
	return group.Wait()
}

// refuse finds what can be said without building anything.
func (t *trial) refuse() (result Result, refused bool) {
	if t.tests.files.Any(func(text string) bool { return !gosrc.Parses(text) }) {
		return Result{}, false // the compiler will say why
	}
	if len(t.tests.names) == 0 && len(t.report.Notes) > 0 {
		return Result{Summary: "there are no tests that go test would run", Advice: t.report.Notes[0]}, true
	}
	if len(t.tests.names) == 0 {
		advice := fmt.Sprintf("Read %s, and write a first test in %s.", t.lesson.TextPath(), t.lesson.Tests()[0])
		return Result{Summary: "there are no tests yet", Advice: advice, toDo: true}, true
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
		t.onStudent, err = t.buildCode(t.ctx, t.programs, t.studentPlan(), t.work, t.tests.files)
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

// testsUseOwnCode reports whether the tests may fail to compile with the reference because they use the
// student's own code, and not because of a mistake.
func (t *trial) testsUseOwnCode() bool {
	if t.onStudent.Complaints == "" || t.onStudent.unvetted {
		return true
	}
	blamesTests := slices.ContainsFunc(runner.Blamed(t.onStudent.Complaints), gosrc.IsTest)
	own := t.lesson.Helpers(t.work).With(extras(t.work, t.lesson.Dir))
	return !blamesTests && len(own.UsedBy(t.tests.files)) > 0
}

// studentPlan returns the plan for the program that runs the student's code. It still lacks that code, and
// the tests.
func (t *trial) studentPlan() buildPlan {
	checks, _ := t.lesson.Checks()
	return testsOf(t.lesson, checks, dataOf(t.lesson, t.work))
}

func (t *trial) referencePlan() (buildPlan, error) {
	bugged, err := t.Bugged(t.lesson)
	tests := withoutClashes([]course.Lesson{t.lesson}, t.portable.files)
	return testsOf(t.lesson, bugged, tests.With(ownPackages(t.work)).With(dataOf(t.lesson, t.work))), err
}

func (t *trial) buildOnReference() error {
	plan, err := t.referencePlan()
	if err != nil {
		return err
	}
	t.onReference, err = t.build(t.ctx, t.programs, plan.withoutVet())
	return err
}

func (t *trial) vetTests() error {
	plan, err := t.referencePlan()
	if err != nil {
		return err
	}
	t.onReference, err = t.build(t.ctx, t.programs, plan)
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
	return Result{Summary: "your tests do not compile", Details: details, Advice: compilerAdvice(details)}
}

var privateName = regexp.MustCompile(`unexported|not exported|undefined: \w+\.[a-z]`)

// compilerAdvice explains those of the compiler's complaints that do not say what to do.
func compilerAdvice(complaints []string) string {
	const mend = "Mend the errors above."
	text := strings.Join(complaints, "\n")
	switch {
	case strings.Contains(text, "is not in std"), strings.Contains(text, "provides package"):
		return mend + ` An import is wrong. This folder's packages have paths like "` + course.Module + `/board".`
	case strings.Contains(text, "expected 1 expression"), strings.Contains(text, "around composite literal"):
		return mend + " In an if or a for, a value such as space.Coord{Row: 1} needs round brackets around it."
	case privateName.MatchString(text):
		return mend + " From outside a package, you can use only names that begin with a capital."
	case strings.Contains(text, "found packages"), strings.Contains(text, "import cycle not allowed in test"):
		return mend + " A test file's package is its folder's name and then _test, as in: package board_test"
	case strings.Contains(text, "import cycle"):
		return mend + " A package cannot import itself. Remove that import, and write the package's own names alone."
	}
	return mend
}

// runOf returns a run of some tests, among the student's data.
func (t *trial) runOf(p program, tests suite) run {
	data := gosrc.Files{}
	for name, text := range dataOf(t.lesson, t.work) {
		data[strings.TrimPrefix(name, t.lesson.Dir+"/")] = text
	}
	return run{lesson: t.lesson, program: p, tests: tests.names, data: data}
}

// setAside is for tests that compile with the student's code but not with the
// reference. It drops what the compiler complains of, until the rest compiles.
func (t *trial) setAside() error {
	all := t.portable.names
	for t.onReference.Complaints != "" {
		fewer := t.portable.files.WithoutBlamed(t.onReference.Complaints)
		if maps.Equal(fewer, t.portable.files) {
			return nil
		}
		t.portable = suite{names: fewer.Tests(), files: fewer}
		if err := t.buildOnReference(); err != nil {
			return err
		}
	}
	for _, name := range all {
		if !slices.Contains(t.portable.names, name) {
			t.report.Notes = append(t.report.Notes, fmt.Sprintf(
				"%.80s is set aside: it uses a helper that only your code has, so it counts for green alone.",
				name))
		}
	}
	return nil
}

// redAndValid judges the first two checks, and returns the run on correct code.
func (t *trial) redAndValid() (correct outcome, err error) {
	if correct, err = t.run(t.ctx, t.runOf(t.onReference, t.portable)); err != nil {
		return correct, err
	}
	if correct.Note() != "" {
		t.report.Notes = append(t.report.Notes, correct.Note())
	}
	empty, err := t.run(t.ctx, t.variantRun(course.Empty, correct))
	if err != nil {
		return correct, err
	}
	valid := t.valid(correct)
	// A test that fails whatever the code does has shown nothing.
	tells := slices.ContainsFunc(empty.Misses, func(name string) bool { return slices.Contains(correct.Passes, name) })
	// A test may be stopped before it starts, by set-up that the starter breaks.
	tells = tells || valid.Passed && !empty.passed() && len(correct.Passes) > 0
	var red Result
	switch {
	case tells && asserts(t.portable.files.With(ownPackages(t.work))):
		red = Result{Passed: true, Summary: "your tests fail on the empty starter, as they should"}
	case !valid.Passed:
		red = Result{Summary: "no test both fails on the empty starter and passes on correct code"}
	default:
		red = Result{Summary: "your tests find nothing wrong with the empty starter",
			Advice: "Compare a result with what the lesson says, and call t.Errorf when they differ. " +
				"A test that is skipped, or cannot fail, earns nothing."}
		valid = waiting()
	}
	t.report.Results[Red] = red
	t.report.Results[Valid] = valid
	return correct, nil
}

// variantRun is a run on wrong code, which may well make a test loop for ever. When
// every test passes on correct code, one failure is enough, and so is a far longer time.
func (t *trial) variantRun(variant course.Variant, correct outcome) run {
	r := t.runOf(t.onReference, t.portable)
	r.variant = variant
	if correct.passed() {
		r.failFast = true
		r.limit = min(2*time.Second+20*correct.CPU, t.Limit)
	}
	return r
}

func (t *trial) valid(correct outcome) Result {
	if correct.passed() {
		return Result{Passed: true, Summary: "your tests pass on correct code"}
	}
	advice := "That test expects something that the lesson does not say. Compare the two, and mend the test."
	if correct.Ending == runner.Failed && comparesWording(t.portable.files, runner.TopTest(correct.Misses[0])) {
		advice = "That test seems to compare an error's wording, which the lesson leaves to you. " +
			"Check which error it is with errors.Is."
	}
	if correct.Ending == runner.Panicked {
		advice = "That test crashes even correct code. Has it left something nil, or used a square off the board?"
	}
	return failure(correct, "on correct code, ", advice)
}

// thorough judges whether the tests catch every bug. It names only the first that is missed, so that there is
// no list to copy.
func (t *trial) thorough(correct outcome) error {
	bugs := t.lesson.Bugs()
	isMissed := make([]bool, len(bugs))
	var hasMissed atomic.Bool
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, bug := range bugs {
		if t.Stepwise && hasMissed.Load() {
			break // the bugs are in the order of the steps, and only the first that is missed is named
		}
		group.Go(func() error {
			o, err := t.run(t.ctx, t.variantRun(bug.Variant, correct))
			if isMissed[i] = o.passed(); isMissed[i] {
				hasMissed.Store(true)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	var missed []string
	for i, bug := range bugs {
		if isMissed[i] {
			missed = append(missed, bug.Behaviour)
		}
	}
	result := Result{
		Passed:  len(missed) == 0,
		Summary: fmt.Sprintf("your tests catch %d of the %d planted bugs", len(bugs)-len(missed), len(bugs)),
	}
	if !result.Passed {
		first := bugs[slices.Index(isMissed, true)]
		result.toDo = true
		result.step = first.Step
		result.Details = []string{"missed: " + first.Behaviour}
		result.Advice = fmt.Sprintf("Read step %d of %s, and add a test that would catch this bug: %s.",
			first.Step, t.lesson.TextPath(), first.Behaviour)
	}
	t.report.Results[Thorough] = result
	t.report.Missed = missed
	return nil
}

func (t *trial) green() error {
	files := strings.Join(t.lesson.Owned(), " or ")
	own, err := t.run(t.ctx, t.runOf(t.onStudent, t.tests))
	if err != nil {
		return err
	}
	if !own.passed() {
		result := t.ownFailure(own, "Change "+files+" until your own tests pass.")
		if t.Stepwise && (own.Ending == runner.Failed || own.Ending == runner.Panicked) {
			var probed outcome
			probed, err = t.probe(t.ctx, t.runOf(t.onStudent, suite{}))
			result.step = probed.step
		}
		t.report.Results[Green] = result
		return err
	}
	ours, err := t.againstReference(t.ctx, t.runOf(t.onStudent, suite{}))
	if err != nil {
		return err
	}
	result := Result{Passed: true, Summary: "your code passes your tests and the reference's"}
	if ours.differs {
		result = Result{Summary: "your tests pass, but " + ours.problem(), Advice: fmt.Sprintf(
			"Read step %d of %s again. Write a test for the case above, see it fail, and then mend %s.",
			ours.step, t.lesson.TextPath(), files)}
		for line := range strings.Lines(ours.Detail) { // all of them, since the answer is in the last
			result.Details = append(result.Details, runner.Line(line))
		}
	} else if !ours.passed() {
		result = failure(ours, "your tests pass, but with kata's own, ", "Your code lacks something that the "+
			"lesson asks for. Write a test for it, see it fail, and then mend "+files+".")
	}
	result.step = ours.step
	t.report.Results[Green] = result
	return nil
}

// ownFailure explains why the student's tests do not pass on the student's code.
func (t *trial) ownFailure(o outcome, advice string) Result {
	result := failure(o, "with your code, ", advice)
	result.urgent = true
	if t.onStudent.unvetted {
		result.Summary = "go vet finds a mistake in your code, so go test does not run"
	}
	if imported := foreignImport(t.work.Only(t.lesson.Owned())); imported != "" {
		result.Details = []string{"it imports " + imported}
		result.Advice = "The lessons use only the standard library. Drop that import."
	}
	return result
}

func failure(o outcome, where, advice string) Result {
	switch {
	case o.Ending == runner.Unbuilt:
		advice = compilerAdvice(runner.Excerpt(o.Detail))
	case o.Stopped == runner.TimeLimit && o.Ending == runner.PastLimit:
		advice = "Look for a loop that never ends, or for slow work in a loop that could be done once before it."
	case o.Breach() != "" && o.Stopped != "":
		advice = "Look for a loop that never ends."
	case o.Breach() != "":
		advice = "Keep a test off the network, and its files in the folder that t.TempDir() gives."
	case o.Ending == runner.Exited:
		advice = "Remove the call to os.Exit or log.Fatal."
	}
	return Result{Summary: where + o.problem(), Details: runner.Excerpt(o.Detail), Advice: advice}
}
