// Package marks grades a class, and writes the marks in each form that a teacher may want.
//
// Class is the one model of marks, for both tracks. It is also the JSON, whose fields are a
// promise, as the columns of the CSV are.
package marks

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

// Class is everybody's marks. Its text is safe to show.
type Class struct {
	Track    course.Track `json:"track"`
	Brief    brief.Name   `json:"brief,omitempty"`
	Students []Student    `json:"students"`
}

// Status is where a student stands, in a lesson or in all.
type Status = judge.Status

// Missing is the status of somebody who is on the roster, and has handed in nothing.
const Missing Status = "missing"

// Student is one person's marks.
type Student struct {
	Name string `json:"name"`
	ID   string `json:"id"`
	Late *bool  `json:"late"` // null if the download does not say

	// Class.WorkOutTotals sets these from the rest.
	Total    *float64 `json:"total"` // null if some of the work is not marked
	OwnTotal *float64 `json:"own_total"`
	OutOf    float64  `json:"out_of"`
	Notes    []string `json:"notes"`

	Status  Status   `json:"status"`
	Lessons []Lesson `json:"lessons,omitempty"`
	*Project
	Evidence
	Teacher Teacher `json:"teacher"`
	HandIn  HandIn  `json:"hand_in"`
}

// HandIn is what is known of the work apart from its marks.
type HandIn struct {
	System  handin.System `json:"system,omitempty"`
	Aliases []string      `json:"aliases,omitempty"`
	Group   string        `json:"group,omitempty"` // is the same for those who handed in together
	Notes   []string      `json:"notes,omitempty"`
	Fault   string        `json:"fault,omitempty"` // why none of it can be read
	Round   int           `json:"round"`           // of grading into one folder. A later one is higher

	machinesFault string // why this grading could not mark some of it, if the work is not to blame
}

// Teacher is the teacher's own part of a mark.
type Teacher struct {
	Design      *float64 `json:"design"`
	DesignOutOf float64  `json:"design_out_of,omitempty"`
	Adjustment  *float64 `json:"adjustment"`
	Comment     string   `json:"comment"`
}

// Lesson is one lesson of one student.
type Lesson struct {
	Number   int      `json:"lesson"`
	Status   Status   `json:"status"`
	Checks   []Check  `json:"checks"`
	Notes    []string `json:"notes"`
	Next     string   `json:"next"`
	Obstacle string   `json:"obstacle,omitempty"` // what costs marks, in a few words
	HasTests bool     `json:"has_tests"`
	Missed   []string `json:"missed_bugs,omitempty"`
	Feedback string   `json:"feedback,omitempty"`
	Shapes   Shapes   `json:"shapes,omitzero"`
}

// Check is one thing that earns a point: a check of a lesson, or a stage of a project.
type Check struct {
	Name     string   `json:"check"`
	Passed   bool     `json:"passed"`
	Waiting  bool     `json:"waiting,omitempty"`  // it was not judged, because an earlier one failed
	Unmarked bool     `json:"unmarked,omitempty"` // kata could not tell whether it passes
	Summary  string   `json:"summary"`
	Details  []string `json:"details"`
}

// Project is a project from scratch.
type Project struct {
	Works     Works    `json:"works"`
	Tested    *Tested  `json:"tested"` // null if the tests could not be judged
	Next      string   `json:"next"`
	Obstacles []string `json:"obstacles,omitempty"`
	Remarks   []string `json:"remarks,omitempty"`
	Feedback  string   `json:"feedback,omitempty"`
	Shapes    Shapes   `json:"shapes,omitzero"`
}

// Works is how a project did at the stages.
type Works struct {
	Stages  int     `json:"stages"` // that pass
	Failure string  `json:"failure"`
	Checks  []Check `json:"checks"`
}

// isPartlyMarked reports whether the game was played, though kata could not follow all of it.
func (w Works) isPartlyMarked() bool {
	return slices.ContainsFunc(w.Checks, func(c Check) bool { return c.Unmarked })
}

// Tested is how a project's own tests did.
type Tested struct {
	Mark      float64    `json:"mark"`
	TestsPass bool       `json:"tests_pass"`
	Coverage  *int       `json:"coverage_percent"` // null unless it is in Go
	Faults    int        `json:"faults"`
	Noticed   int        `json:"noticed"`
	Survivors []Survivor `json:"survivors"`
	Missed    []string   `json:"missed_kinds,omitempty"` // of fault, where most were not noticed
}

// Survivor is a fault that no test noticed.
type Survivor struct {
	Place   string `json:"place"`
	Line    string `json:"line"`
	Changed string `json:"changed"`
	Reached bool   `json:"reached"`
}

// earned reports whether a check passed on the student's own work.
func (l Lesson) earned(c Check) bool {
	return c.Passed && !(c.Name == judge.Green.String() && l.Status == judge.HandedOut)
}

