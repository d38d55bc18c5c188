// Package judge runs the four checks of a lesson on a student's files. It only
// ever reads them, and trusts nothing in the workspace but the lesson's code
// and tests.
package judge

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/battleship/battleship/cmd/kata/internal/course"
)

// Check is one of the four things asked of each lesson.
type Check int

// The checks, in order.
const (
	Red      Check = iota // the tests fail on the starter
	Valid                 // they pass on the reference
	Thorough              // they catch every planted bug
	Green                 // the code passes them, and the reference's tests
)

// String returns the check's name.
func (c Check) String() string {
	return [...]string{"red", "valid", "thorough", "green"}[c]
}

// Result is how one check went. Its text is safe to show.
type Result struct {
	Check   Check
	Passed  bool
	Waiting bool // it was not judged, because an earlier check failed
	Summary string
	Details []string
	Advice  string

	urgent bool // make the failing test pass before writing more
}

// Report is the four results of a lesson.
type Report [4]Result

// Passed reports whether all four checks passed.
func (r Report) Passed() bool {
	return !slices.ContainsFunc(r[:], func(result Result) bool { return !result.Passed })
}

// Next returns the result that the student should see to first.
func (r Report) Next() (next Result) {
	for _, result := range r {
		if result.Advice != "" && (next.Advice == "" || result.urgent && next.Check == Thorough) {
			next = result
		}
	}
	return next
}

// trial is one lesson of one student being judged.
type trial struct {
	*Judge
	ctx    context.Context
	lesson course.Lesson
	tests  suite
	dir    string  // for the programs that it builds
	bugged builder // the tests, on correct code with bugs to switch on
	runs   sync.WaitGroup
	err    error
}

// Lesson judges one lesson of a student's files, and calls tell with each result
// as soon as it is known.
func (j *Judge) Lesson(ctx context.Context, l course.Lesson, work course.Files, tell func(Result)) (report Report, err error) {
	t := &trial{Judge: j, ctx: ctx, lesson: l, tests: suiteOf(TestFiles(l, work), work.In(l.Dir).Where(course.IsTest))}
	bugged, err := l.Bugged()
	if err != nil {
		return Report{}, err
	}
	if t.dir, err = os.MkdirTemp(j.scratch, "trial"); err != nil {
		return Report{}, err
	}
	defer os.RemoveAll(t.dir)
	defer t.runs.Wait()
	t.bugged = t.builder(bugged, t.tests)
	note := func(check Check, result Result) {
		if result.Check = check; t.err == nil {
			report[check] = result
			tell(result)
		}
	}
	red, valid := t.redAndValid()
	note(Red, red)
	note(Valid, valid)
	thorough, green := waiting, waiting
	if valid.Passed {
		thorough = t.startThorough()
	}
	if red.Passed {
		green = t.startGreen(codeFiles(l, work))
	}
	note(Thorough, thorough())
	note(Green, green())
	return report, t.err
}

func waiting() Result {
	return Result{Waiting: true, Summary: "not judged until the checks above pass"}
}

// builder builds a program the first time that it is called.
type builder func() (program, error)

func (t *trial) builder(code course.Files, s suite) builder {
	return sync.OnceValues(func() (program, error) { return t.compile(t.ctx, t.dir, t.lesson, code, s) })
}

// start begins a run, and returns a function that waits for it.
func (t *trial) start(build builder, bug int) func() outcome {
	var result outcome
	var err error
	done := make(chan struct{})
	t.runs.Go(func() {
		defer close(done)
		var p program
		if p, err = build(); err == nil {
			result, err = t.run(t.ctx, p, bug)
		}
	})
	return func() outcome {
		<-done
		t.err = cmp.Or(t.err, err)
		return result
	}
}

func (t *trial) redAndValid() (red, valid Result) {
	if len(t.tests.names) == 0 {
		return Result{Summary: "there are no tests yet", Advice: fmt.Sprintf("Read %s, and write a first test in %s.", t.lesson.TextPath(), t.lesson.Tests()[0])}, waiting()
	}
	first, second := t.start(t.builder(t.lesson.Starter(), t.tests), 0), t.start(t.bugged, 0)
	onStarter, onReference := first(), second()
	switch {
	case onStarter.ending == unbuilt:
		return Result{Summary: "your tests do not compile", Details: onStarter.details(), Advice: fmt.Sprintf(
			"Mend the errors above. Tests go in package %s_test, and may use only what the starter exports.", path.Base(t.lesson.Dir))}, waiting()
	case onReference.ending != passed:
		valid = failure(onReference, "on correct code, ", "That test expects something that the lesson does not say. Compare the two, and mend the test.")
	default:
		valid = Result{Passed: true, Summary: "your tests pass on correct code"}
	}
	// A test that fails whatever the code does has shown nothing.
	if t.tests.asserts() && slices.ContainsFunc(onStarter.misses, func(name string) bool { return slices.Contains(onReference.passes, name) }) {
		return Result{Passed: true, Summary: "your tests fail on the empty starter, as they should"}, valid
	}
	if !valid.Passed {
		return Result{Summary: "no test both fails on the empty starter and passes on correct code"}, valid
	}
	return Result{Summary: "your tests find nothing wrong with the empty starter",
		Advice: "Compare a result with what the lesson says, and call t.Errorf when they differ. A test that is skipped, or cannot fail, earns nothing."}, waiting()
}

func (t *trial) startThorough() func() Result {
	var runs []func() outcome
	bugs := t.lesson.Bugs()
	for _, bug := range bugs {
		runs = append(runs, t.start(t.bugged, bug.Number))
	}
	return func() Result {
		var missed []string
		for i, wait := range runs {
			if wait().ending == passed {
				missed = append(missed, "missed: "+bugs[i].Behaviour)
			}
		}
		result := Result{Passed: missed == nil, Details: missed, Summary: fmt.Sprintf("your tests catch %d of the %d planted bugs", len(runs)-len(missed), len(runs))}
		if missed != nil {
			result.Advice = "Add a test that would notice if " + strings.TrimPrefix(missed[0], "missed: ") + "."
		}
		return result
	}
}

func (t *trial) startGreen(code course.Files) func() Result {
	theirs := t.start(t.builder(code, t.tests), 0)
	ours := t.start(t.builder(code, suiteOf(t.lesson.ReferenceTests(), nil)), 0)
	return func() Result {
		files := strings.Join(t.lesson.Owned(), " and ")
		if o := theirs(); o.ending != passed {
			result := failure(o, "with your code, ", "Change "+files+" until your own tests pass.")
			result.urgent = true
			return result
		}
		if o := ours(); o.ending != passed {
			return failure(o, "your tests pass, but in the reference's, ", "Your code lacks something that the lesson asks for. Write a test for it, see it fail, and then mend "+files+".")
		}
		return Result{Passed: true, Summary: "your code passes your tests and the reference's"}
	}
}

func failure(o outcome, where, advice string) Result {
	result := Result{Summary: where + o.verdict(), Details: o.details(), Advice: advice}
	switch {
	case o.ending == unbuilt && (strings.Contains(o.detail, "redeclared") || strings.Contains(o.detail, "already declared")):
		result.Summary, result.Advice = "a name of yours clashes with one in the reference", "Rename it. The reference stands in for the other lessons, and uses that name too."
	case o.ending == unbuilt:
		result.Advice = "Mend the errors above. Only this lesson's files and new ones of your own are used, so a helper for two lessons needs a file to itself."
	case o.ending == exited:
		result.Advice = "Remove the call to os.Exit or log.Fatal."
	}
	return result
}
