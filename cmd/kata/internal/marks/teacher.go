package marks

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/project"
)

// Teacher is the teacher's own part of a mark.
type Teacher struct {
	Design      *float64 `json:"design"`
	DesignOutOf float64  `json:"design_out_of,omitempty"`
	Adjustment  *float64 `json:"adjustment"`
	Comment     string   `json:"comment"`
	Stages      Stages   `json:"stages,omitzero"`
}

// Stages is whether each stage passes, or nil where the teacher leaves that to kata.
type Stages [accept.Stages]*bool

// OnTheWork returns the part that is the same for all who handed in the work.
func (t Teacher) OnTheWork() Teacher {
	t.Adjustment, t.Comment = nil, ""
	return t
}

// Or fills in the blanks from another.
func (t Teacher) Or(other Teacher) Teacher {
	t.Adjustment = cmp.Or(t.Adjustment, other.Adjustment)
	t.Comment = cmp.Or(t.Comment, other.Comment)
	if t.Design == nil {
		t.Design, t.DesignOutOf = other.Design, other.DesignOutOf
	}
	for i := range t.Stages {
		t.Stages[i] = cmp.Or(t.Stages[i], other.Stages[i])
	}
	return t
}

func (t Teacher) addedTo(total float64) *float64 {
	for _, part := range []*float64{t.Design, t.Adjustment} {
		if part != nil {
			total += *part
		}
	}
	total = max(0, math.Round(100*total)/100)
	return &total
}

// byTeacher is the summary of a stage that the teacher has failed.
const byTeacher = "as the teacher found"

// Overruled returns a student's marks, with the teacher's stages in place of kata's.
func (s Student) Overruled() Student {
	if s.Teacher.Stages == (Stages{}) || s.Lessons != nil || s.HandIn.Unfinished && !s.wasPlayed() {
		return s
	}
	p := s.project()
	p.Works.Checks, p.Obstacles = slices.Clone(p.Works.Checks), slices.Clone(p.Obstacles)
	if p.Tested != nil {
		p.Tested = new(*p.Tested)
	}
	differs := false
	for i, passed := range s.Teacher.Stages {
		if passed != nil && passOrFail(*passed) != p.Works.Checks[i].mark() {
			p.overrule(i, *passed)
			differs = true
		}
	}
	if !differs {
		return s
	}
	p.countStages()
	if p.Works.Stages != nil {
		s.Status = judge.Failed
		if *p.Works.Stages == accept.Stages && (p.Tested == nil || p.Tested.Credit == 1) {
			s.Status = judge.Passed
		}
		p.dropObstacles("not marked")
	}
	p.rewriteFeedback()
	s.Project, s.HandIn.Checksum = &p, ""
	return s
}

func (p *Project) overrule(i int, passed bool) {
	c := &p.Works.Checks[i]
	*c = Check{Name: c.Name, Passed: passed, Details: []string{}}
	fails := fmt.Sprintf("stage %d fails: ", i+1)
	p.dropObstacles(fails)
	if !passed {
		c.Summary = byTeacher
		p.Obstacles = append(p.Obstacles, fails+byTeacher)
	}
}

func (p *Project) dropObstacles(prefix string) {
	p.Obstacles = slices.DeleteFunc(p.Obstacles, func(o string) bool { return strings.HasPrefix(o, prefix) })
}

// rewriteFeedback leaves out what kata said of each stage that the teacher has overruled.
func (p *Project) rewriteFeedback() {
	var rows, faults string
	p.Works.Failure, p.Next = "", "see what your teacher says."
	for _, c := range p.Works.Checks {
		rows += project.Row(judge.Mark(c.Passed, c.Unmarked), "works", c.Name)
		if len(c.Details) == 0 {
			continue
		}
		fault := strings.Join(c.Details, "\n") + "\n"
		faults += fmt.Sprintf("\n%s, does not work yet.\n%s", c.Name, fault)
		p.Works.Failure = cmp.Or(p.Works.Failure, fault)
	}
	if p.Tested != nil {
		rows += p.Tested.Feedback
	}
	p.Feedback = rows + faults
}
