package marks

import (
	"io"

	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

type classJSON struct {
	Students []studentJSON `json:"students"`
}

type studentJSON struct {
	Name     string       `json:"name"`
	Total    *int         `json:"total"` // null if a lesson is not marked
	OwnTotal *int         `json:"own_total"`
	OutOf    int          `json:"out_of"`
	Lessons  []lessonJSON `json:"lessons"`
	Evidence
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

// writeJSON writes the marks with all that the checks said.
func (c Class) writeJSON(out io.Writer) error {
	var class classJSON
	for _, s := range c.Students {
		student := studentJSON{Name: s.Name, OutOf: 4 * len(s.Grades), Evidence: s.Evidence}
		if passed, earned := s.totals(); s.isMarked() {
			student.Total, student.OwnTotal = &passed, &earned
		}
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
