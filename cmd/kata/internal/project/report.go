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

	untouched bool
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
	return w.Fault == nil && w.obstacle == ""
}

// TestsCount reports whether its tests are part of the mark, as those in Go are.
func (r Report) TestsCount() bool {
	return !r.Tested.otherLanguage && r.Tested.refusal == nil
}

// TestedMark is up to a point for each stage that works, to a tenth. Were it apart from the
// stages, the smallest program would be the easiest to earn it with.
func (r Report) TestedMark() float64 {
	return math.Round(10*float64(r.Works.Passed)*min(1, r.Tested.Mutants.Share()/Enough)) / 10
}

// Total adds a point for each stage that works.
func (r Report) Total() float64 {
	return math.Round(10*(float64(r.Works.Passed)+r.TestedMark())) / 10
}

// OutOf is the most that Total could be.
func (r Report) OutOf() int {
	if r.TestsCount() {
		return 2 * accept.Stages
	}
	return accept.Stages
}