// isMarked reports whether all of the work was judged.
func (s Student) isMarked() bool {
	return s.Status != judge.Unreadable && s.Status != Missing
}

// WorkOutTotals works out each student's totals and notes.
func (c *Class) WorkOutTotals() {
	for i := range c.Students {
		s := &c.Students[i]
		if len(s.Lessons) > 0 {
			s.Status = statusOf(s.Lessons)
		}
		s.addUp(c.usualOutOf())
		s.Notes = append([]string{}, s.obstacles()...) // never null
		if s.Project != nil {
			s.Notes = append(s.Notes, s.Remarks...)
		}
	}
}

func (c Class) usualOutOf() float64 {
	if c.Track == course.Scratch {
		return 2 * stages
	}
	return float64(checksEach * len(c.LessonNumbers()))
}

const checksEach = int(judge.Green) + 1

func statusOf(lessons []Lesson) Status {
	count := map[Status]int{}
	for _, l := range lessons {
		count[l.Status]++
	}
	switch {
	case count[judge.Unreadable] > 0:
		return judge.Unreadable
	case count[judge.Passed] == len(lessons), count[judge.NotAttempted] == len(lessons):
		return lessons[0].Status
	}
	return "in part"
}

// addUp works out a student's totals. Unmarked work has one only if the teacher has marked it, by an
// adjustment.
func (s *Student) addUp(usualOutOf float64) {
	total, own := 0.0, 0.0
	s.OutOf = usualOutOf
	if len(s.Lessons) > 0 {
		s.OutOf = float64(checksEach * len(s.Lessons))
	}
	for _, l := range s.Lessons {
		for _, c := range l.Checks {
			total += point(c.Passed)
			own += point(l.earned(c))
		}
	}
	if p := s.Project; p != nil && s.isMarked() {
		total, s.OutOf = float64(p.Works.Stages), stages
		if p.Tested != nil {
			total, s.OutOf = total+p.Tested.Mark, 2*stages
		}
		own = total
	}
	t := s.Teacher
	if t.Design != nil {
		s.OutOf += t.DesignOutOf
	}
	s.Total, s.OwnTotal = nil, nil
	if s.isMarked() || t.Adjustment != nil {
		s.Total, s.OwnTotal = t.addedTo(total), t.addedTo(own)
	}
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

func point(isEarned bool) float64 {
	if isEarned {
		return 1
	}
	return 0
}

// obstacles says in a few words what was chosen, and what costs marks.
func (s Student) obstacles() []string {
	notes := slices.Clone(s.HandIn.Notes)
	if s.HandIn.Fault != "" {
		return append(notes, "not marked: "+s.HandIn.Fault)
	}
	for _, l := range s.Lessons {
		if l.Obstacle != "" {
			notes = append(notes, fmt.Sprintf("lesson %d: %s", l.Number, l.Obstacle))
		}
	}
	if s.Project != nil {
		notes = append(notes, s.Obstacles...)
	}
	return notes
}

// LessonNumbers lists, in order, the lessons that anybody has a mark for.
func (c Class) LessonNumbers() (numbers []int) {
	for _, s := range c.Students {
		for _, l := range s.Lessons {
			if !slices.Contains(numbers, l.Number) {
				numbers = append(numbers, l.Number)
			}
		}
	}
	slices.Sort(numbers)
	return numbers
}

// lesson returns a student's marks for one lesson, which are blank if there are none.
func (s Student) lesson(number int) (l Lesson, isMarked bool) {
	if i := slices.IndexFunc(s.Lessons, func(l Lesson) bool { return l.Number == number }); i >= 0 {
		return s.Lessons[i], s.Lessons[i].Status != judge.Unreadable
	}
	l = Lesson{Number: number, Checks: checksOf(judge.Report{})}
	if s.Status == Missing {
		l.Status = Missing
	}
	return l, false
}

// HasAnyMark reports whether any of anybody's work was judged.
func (c Class) HasAnyMark() bool {
	return slices.ContainsFunc(c.Students, func(s Student) bool {
		return s.isMarked() ||
			slices.ContainsFunc(s.Lessons, func(l Lesson) bool { return l.Status != judge.Unreadable })
	})
}

// WriteJSON writes the marks with all that the checks said.
func (c Class) WriteJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(c)
}

// With returns a class's marks after some of it has been graded again. The students and the
// lessons that were not are kept.
func (c Class) With(later Class) Class {
	round := 1
	for _, s := range c.Students {
		round = max(round, s.HandIn.Round+1)
	}
	earlier := c.Students
	c.Students = slices.Clone(earlier)
	if later.Track != "" {
		c.Track = later.Track
	}
	if later.Brief != "" {
		c.Brief = later.Brief
	}
	for _, s := range later.Students {
		s.HandIn.Round = round
		if i := indexOf(earlier, s); i >= 0 && c.Students[i].HandIn.Round < round {
			c.Students[i] = earlier[i].With(s)
		} else {
			c.Students = append(c.Students, s)
		}
	}
	c.WorkOutTotals()
	return c
}

