// Package marks grades a class, and writes the marks in each form that a teacher may want.
//
// Class is the one model of marks, for both tracks. It is also the JSON, whose fields are a
// promise, as the columns of the CSV are.
package marks

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/project"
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

	Unmatched  bool   `json:"unmatched,omitempty"`  // to anybody on the roster
	Unfinished bool   `json:"unfinished,omitempty"` // the grading has not come to it yet
	Checksum   string `json:"checksum,omitempty"`   // of all that the marks depend on, if they need no second try
	Replayed   bool   `json:"replayed,omitempty"`   // the history that came with that work, to its end

	machinesFault string // why this grading could not mark some of it, if the work is not to blame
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

// MarshalJSON writes null for whether a check passed, if it has no mark.
func (c Check) MarshalJSON() ([]byte, error) {
	type plain Check
	if !c.Unmarked {
		return json.Marshal(plain(c))
	}
	return json.Marshal(struct {
		plain
		Passed *bool `json:"passed"`
	}{plain: plain(c)})
}

// mark returns "pass" or "fail", or nothing for no mark.
func (c Check) mark() string {
	if c.Unmarked {
		return ""
	}
	return passOrFail(c.Passed)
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
	Game      string   `json:"game,omitempty"` // where it can be played, from the folder of marks, if it needs to be
}

// Works is how a project did at the stages.
type Works struct {
	Stages  *int    `json:"stages"` // that pass, or null if any has no mark
	Failure string  `json:"failure"`
	Checks  []Check `json:"checks"`
}

// Tested is how a project's own tests did.
type Tested struct {
	Mark      *float64   `json:"mark"`   // null until every stage has a mark
	Credit    float64    `json:"credit"` // for each stage that works
	TestsPass bool       `json:"tests_pass"`
	Coverage  *int       `json:"coverage_percent"` // null unless it is in Go
	Faults    int        `json:"faults"`
	Noticed   int        `json:"noticed"`
	Survivors []Survivor `json:"survivors"`
	Missed    []string   `json:"missed_kinds,omitempty"` // of fault, where most were not noticed
	Feedback  string     `json:"feedback,omitempty"`
}

// countStages works out the two marks that follow from the stages.
func (p *Project) countStages() {
	passed := 0
	for _, c := range p.Works.Checks {
		passed += int(point(c.Passed))
	}
	isMarked := !slices.ContainsFunc(p.Works.Checks, func(c Check) bool { return c.Unmarked })
	p.Works.Stages = nilUnless(isMarked, passed)
	if p.Tested != nil {
		p.Tested.Mark = nilUnless(isMarked, project.TestedMark(passed, p.Tested.Credit))
	}
}

func nilUnless[N int | float64](isKnown bool, n N) *N {
	if !isKnown {
		return nil
	}
	return &n
}

// project returns a student's project, which has no marks if they have handed in none.
func (s Student) project() Project {
	if s.Project != nil {
		return *s.Project
	}
	var p Project
	for stage := accept.Menu; stage <= accept.End; stage++ {
		p.Works.Checks = append(p.Works.Checks, Check{Name: stage.String(), Unmarked: true, Details: []string{}})
	}
	return p
}

