package marks

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

type classJSON struct {
	Students []studentJSON `json:"students"`
}

type studentJSON struct {
	Name     string       `json:"name"`
	Total    int          `json:"total"`
	OwnTotal int          `json:"own_total"`
	OutOf    int          `json:"out_of"`
	Lessons  []lessonJSON `json:"lessons"`
}

type lessonJSON struct {
	Lesson int          `json:"lesson"`
	Status judge.Status `json:"status"`
	Checks []checkJSON  `json:"checks"`
	Notes  []string     `json:"notes"`
	Next   string       `json:"next"`
}

type checkJSON struct {
	Check   string   `json:"check"`
	Passed  bool     `json:"passed"`
	Summary string   `json:"summary"`
	Details []string `json:"details"`
}

// WriteJSON writes the marks with all that the checks said.
func (c Class) WriteJSON(out io.Writer) error {
	var class classJSON
	for _, s := range c.Students {
		student := studentJSON{Name: s.Name, OutOf: 4 * len(s.Grades)}
		student.Total, student.OwnTotal = s.totals()
		for _, g := range s.Grades {
			lesson := lessonJSON{Lesson: g.Lesson.Number, Status: g.Status, Notes: g.remarks(), Next: g.Next().Advice}
			for check := range judge.Green + 1 {
				r := g.Results[check]
				details := append([]string{}, r.Details...) // never null
				lesson.Checks = append(lesson.Checks, checkJSON{check.String(), r.Passed, r.Summary, details})
			}
			student.Lessons = append(student.Lessons, lesson)
		}
		class.Students = append(class.Students, student)
	}
	return writeJSON(out, class)
}

type gradescopeJSON struct {
	Output string           `json:"output"`
	Format string           `json:"output_format"`
	Tests  []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name     string `json:"name"`
	Score    int    `json:"score"`
	MaxScore int    `json:"max_score"`
	Output   string `json:"output"`
	Format   string `json:"output_format"`
}

// WriteGradescope writes one student's results.json, with a point for each check that
// was earned.
func (c Class) WriteGradescope(out io.Writer) error {
	if len(c.Students) != 1 {
		return fmt.Errorf("results for Gradescope are of one workspace, but there are %d", len(c.Students))
	}
	s := c.Students[0]
	results := gradescopeJSON{Output: strings.Join(s.notes(), "\n"), Format: "text"}
	for _, g := range s.Grades {
		for check := range judge.Green + 1 {
			name := fmt.Sprintf("Lesson %d: %v", g.Lesson.Number, check)
			test := gradescopeTest{Name: name, MaxScore: 1, Format: "text"}
			if g.earned(check) {
				test.Score = 1
			} else {
				test.Output = g.Page()
			}
			results.Tests = append(results.Tests, test)
		}
	}
	return writeJSON(out, results)
}

func writeJSON[T classJSON | gradescopeJSON](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