// indexOf finds a student by id. It goes by name only where one of the two has no id, and only if
// just one student could be meant.
func indexOf(all []Student, s Student) int {
	isSame := func(o Student) bool { return o.ID == s.ID && (s.ID != "" || o.Name == s.Name) }
	if i := slices.IndexFunc(all, isSame); i >= 0 {
		return i
	}
	couldBe := func(o Student) bool { return (o.ID == "") != (s.ID == "") && AreOneName(o.Name, s.Name) }
	i := slices.IndexFunc(all, couldBe)
	if i >= 0 && slices.ContainsFunc(all[i+1:], couldBe) {
		return -1
	}
	return i
}

// With returns a student's marks after they have been graded again. A fault of the machine replaces no mark.
func (s Student) With(later Student) Student {
	if later.HandIn.machinesFault != "" {
		later = later.keeping(s)
	}
	if later.ID == "" && s.ID != "" {
		later.Name, later.ID, later.HandIn.System = s.Name, s.ID, s.HandIn.System
	}
	if later.TestFirst == nil {
		later.TestFirst = s.TestFirst
	}
	for _, l := range s.Lessons {
		if !slices.ContainsFunc(later.Lessons, func(other Lesson) bool { return other.Number == l.Number }) {
			later.Lessons = append(slices.Clip(later.Lessons), l)
		}
	}
	slices.SortFunc(later.Lessons, func(a, b Lesson) int { return a.Number - b.Number })
	return later
}

// keeping returns a student's marks, with some earlier ones in place of those that could not be given.
func (s Student) keeping(earlier Student) Student {
	isKept := s.Project != nil && earlier.Project != nil && earlier.isMarked()
	if isKept {
		s.Project, s.Status, s.Late = earlier.Project, earlier.Status, earlier.Late
	}
	s.Lessons = slices.Clone(s.Lessons)
	for i, l := range s.Lessons {
		if before, isMarked := earlier.lesson(l.Number); isMarked && l.Status == judge.Unreadable {
			s.Lessons[i], isKept = before, true
		}
	}
	if isKept {
		s.HandIn.Notes = append(slices.Clip(s.HandIn.Notes), "an earlier mark is kept, since "+s.HandIn.machinesFault)
	}
	return s
}

// AreOneName reports whether two names differ only in case, in punctuation, and in which part comes
// first. So "Ann Lee" is "Lee, Ann", and is Canvas's "leeann".
func AreOneName(a, b string) bool {
	return isRotationOf(a, b) || isRotationOf(b, a)
}

func isRotationOf(name, other string) bool {
	words := wordsOf(name)
	whole := strings.Join(wordsOf(other), "")
	for i := range words {
		if strings.Join(slices.Concat(words[i:], words[:i]), "") == whole {
			return true
		}
	}
	return false
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFC.String(name)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
	})
}

// Read reads what WriteJSON wrote, in any release.
func Read(data []byte) (c Class, err error) {
	if err := json.Unmarshal(data, &c); err != nil {
		return c, err
	}
	for i := range c.Students {
		s := &c.Students[i]
		isOdd := func(l Lesson) bool {
			return l.Number < 1 || l.Number > len(course.Lessons()) || len(l.Checks) != checksEach
		}
		if slices.ContainsFunc(s.Lessons, isOdd) || s.Project == nil && s.Lessons == nil && s.Status != Missing {
			return c, errors.New("these are not kata's marks")
		}
		if c.Track == "" {
			s.fillInFirstFormat()
		}
	}
	if c.Track == "" && len(c.Students) > 0 {
		c.Track = course.TenLessons
		if c.Students[0].Project != nil {
			c.Track = course.Scratch
		}
	}
	return c, nil
}

// fillInFirstFormat works out what the JSON did not have before it named its track.
func (s *Student) fillInFirstFormat() {
	for i := range s.Lessons {
		l := &s.Lessons[i]
		l.HasTests = l.Status != judge.NotAttempted
		for _, c := range l.Checks {
			l.Feedback += fmt.Sprintf("%-4s  %-8s  %s\n", passOrFail(c.Passed), c.Name, c.Summary)
			if !c.Passed && l.HasTests && l.Obstacle == "" {
				l.Obstacle = c.Summary
			}
		}
	}
	if p := s.Project; p != nil {
		p.Obstacles, p.Feedback = s.Notes, p.Works.Failure+"\nNext: "+p.Next+"\n"
		for stage := accept.Menu; stage <= accept.End; stage++ {
			p.Works.Checks = append(p.Works.Checks, Check{Name: stage.String(), Passed: int(stage) <= p.Works.Stages})
		}
	}
}
