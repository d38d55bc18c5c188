package marks

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

// remarks lists what a student should know that no check says.
func (g Grade) remarks() []string {
	remarks := []string{}
	if g.Fault != nil {
		remarks = append(remarks, g.Fault.Error())
	}
	if g.Status == judge.HandedOut {
		remarks = append(remarks, "This lesson's code was handed out by catch-up, so green does not count as your own.")
	}
	return append(remarks, g.Notes...)
}

// Page returns a lesson's checks, with the errors and the next step.
func (g Grade) Page() (text string) {
	if g.Fault == nil {
		for _, result := range g.Results {
			text += result.String()
		}
	}
	advice := g.Next().Advice
	for _, remark := range g.remarks() {
		if remark != advice {
			text += "\nNote: " + remark + "\n"
		}
	}
	if advice != "" {
		text += "\nNext: " + advice + "\n"
	}
	return text
}

func (s Student) page() string {
	_, earned := s.totals()
	text := fmt.Sprintf("%s: %d of %d\n", s.Name, earned, 4*len(s.Grades))
	if !s.isMarked() {
		text = s.Name + ": not marked\n"
	}
	if s.Fault != nil {
		return text + "\nThis hand-in could not be read: " + s.Fault.Error() +
			"\n\nNext: hand in the folder that kata new made, as it is or as a zip.\n"
	}
	for _, g := range s.Grades {
		text += fmt.Sprintf("\nLesson %d, %s: %s\n", g.Lesson.Number, g.Lesson.Title, g.Status)
		switch g.Status {
		case judge.Passed:
		case judge.NotAttempted:
			text += "Next: " + g.Next().Advice + "\n"
		default:
			text += "\n" + g.Page()
		}
	}
	return text + s.Evidence.page()
}

// gradescope gives a point for each check that was earned.
func (s Student) gradescope() gradescopeJSON {
	results := gradescopeJSON{Output: strings.Join(s.notes(), "\n"), Format: "text"}
	for _, g := range s.Grades {
		for check := range judge.Green + 1 {
			name := fmt.Sprintf("Lesson %d: %v", g.Lesson.Number, check)
			results.Tests = append(results.Tests, point(name, g.earned(check), g.Page()))
		}
	}
	return results
}
