package marks

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

func (c Class) table() string {
	var text, notes, histories strings.Builder
	for _, l := range c.Lessons {
		fmt.Fprintf(&text, "%-5d", l.Number)
	}
	text.WriteString("TOTAL  STUDENT\n")
	for _, s := range c.Students {
		for _, g := range s.Grades {
			text.WriteString(g.letters() + " ")
		}
		total, _ := s.totals()
		mark := fmt.Sprint(total, "/", 4*len(c.Lessons))
		if !s.isMarked() {
			mark = "-"
		}
		fmt.Fprintf(&text, "%-7s%s\n", mark, s.Name)
		histories.WriteString(s.Evidence.line(s.Name))
		for _, note := range append(s.notes(), s.untestedLessons()...) {
			fmt.Fprintf(&notes, "%s: %s\n", s.Name, note)
		}
	}
	text.WriteString("\nR red, V valid, T thorough, G green. A dot is a check not passed.\n")
	if notes.Len() > 0 {
		text.WriteString("\n" + notes.String())
	}
	return text.String() + historyTable(histories.String())
}

func (g Grade) letters() string {
	if g.unmarked {
		return "-   "
	}
	letters := []byte("RVTG")
	for check, result := range g.Results {
		if !result.Passed {
			letters[check] = '.'
		}
	}
	return string(letters)
}

// untestedLessons says what the letters and the notes leave out.
func (s Student) untestedLessons() (notes []string) {
	numbers := map[judge.Status][]string{}
	for _, g := range s.Grades {
		if !g.HasTests || g.Status == judge.HandedOut {
			numbers[g.Status] = append(numbers[g.Status], strconv.Itoa(g.Lesson.Number))
		}
	}
	add := func(status judge.Status, words string) {
		if len(numbers[status]) > 0 {
			notes = append(notes, words+": "+strings.Join(numbers[status], ", "))
		}
	}
	add(judge.Failed, "begun, but with no test that runs")
	add(judge.HandedOut, "handed out by catch-up")
	add(judge.NotAttempted, "not attempted")
	return notes
}

func (s Student) row() row {
	r := row{text("student", s.Name)}
	for _, g := range s.Grades {
		for check := range judge.Green + 1 {
			mark := text(fmt.Sprintf("lesson%d_%v", g.Lesson.Number, check), passOrFail(g.Results[check].Passed))
			r = append(r, row{mark}.blankUnless(!g.unmarked)...)
		}
	}
	passed, earned := s.totals()
	totals := row{number("total", passed), number("own_total", earned)}.blankUnless(s.isMarked())
	r = append(r, totals[0], text("notes", strings.Join(s.notes(), ". ")), totals[1])
	for _, g := range s.Grades {
		r = append(r, text(fmt.Sprintf("lesson%d_status", g.Lesson.Number), string(g.Status)))
	}
	return r
}

func (s Student) evidenceRow() row {
	return evidenceRow(s.Name, s.Evidence, course.TenLessons)
}
