package gradebook

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
	"github.com/battleship/battleship/rules/prose"
)

// usualTitle is the assignment's title, unless the teacher names another.
const usualTitle = "Battleship"

// assignment is the column that the marks go in.
type assignment struct {
	heading string
	column  int     // or -1, if it is new
	points  float64 // that it is out of, if the roster says
}

// The headings of an assignment: "Battleship (4021)", and "Battleship [Total Pts: 10 Score] |4021".
var assignmentHeading = map[handin.System]*regexp.Regexp{
	handin.Canvas:     regexp.MustCompile(`^(.+?) \(\d+\)()$`),
	handin.Blackboard: regexp.MustCompile(`^(.+?) *(?:\[[^\d\]]*([\d.,]+)[^\]]*\])? *\|\d+$`),
}

// assignmentNamed finds the column with a title. With none given, it takes only one that is
// plainly ours, since marks in the wrong column would replace another assignment's.
func (r Roster) assignmentNamed(title string) (assignment, error) {
	pattern := assignmentHeading[r.system]
	var titles []string
	var found []assignment
	for i, heading := range r.rows[0] {
		if pattern == nil || !pattern.MatchString(heading) {
			continue
		}
		parts := pattern.FindStringSubmatch(heading)
		titles = append(titles, prose.Plain(parts[1]))
		isOurs := title == "" && strings.Contains(fold(parts[1]), fold(usualTitle))
		if isOurs || fold(parts[1]) == fold(title) || heading == title {
			written := cmp.Or(parts[2], at(r.pointsPossible(), i))
			points, err := parseNumber(written)
			if written != "" && err != nil {
				return assignment{}, fmt.Errorf("%s is out of %s, which is no number",
					titles[len(titles)-1], prose.Quote(written))
			}
			found = append(found, assignment{heading: heading, column: i, points: points})
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1 || title != "" && titles != nil:
		return assignment{}, fmt.Errorf("say which column the marks go in, with --column: %s",
			prose.List(titles, "or"))
	}
	return assignment{heading: cmp.Or(title, usualTitle), column: -1}, nil
}

// pointsPossible returns the row of a Canvas gradebook that says what each column is out of.
func (r Roster) pointsPossible() []string {
	for _, row := range r.rows {
		if slices.ContainsFunc(row, func(cell string) bool { return fold(cell) == "pointspossible" }) {
			return row
		}
	}
	return nil
}

// export is a gradebook being written.
type export struct {
	Roster
	assignment
	marked []markedMember
	outOf  float64 // the most that any is out of
}

// markedMember is somebody who has a mark to upload.
type markedMember struct {
	row []string
	marks.Student
}

// Export writes the file that the roster's system imports, for a class that Match returned. That has no row for
// a student with no mark, since a blank would wipe what the teacher has entered there. It also returns what the
// teacher should know before they import it.
func (r Roster) Export(class marks.Class, title string) (file string, notes []string, err error) {
	e := export{Roster: r}
	if e.assignment, err = r.assignmentNamed(title); err != nil {
		return "", nil, err
	}
	students := class.Students[:len(r.members)]
	for _, s := range students {
		if s.OwnTotal != nil {
			e.outOf = max(e.outOf, s.OutOf)
		}
	}
	var waiting, excused []string
	for i, s := range students {
		switch row := r.members[i].row; {
		case s.OwnTotal == nil:
		case s.OutOf < e.outOf:
			waiting = append(waiting, s.Name)
		case strings.EqualFold(at(row, e.assignment.column), "EX"):
			excused = append(excused, s.Name)
		default:
			e.marked = append(e.marked, markedMember{row: row, Student: s})
		}
	}
	notes = slices.Concat(
		noteOf(fmt.Sprintf("Left out of the gradebook until all %v points are marked", e.outOf), waiting),
		noteOf("Left out of the gradebook, since it has them as excused", excused))
	if e.marked == nil && (r.system == handin.Moodle || assignmentHeading[r.system] != nil) {
		return "", append(notes, "There is no gradebook.csv, since nobody on the roster has a mark to upload."), nil
	}
	if e.assignment.column < 0 && assignmentHeading[r.system] != nil {
		notes = append(notes,
			fmt.Sprintf("The gradebook adds a column named %s. To fill one that is there, give --column.",
				prose.Plain(e.heading)))
	}
	if e.assignment.column >= 0 && e.points == 0 {
		notes = append(notes, fmt.Sprintf("The roster gives no points for it, so the marks are out of %v.", e.outOf))
	}
	e.points = cmp.Or(e.points, e.outOf)
	switch e.system {
	case handin.Canvas:
		return quotedCSV(e.canvas(), -1), notes, nil
	case handin.Blackboard:
		return quotedCSV(e.blackboard(), -1), notes, nil
	case handin.Moodle:
		rows, more, err := e.moodle()
		return quotedCSV(rows, e.worksheet.grade), append(notes, more...), err
	}
	return quotedCSV(e.plain(students), -1), notes, nil
}

// mark returns a student's mark, scaled to the points that the system expects.
func (e export) mark(s marks.Student) string {
	return rounded(*s.OwnTotal * e.points / e.outOf)
}

func rounded(mark float64) string {
	return strconv.FormatFloat(math.Round(100*mark)/100, 'f', -1, 64)
}

// comment returns a student's feedback, or else what the system had. It is escaped, since both systems that
// take one show it as HTML.
func (m markedMember) comment(had string) string {
	return cmp.Or(html.EscapeString(m.Summary()), had)
}

func (e export) canvas() [][]string {
	who := e.table.column("section") + 1
	rows := [][]string{
		append(padded(e.rows[0], who), e.heading),
		append(padded([]string{"Points Possible"}, who), fmt.Sprint(e.points)),
	}
	for _, m := range e.marked {
		rows = append(rows, append(padded(m.row, who), e.mark(m.Student)))
	}
	return rows
}

func (e export) blackboard() [][]string {
	rows := [][]string{{
		"Last Name", "First Name", "Username", e.heading, "Grading Notes", "Notes Format", "Feedback to Learner",
		"Feedback Format",
	}}
	for _, m := range e.marked {
		had := func(heading string) string { return e.cell(m.row, heading) }
		notesFormat := cmp.Or(had("notes format"), "SMART_TEXT")
		rows = append(rows, []string{
			had("last name"), had("first name"), had("username"), e.mark(m.Student),
			had("grading notes"), notesFormat, m.comment(had("feedback to learner")), "HTML",
		})
	}
	return rows
}

// plain returns the rows for a list of names, and for the systems that import no marks. It lists everybody.
func (e export) plain(students []marks.Student) [][]string {
	rows := [][]string{{"name", "id", "email", "total", "out_of", "comment"}}
	for i, m := range e.members {
		s, mark := students[i], ""
		if s.OwnTotal != nil && s.OutOf == e.outOf {
			mark = e.mark(s)
		}
		email := e.cell(m.row, "email", "email address")
		rows = append(rows, []string{m.name, m.id, email, mark, fmt.Sprint(e.outOf), s.Summary()})
	}
	return rows
}

// quotedCSV writes rows with every cell in quotes, as Blackboard asks. One column may be left just as it is,
// since the steps of a scale can be such as "+" and "++".
func quotedCSV(rows [][]string, exactColumn int) string {
	var text strings.Builder
	for _, row := range rows {
		var cells []string
		for i, cell := range row {
			if !plainNumber.MatchString(cell) && cell != "-" && i != exactColumn {
				cell = marks.AsText(cell)
			}
			cells = append(cells, `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`)
		}
		text.WriteString(strings.Join(cells, ",") + "\n")
	}
	return text.String()
}
