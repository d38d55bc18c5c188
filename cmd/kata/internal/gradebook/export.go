package gradebook

import (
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
			written := parts[2]
			if written == "" {
				written = at(r.pointsPossible(), i)
			}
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
	if title == "" {
		title = usualTitle
	}
	return assignment{heading: title, column: -1}, nil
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
	students []marks.Student // one for each member, in order
	outOf    float64         // the most that any is out of
}

// Export writes the file that the roster's system imports, for a class that Match returned. It also
// returns what the teacher should know before they import it.
func (r Roster) Export(class marks.Class, title string) (file string, notes []string, err error) {
	e := export{Roster: r, students: class.Students[:len(r.members)]}
	if e.assignment, err = r.assignmentNamed(title); err != nil {
		return "", nil, err
	}
	var waiting []string
	for _, s := range e.students {
		if s.OwnTotal != nil {
			e.outOf = max(e.outOf, s.OutOf)
		}
	}
	for _, s := range e.students {
		if s.OwnTotal != nil && s.OutOf < e.outOf {
			waiting = append(waiting, s.Name)
		}
	}
	if waiting != nil {
		notes = append(notes, fmt.Sprintf("Left out of the gradebook until all %v points are marked: %s.",
			e.outOf, strings.Join(waiting, "; ")))
	}
	if e.assignment.column < 0 && assignmentHeading[r.system] != nil {
		notes = append(notes,
			fmt.Sprintf("The gradebook adds a column named %s. To fill one that is there, give --column.",
				prose.Plain(e.heading)))
	}
	if e.assignment.column >= 0 && e.points == 0 {
		notes = append(notes, fmt.Sprintf("The roster gives no points for it, so the marks are out of %v.", e.outOf))
	}
	return quotedCSV(e.rowsForSystem()), notes, nil
}

func (e export) rowsForSystem() [][]string {
	switch e.system {
	case handin.Canvas:
		return e.canvas()
	case handin.Moodle:
		return e.moodle()
	case handin.Blackboard:
		return e.blackboard()
	}
	return e.plain()
}

// scale returns what the marks are to be out of: the points that the system expects, if it says.
func (e export) scale(points float64) float64 {
	if points == 0 {
		return e.outOf
	}
	return points
}

// mark returns a student's mark, scaled to the points that the system expects. Where there is none, it
// returns what the system had, since a blank would wipe that.
func (e export) mark(i int, points float64, had string) string {
	s := e.students[i]
	if s.OwnTotal == nil || s.OutOf < e.outOf {
		return had
	}
	scaled := *s.OwnTotal * e.scale(points) / e.outOf
	return strconv.FormatFloat(math.Round(100*scaled)/100, 'f', -1, 64)
}

// comment returns a student's feedback, or else what the system had. It is escaped, since both systems that
// take one show it as HTML.
func (e export) comment(i int, had string) string {
	s := e.students[i]
	hasFeedback := s.Status != marks.Missing || s.Teacher.Comment != ""
	if !hasFeedback || s.Summary() == "" {
		return had
	}
	return html.EscapeString(s.Summary())
}

func (e export) canvas() [][]string {
	who := e.table.column("section") + 1
	pad := func(row []string) []string { return append(slices.Clone(row), make([]string, who)...)[:who] }
	rows := [][]string{
		append(pad(e.rows[0]), e.heading),
		append(pad([]string{"Points Possible"}), fmt.Sprint(e.scale(e.points))),
	}
	for i, m := range e.members {
		rows = append(rows, append(pad(m.row), e.mark(i, e.points, at(m.row, e.assignment.column))))
	}
	return rows
}

// moodle fills in the grading worksheet, which must keep its other columns.
func (e export) moodle() [][]string {
	grade, comments := e.table.column("grade"), e.table.column("feedback comments")
	rows := [][]string{e.rows[0]}
	for i, m := range e.members {
		row := append(slices.Clone(m.row), make([]string, len(rows[0]))...)[:len(rows[0])]
		points, _ := parseNumber(e.cell(row, "maximum grade"))
		row[grade] = e.mark(i, points, row[grade])
		if mark, _ := parseNumber(row[grade]); points > 0 && mark > points {
			row[grade] = fmt.Sprint(points) // it refuses more
		}
		if comments >= 0 {
			row[comments] = e.comment(i, row[comments])
		}
		rows = append(rows, row)
	}
	return rows
}

func (e export) blackboard() [][]string {
	rows := [][]string{{
		"Last Name", "First Name", "Username", e.heading, "Grading Notes", "Notes Format", "Feedback to Learner",
		"Feedback Format",
	}}
	for i, m := range e.members {
		had := func(heading string) string { return e.cell(m.row, heading) }
		notesFormat := had("notes format")
		if notesFormat == "" {
			notesFormat = "SMART_TEXT"
		}
		rows = append(rows, []string{
			had("last name"), had("first name"), had("username"), e.mark(i, e.points, at(m.row, e.assignment.column)),
			had("grading notes"), notesFormat, e.comment(i, had("feedback to learner")), "HTML",
		})
	}
	return rows
}

// plain returns the rows for a list of names, and for the systems that import no marks.
func (e export) plain() [][]string {
	rows := [][]string{{"name", "id", "email", "total", "out_of", "comment"}}
	for i, m := range e.members {
		email := e.cell(m.row, "email", "email address")
		rows = append(rows,
			[]string{m.name, m.id, email, e.mark(i, 0, ""), fmt.Sprint(e.outOf), e.students[i].Summary()})
	}
	return rows
}

// quotedCSV writes rows with every cell in quotes, as Blackboard asks.
func quotedCSV(rows [][]string) string {
	var text strings.Builder
	for _, row := range rows {
		var cells []string
		for _, cell := range row {
			if !plainNumber.MatchString(cell) && cell != "-" {
				cell = marks.AsText(cell)
			}
			cells = append(cells, `"`+strings.ReplaceAll(cell, `"`, `""`)+`"`)
		}
		text.WriteString(strings.Join(cells, ",") + "\n")
	}
	return text.String()
}