// wasPlayed reports whether kata played a student's game, even if it could not follow it.
func (s Student) wasPlayed() bool {
	return s.Project != nil && (s.isMarked() || s.Game != "" || s.Tested != nil ||
		slices.ContainsFunc(s.Works.Checks, func(c Check) bool { return !c.Unmarked }))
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
	usualOutOf := float64(checksEach * len(c.LessonNumbers()))
	if c.Track == course.Scratch {
		usualOutOf = 2 * stages
	}
	for i := range c.Students {
		s := &c.Students[i]
		if len(s.Lessons) > 0 {
			s.Status = statusOf(s.Lessons)
		}
		s.addUp(usualOutOf)
		s.Notes = append([]string{}, s.obstacles()...) // never null
		if s.Project != nil {
			s.Notes = append(s.Notes, s.Remarks...)
		}
	}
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

// addUp works out a student's totals. Work that kata could not run has one only if the teacher gives it points.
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
	t := s.Teacher
	givesPoints := t.Adjustment != nil && *t.Adjustment >= 0
	if p := s.Project; p != nil && s.isMarked() {
		total = float64(*p.Works.Stages)
		if p.Tested != nil {
			total += *p.Tested.Mark
		} else if !givesPoints || t.Stages == (Stages{}) {
			s.OutOf = stages
		}
		own = total
	}
	if t.Design != nil {
		s.OutOf += t.DesignOutOf
	}
	s.Total, s.OwnTotal = nil, nil
	if s.isMarked() || givesPoints && !s.wasPlayed() && !s.HandIn.Unfinished {
		s.Total, s.OwnTotal = t.addedTo(total), t.addedTo(own)
	}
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
	if s.HandIn.Fault != "" && !s.isMarked() {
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
	l = Lesson{Number: number, Checks: unmarkedChecks()}
	if s.Status == Missing {
		l.Status = Missing
	}
	return l, false
}

// HasAnyMark reports whether any of anybody's work was judged.
func (c Class) HasAnyMark() bool {
	return slices.ContainsFunc(c.Students, func(s Student) bool {
		return s.isMarked() || s.wasPlayed() ||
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
	c.Track, c.Brief = cmp.Or(later.Track, c.Track), cmp.Or(later.Brief, c.Brief)
	for _, s := range later.Students {
		s.HandIn.Round = round
		if i := indexOf(earlier, s); i >= 0 && c.Students[i].HandIn.Round < round {
			c.Students[i] = earlier[i].With(s)
		} else {
			c.Students = append(c.Students, s)
		}
	}
	for i, s := range c.Students {
		if s.HandIn.Group == "" { // as it was in earlier releases
			c.Students[i].HandIn.Group = gosrc.Checksum(s.Name, s.ID)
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
	later.TestFirst = cmp.Or(later.TestFirst, s.TestFirst)
	for _, l := range s.Lessons {
		if !slices.ContainsFunc(later.Lessons, func(other Lesson) bool { return other.Number == l.Number }) {
			later.Lessons = append(slices.Clip(later.Lessons), l)
		}
	}
	slices.SortFunc(later.Lessons, func(a, b Lesson) int { return a.Number - b.Number })
	return later
}

// IsWith reports whether two students have the same hand-in.
func (s Student) IsWith(other Student) bool {
	return s.HandIn.Group != "" && s.HandIn.Group == other.HandIn.Group
}

// WithMarksOf returns a student with the marks of some work that is also theirs.
func (s Student) WithMarksOf(other Student) Student {
	s.Status, s.Lessons, s.Project, s.Evidence = other.Status, other.Lessons, other.Project, other.Evidence
	h := other.HandIn
	h.System, h.Aliases, h.Notes, h.Unmatched = s.HandIn.System, s.HandIn.Aliases, s.HandIn.Notes, s.HandIn.Unmatched
	s.HandIn = h
	return s
}

// keeping returns a student's marks, with some earlier ones in place of those that could not be given.
func (s Student) keeping(earlier Student) Student {
	isKept := s.Project != nil && earlier.wasPlayed()
	if isKept {
		s.Project, s.Status, s.Late, s.Design = earlier.Project, earlier.Status, earlier.Late, earlier.Design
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
		if c.Track == "" {
			s.fillInFirstFormat()
		}
		isOdd := func(l Lesson) bool {
			return l.Number < 1 || l.Number > len(course.Lessons()) || len(l.Checks) != checksEach
		}
		isEmpty := s.Project == nil && s.Lessons == nil && s.Status != Missing
		if isEmpty || slices.ContainsFunc(s.Lessons, isOdd) || len(s.project().Works.Checks) != accept.Stages {
			return c, errors.New("these are not kata's marks")
		}
		s.fillInBlanksAndCredit()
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
			passed := p.Works.Stages != nil && int(stage) <= *p.Works.Stages
			p.Works.Checks = append(p.Works.Checks, Check{Name: stage.String(), Passed: passed})
		}
	}
}

// fillInBlanksAndCredit works out what the JSON did not have before a teacher could mark a stage.
func (s *Student) fillInBlanksAndCredit() {
	for i, l := range s.Lessons {
		if l.Status == judge.Unreadable {
			s.Lessons[i].Checks = unmarkedChecks()
		}
	}
	if s.Project == nil {
		return
	}
	if !s.isMarked() && s.Works.Stages != nil && *s.Works.Stages == 0 {
		s.Works = Student{}.project().Works
	}
	if t := s.Tested; t != nil && t.Credit == 0 && t.Mark != nil && s.Works.Stages != nil {
		t.Credit = min(1, float64(t.percent())/100/brief.Default().Enough)
		if *s.Works.Stages > 0 {
			t.Credit = *t.Mark / float64(*s.Works.Stages)
		}
	}
	s.countStages()
}
