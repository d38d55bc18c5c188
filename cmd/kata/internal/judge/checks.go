package judge

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// redAndValid judges the first two checks, and returns the run on correct code.
func (t *trial) redAndValid() (correct outcome, err error) {
	if correct, err = t.run(t.ctx, t.runOf(t.onReference, t.portable)); err != nil {
		return correct, err
	}
	if correct.Note() != "" {
		t.report.Notes = append(t.report.Notes, correct.Note())
	}
	empty, err := t.run(t.ctx, t.variantRun(course.Empty, correct))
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
	return correct, err
}

// variantRun is a run on wrong code, which may well make a test loop for ever. When
// every test passes on correct code, one failure is enough, and so is a far longer time.
func (t *trial) variantRun(variant course.Variant, correct outcome) run {
	r := t.runOf(t.onReference, t.portable)
	r.variant = variant
	if correct.passed() {
		r.failFast = true
		r.limit = 2*time.Second + 20*correct.CPU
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
	return failure(correct, "on correct code, ", advice)
}

// thorough names only the first bug that is missed, so that there is no list to copy.
func (t *trial) thorough(correct outcome) error {
	bugs := t.lesson.Bugs()
	outcomes := make([]outcome, len(bugs))
	var group errgroup.Group
	for i, bug := range bugs {
		group.Go(func() (err error) {
			outcomes[i], err = t.run(t.ctx, t.variantRun(bug.Variant, correct))
			return err
		})
	}
	err := group.Wait()
	var missed []string
	for i, bug := range bugs {
		if outcomes[i].passed() {
			missed = append(missed, bug.Behaviour)
		}
	}
	result := Result{
		Passed:  len(missed) == 0,
		Summary: fmt.Sprintf("your tests catch %d of the %d planted bugs", len(bugs)-len(missed), len(bugs)),
	}
	if !result.Passed {
		result.Details = []string{"missed: " + missed[0]}
		result.Advice = "Add a test that would notice if " + missed[0] + "."
	}
	t.report.Results[Thorough] = result
	t.report.Missed = missed
	return err
}

func (t *trial) green() error {
	files := strings.Join(t.lesson.Owned(), " and ")
	own, err := t.run(t.ctx, t.runOf(t.onStudent, t.tests))
	if err != nil {
		return err
	}
	if !own.passed() {
		t.report.Results[Green] = t.ownFailure(own, "Change "+files+" until your own tests pass.")
		return nil
	}
	ours, err := t.againstReference(t.ctx, t.lesson, t.runOf(t.onStudent, suite{}))
	result := Result{Passed: true, Summary: "your code passes your tests and the reference's"}
	if !ours.passed() {
		where := "your tests pass, but in the reference's, "
		if ours.differs {
			where = "your tests pass, but "
		}
		result = failure(ours, where, "Your code lacks something that the lesson asks for. "+
			"Write a test for it, see it fail, and then mend "+files+".")
	}
	t.report.Results[Green] = result
	return err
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
		advice = "Mend the errors above."
	case o.Breach() != "" && o.Stopped != "":
		advice = "Look for a loop that never ends."
	case o.Breach() != "":
		advice = "Keep a test off the network, and its files in the folder that t.TempDir() gives."
	case o.Ending == runner.Exited:
		advice = "Remove the call to os.Exit or log.Fatal."
	}
	return Result{Summary: where + o.verdict(), Details: runner.Excerpt(o.Detail), Advice: advice}
}
