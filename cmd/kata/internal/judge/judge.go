// Package judge runs the four checks of a lesson on a student's files, and builds
// their game. It only ever reads the files, and trusts nothing in a workspace but
// the student's own code and tests.
//
// An error from this package means that the work could not be judged. A mistake in
// it is always a Result.
package judge

import (
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// Judge builds and runs tests against its own copy of the reference. It is safe
// for concurrent use.
type Judge struct {
	// Limit is how long one run of tests may take.
	Limit time.Duration
	// Bugged returns a lesson's correct code with bugs to switch on.
	Bugged func(course.Lesson) (gosrc.Files, error)

	runner    *runner.Runner
	reference gosrc.Files
	found     *sync.Map                 // of func() (string, error), by the name that once was given
	ready     map[string]runner.Program // built ahead, by the keys of their recipes
}

// New returns a judge that runs its programs with a runner.
func New(r *runner.Runner) (*Judge, error) {
	j := &Judge{Limit: runner.TestTime, Bugged: course.Lesson.Bugged, runner: r, found: new(sync.Map)}
	j.reference = r.Disarmed(course.Reference())
	return j, runner.HasGo()
}

// once works out something that is the same for every student.
func (j *Judge) once(name string, find func() (string, error)) (string, error) {
	first, _ := j.found.LoadOrStore(name, sync.OnceValues(find))
	return first.(func() (string, error))()
}

// remembered returns what an earlier run kept under a name, or else works it out and keeps it.
func (j *Judge) remembered(name string, find func() (string, error)) (string, error) {
	if text, found := j.runner.Recall(name); found {
		return text, nil
	}
	text, err := find()
	if err == nil {
		j.runner.Remember(name, text)
	}
	return text, err
}
