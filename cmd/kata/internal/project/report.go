package project

import (
	"math"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
)

// Status is where a student stands.
type Status string

// The statuses, as marks name them.
const (
	Passed       Status = "passed"
	Failed       Status = "failed"
	NotAttempted Status = "not attempted"
	Unreadable   Status = "unreadable"
)

// Report is how a project did. Its text is safe to show.
type Report struct {
	Works  Works
	Tested Tested
	Fault  error // why it could not be judged

	untouched, lacksGoMod bool
}

// Status is Passed if the stages that were asked for work, and are well tested.
func (r Report) Status() Status {
	switch {
	case r.Fault != nil:
		return Unreadable
	case r.untouched:
		return NotAttempted
	case r.Works.passes() && r.Tested.isEnough():
		return Passed
	}
	return Failed
}

func (w Works) passes() bool {
	return w.Passed() == int(w.Last)
}

// TestsCount reports whether its tests are part of the mark. They are unless they could not be tried.
func (r Report) TestsCount() bool {
	return r.Tested.refusal == nil
}

// whileRed is the most of the mark for tests that can be had while any of them fails.
const whileRed = 0.9

// TestedMark is up to a point for each stage that works, to a tenth. Were it apart from the
// stages, the smallest program would be the easiest to earn it with.
func (r Report) TestedMark() float64 {
	t := r.Tested
	if t.share() == 0 || !r.TestsCount() {
		return 0
	}
	stages := float64(r.Works.Passed())
	if !t.Passes() {
		return math.Round(10*stages*min(whileRed, t.share()/t.enough)) / 10
	}
	if t.share() < t.enough { // rounding must not make it full
		return min(math.Round(10*stages*t.share()/t.enough), max(0, 10*stages-1)) / 10
	}
	return stages
}

// Total adds a point for each stage that works.
func (r Report) Total() float64 {
	return math.Round(10*(float64(r.Works.Passed())+r.TestedMark())) / 10
}

// OutOf is the most that Total could be.
func (r Report) OutOf() int {
	if r.TestsCount() {
		return 2 * accept.Stages
	}
	return accept.Stages
}
