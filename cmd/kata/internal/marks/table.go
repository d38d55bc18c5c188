package marks

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

// Table lays the marks out for a terminal.
func (c Class) Table() string {
	heading := ""
	key := "R red, V valid, T thorough, G green. A dot is a check not passed."
	for _, n := range c.LessonNumbers() {
		heading += fmt.Sprintf("%-5d", n)
	}
	if c.Track == course.Scratch {
		heading = "WORKS  NOTICED  COVERED  "
		key = fmt.Sprintf("The brief is %s. Each stage that works earns a point, and up to another for its tests.",
			c.Brief)
	}
	width := len("TOTAL  ")
	for _, s := range c.Students {
		width = max(width, len(s.mark())+1)
	}
	var rows, notes, histories strings.Builder
	for _, s := range c.Students {
		rows.WriteString(c.tableRow(s, width))
		for _, note := range append(s.obstacles(), s.untestedLessons()...) {
			fmt.Fprintf(&notes, "%s: %s\n", s.Name, note)
		}
		if s.TestFirst != nil && len(s.TestFirst.Steps) > 0 {
			fmt.Fprintf(&histories, "%s: %s\n", s.Name, s.TestFirst.Summary())
		}
	}
	table := fmt.Sprintf("%s%-*sSTUDENT\n%s\n%s\n", heading, width, "TOTAL", &rows, key)
	if notes.Len() > 0 {
		table += "\n" + notes.String()
	}
	if histories.Len() > 0 {
		table += "\nTest-first, which is evidence and not a mark:\n" + histories.String()
	}
	return table
}

// Row is one student's line of the Table.
func (c Class) Row(s Student) string {
	return c.tableRow(s, len("10.5/15 "))
}

func (c Class) tableRow(s Student, totalWidth int) string {
	cells := c.letters
	if c.Track == course.Scratch {
		cells = shares
	}
	return fmt.Sprintf("%s%-*s %s\n", cells(s), totalWidth-1, s.mark(), s.Name)
}

func (s Student) mark() string {
	if s.Total == nil {
		return "-"
	}
	return fmt.Sprint(*s.Total, "/", s.OutOf)
}

func (c Class) letters(s Student) (text string) {
	for _, n := range c.LessonNumbers() {
		letters := []byte("RVTG ")
		l, isMarked := s.lesson(n)
		for i, check := range l.Checks {
			if !check.Passed {
				letters[i] = '.'
			}
		}
		if !isMarked {
			letters = []byte("-    ")
		}
		text += string(letters)
	}
	return text
}

func shares(s Student) string {
	works, noticed, covered := "-", "-", "-"
	if s.isMarked() {
		works = fmt.Sprint(*s.Works.Stages, "/", stages)
	}
	if s.Project != nil && s.Tested != nil && s.Tested.Faults > 0 {
		noticed = fmt.Sprint(s.Tested.percent(), "%")
		if s.Tested.Coverage != nil {
			covered = fmt.Sprint(*s.Tested.Coverage, "%")
		}
	}
	return fmt.Sprintf("%-7s%-9s%-9s", works, noticed, covered)
}

// untestedLessons says what the letters and the notes leave out.
func (s Student) untestedLessons() (notes []string) {
	numbers := map[Status][]string{}
	for _, l := range s.Lessons {
		if !l.HasTests || l.Status == judge.HandedOut {
			numbers[l.Status] = append(numbers[l.Status], strconv.Itoa(l.Number))
		}
	}
	add := func(status Status, words string) {
		if len(numbers[status]) > 0 {
			notes = append(notes, words+": "+strings.Join(numbers[status], ", "))
		}
	}
	add(judge.Failed, "begun, but with no test that runs")
	add(judge.HandedOut, "handed out by catch-up")
	add(judge.NotAttempted, "not attempted")
	return notes
}
