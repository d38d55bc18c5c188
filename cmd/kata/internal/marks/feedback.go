package marks

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

// This file is what students get to read.

// Feedback returns a page for each student who handed something in. The pages are plain text, so
// that nothing a student's code prints can become markup.
func (c Class) Feedback() gosrc.Files {
	pages := gosrc.Files{}
	for i, name := range c.pageNames() {
		if name != "" {
			pages[name] = c.Students[i].page()
		}
	}
	return pages
}

// pageNames returns the name of each student's page, which is empty if they have none.
func (c Class) pageNames() []string {
	namesakes := map[string]int{}
	for _, s := range c.Students {
		namesakes[strings.ToLower(fileName(s.Name))]++
	}
	names := make([]string, len(c.Students))
	taken := map[string]bool{}
	for i, s := range c.Students {
		stem := fileName(s.Name)
		if namesakes[strings.ToLower(stem)] > 1 && s.ID != "" {
			stem += " " + fileName(s.ID)
		}
		name := stem
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprint(stem, "-", n)
		}
		taken[strings.ToLower(name)] = true
		if s.Status != Missing || s.Teacher != (Teacher{}) {
			names[i] = name + ".txt"
		}
	}
	return names
}

var (
	notInFileNames = regexp.MustCompile(`[^\pL\pM\pN _-]`)
	reservedName   = regexp.MustCompile(`(?i)^(|-.*|con|prn|aux|nul|com\d|lpt\d)$`)
)

// fileName makes a student's name one that is safe for a file on any system.
func fileName(student string) string {
	name := notInFileNames.ReplaceAllString(student, "_")
	if reservedName.MatchString(name) {
		name = "_" + name
	}
	return fmt.Sprintf("%.40s", name)
}

func (s Student) page() string {
	text := s.Name + ": not marked\n"
	if s.OwnTotal != nil {
		text = fmt.Sprintf("%s: %v of %v\n", s.Name, *s.OwnTotal, s.OutOf)
	}
	text += s.Teacher.page()
	for _, note := range s.HandIn.Notes {
		text += "\nNote: " + note + ".\n"
	}
	if s.HandIn.Fault != "" && !s.isMarked() {
		return text + "\nThis hand-in could not be read: " + s.HandIn.Fault +
			"\n\nNext: hand in the whole folder of your work, as it is or as a zip.\n"
	}
	for _, l := range s.Lessons {
		text += fmt.Sprintf("\nLesson %d, %s: %s\n", l.Number, course.Lessons()[l.Number-1].Title, l.Status)
		switch l.Status {
		case judge.Passed:
		case judge.NotAttempted:
			text += "Next: " + l.Next + "\n"
		default:
			text += "\n" + l.Feedback
		}
	}
	if s.Project != nil {
		text += "\n" + s.Project.Feedback
	}
	if s.TestFirst != nil {
		text += "\nYour commits. These are evidence of test-first work, and not a mark.\n\n" + s.TestFirst.Text()
	}
	return text
}

func (t Teacher) page() (text string) {
	for i, passed := range t.Stages {
		if passed != nil {
			text += fmt.Sprintf("  Stage %d: %s\n", i+1, passOrFail(*passed))
		}
	}
	if t.Design != nil {
		text += fmt.Sprintf("  Design: %v of %v\n", *t.Design, t.DesignOutOf)
	}
	if t.Adjustment != nil {
		text += fmt.Sprintf("  Adjustment: %+g\n", *t.Adjustment)
	}
	for line := range strings.Lines(t.Comment) {
		text += "  " + strings.TrimSpace(line) + "\n"
	}
	if text == "" {
		return ""
	}
	return "\nFrom your teacher:\n" + text
}

// Summary returns a student's feedback in a line, for a gradebook.
func (s Student) Summary() string {
	parts := append(strings.Split(s.Teacher.Comment, "\n"), s.obstacles()...)
	for i, part := range parts {
		if part != "" && !strings.ContainsAny(part[len(part)-1:], ".!?") {
			parts[i] += "."
		}
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

type gradescopeJSON struct {
	Output string           `json:"output"`
	Format string           `json:"output_format"`
	Tests  []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name       string  `json:"name"`
	Score      float64 `json:"score"`
	MaxScore   float64 `json:"max_score"`
	Output     string  `json:"output"`
	Format     string  `json:"output_format"`
	Visibility string  `json:"visibility,omitempty"`
}

// notMarked stands for whatever has no mark. Gradescope refuses results that have no score, so this has one,
// out of nothing. While any test is hidden, Gradescope shows the student no total.
var notMarked = gradescopeTest{
	Name: "Not marked", Output: "The teacher must mark the rest.", Format: "text", Visibility: "after_published",
}

// WriteGradescope writes one student's results.json.
func (c Class) WriteGradescope(out io.Writer) error {
	if len(c.Students) != 1 {
		return fmt.Errorf("results for Gradescope are of one student, but there are %d", len(c.Students))
	}
	s := c.Students[0]
	results := gradescopeJSON{Output: s.page(), Format: "text"}
	add := func(name string, score, outOf float64, whyNot string) {
		if score == outOf {
			whyNot = ""
		}
		results.Tests = append(results.Tests,
			gradescopeTest{Name: name, Score: score, MaxScore: outOf, Output: whyNot, Format: "text"})
	}
	for _, l := range s.Lessons {
		for _, check := range l.Checks {
			if !check.Unmarked {
				add(fmt.Sprintf("Lesson %d: %s", l.Number, check.Name), point(l.earned(check)), 1, l.Feedback)
			}
		}
	}
	isWhole := s.isMarked()
	if p := s.Project; p != nil {
		for _, check := range p.Works.Checks {
			if !check.Unmarked {
				add(check.Name, point(check.Passed), 1, "See the output above.")
			}
		}
		if isWhole = isWhole && p.Tested != nil; isWhole {
			add("Tested", *p.Tested.Mark, stages, "Each stage that works earns up to a point more, for its tests.")
		}
	}
	if !isWhole {
		results.Tests = append(results.Tests, notMarked)
	}
	return json.NewEncoder(out).Encode(results)
}
