// Package judge runs the four checks of a lesson on a student's files, and builds
// their game. It only ever reads the files, and trusts nothing in a workspace but
// the student's own code and tests.
//
// An error from this package means that the work could not be judged. A mistake in
// it is always a Result.
package judge

import (
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// Judge builds and runs tests against its own copy of the reference. It is safe
// for concurrent use.
type Judge struct {
	// Limit is how much CPU time one run of tests may take.
	Limit time.Duration
	// Stepwise is for a student who is at work. It finds the step in hand even when a test fails, and does
	// not count the bugs that are missed in later steps. The same checks pass.
	Stepwise bool
	// Bugged returns a lesson's correct code with bugs to switch on.
	Bugged func(course.Lesson) (gosrc.Files, error)

	runner    *runner.Runner
	reference gosrc.Files
	found     *sync.Map                 // of func() (string, error), by the name that once was given
	ready     map[string]runner.Program // built ahead, by the keys of their plans
}

// New returns a judge that runs its programs with a runner.
func New(r *runner.Runner) (*Judge, error) {
	j := &Judge{Limit: runner.TestTime, Bugged: course.Lesson.Bugged, runner: r, found: new(sync.Map)}
	j.reference = r.WithTraps(course.Reference())
	return j, runner.HasGo()
}

// once works out something that is the same for every student.
func (j *Judge) once(name string, find func() (string, error)) (string, error) {
	first, _ := j.found.LoadOrStore(name, sync.OnceValues(find))
	text, err := first.(func() (string, error))()
	if err != nil {
		j.found.Delete(name) // the machine may be better when it is next asked
	}
	return text, err
}

// Check is one of the four things asked of each lesson.
type Check int

// The checks of a lesson, in order.
const (
	Red      Check = iota // the tests fail on the starter
	Valid                 // they pass on the reference
	Thorough              // they catch every planted bug
	Green                 // the code passes them, and the reference's tests
)

var checkNames = [...]string{Red: "red", Valid: "valid", Thorough: "thorough", Green: "green"}

// String returns the check's name.
func (c Check) String() string {
	return checkNames[c]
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
	toDo   bool // nothing is wrong, but there are tests to write
	step   int  // the first that falls short of this check, or 0 if that is not known
}

// Mark returns "pass", "FAIL", or a dash for a check that is waiting to be judged.
func Mark(passed, waiting bool) string {
	switch {
	case passed:
		return "pass"
	case waiting:
		return "-"
	}
	return "FAIL"
}

// String returns the result as whole lines.
func (r Result) String() string {
	return r.lines(Mark(r.Passed, r.Waiting))
}

func (r Result) lines(mark string) string {
	text := fmt.Sprintf("%-4s  %-8s  %s\n", mark, r.Check, r.Summary)
	for _, line := range r.Details {
		text += "      " + line + "\n"
	}
	return text
}

// Status is where a student stands in a lesson.
type Status string

// The statuses, as marks name them.
const (
	Passed       Status = "passed"
	Failed       Status = "failed"
	NotAttempted Status = "not attempted"
	Unreadable   Status = "unreadable"
	HandedOut    Status = "handed out" // catch-up wrote the code, whatever the checks say
)

// HandedOutNote explains the status HandedOut to a student.
const HandedOutNote = "This lesson's code was handed out by catch-up, so green does not count as your own."

// Report is how a lesson went.
type Report struct {
	Lesson   course.Lesson
	Results  [4]Result // by Check
	Status   Status
	HasTests bool
	Notes    []string // what was ignored or set aside, and why
	Missed   []string // the planted bugs that no test caught
}

// Passed reports whether all four checks passed.
func (r Report) Passed() bool {
	return !slices.ContainsFunc(r.Results[:], func(result Result) bool { return !result.Passed })
}

// Next returns the result that the student should see to first.
func (r Report) Next() Result {
	green := r.Results[Green]
	isEarlier := green.step > 0 && green.step < r.Results[Thorough].step
	if (green.urgent || isEarlier) && r.Results[Valid].Passed {
		return green
	}
	for _, result := range r.Results {
		if result.Advice != "" {
			return result
		}
	}
	return Result{}
}

func waiting() Result {
	return Result{Waiting: true, Summary: "not judged until the checks above pass"}
}
