package gradebook

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
)

// worksheet is the columns of Moodle's grading worksheet. Its headings are in the teacher's language, so
// unless that is English the columns are found by what they hold. They are in this order, or left out:
//
//	identifier, name, email and the like, status, group, marker, grade, maximum or scale, ...,
//	when the grade was last modified, feedback
type worksheet struct {
	id, grade, maximum, modified, feedback int
	hasNames                               bool
}

var (
	participant = regexp.MustCompile(`^\D+\d+$`) // as in "Participant 501"
	lastNumber  = regexp.MustCompile(`\d*$`)
	dateOrDash  = regexp.MustCompile(`^(-|.{0,50}\pN{4}.{0,40}|\pN+[./-]\pN+[./-]\pN+.{0,12})$`)
	dateAndTime = regexp.MustCompile(`\pN{4}.*\pN[:.]\pN\pN`)
)

// worksheetIn finds those columns, in some rows that begin with the headings.
func worksheetIn(rows [][]string) (w worksheet, found bool) {
	if t := (table{rows: rows}); t.has("identifier", "grade", "last modified (grade)") {
		return worksheet{
			id: t.column("identifier"), grade: t.column("grade"), maximum: t.column("maximum grade", "scale"),
			modified: t.column("last modified (grade)"), feedback: t.column("feedback comments"),
		}, true
	}
	inEveryRow := func(is func(row []string) bool) bool {
		return !slices.ContainsFunc(rows[1:], func(row []string) bool { return !is(row) })
	}
	if len(rows) < 2 || !inEveryRow(func(row []string) bool { return participant.MatchString(row[0]) }) {
		return w, false
	}
	for i := 3; i < len(rows[0]); i++ {
		maximum := at(rows[1], i)
		_, err := parseNumber(maximum)
		isMaximum := inEveryRow(func(row []string) bool {
			grade := at(row, i-1)
			_, gradeErr := parseNumber(grade)
			isGrade := grade == "" || err == nil && gradeErr == nil || slices.Contains(scaleIn(maximum), grade)
			return at(row, i) == maximum && isGrade
		})
		if isMaximum && (err == nil || scaleIn(maximum) != nil) {
			w = worksheet{grade: i - 1, maximum: i}
		} else if w.maximum > 0 && inEveryRow(func(row []string) bool { return dateOrDash.MatchString(at(row, i)) }) {
			w.modified, w.feedback = i, i+1
		}
	}
	// If the marking is anonymous, the second column is the status, which many share.
	differing := map[string]bool{}
	for _, row := range rows[1:] {
		differing[at(row, 1)] = true
	}
	w.hasNames = w.grade > 2 && 2*len(differing) > len(rows[1:])
	return w, w.modified > 0 && w.agreesWith(rows[0])
}

// agreesWith is false if the headings show the grade or its date to be elsewhere. In most languages the
// one is named in the other, as in "Last modified (grade)".
func (w worksheet) agreesWith(headings []string) bool {
	for modified, heading := range headings {
		_, inBrackets, _ := strings.Cut(heading, "(")
		if grade := indexOfHeading(headings, []string{inBrackets}); inBrackets != "" && grade >= 0 {
			return grade == w.grade && modified == w.modified
		}
	}
	return true
}

var errRearranged = errors.New("it looks like Moodle's grading worksheet, " +
	"but its columns or rows are not as Moodle wrote them. Download it again, and give it as it is")

// isLikeWorksheet reports whether a row has a participant and a grade's date, in any columns.
func isLikeWorksheet(row []string) bool {
	const fewestColumns = 6
	isDate := func(cell string) bool { return cell == "-" || dateAndTime.MatchString(cell) }
	return len(row) >= fewestColumns && slices.ContainsFunc(row, participant.MatchString) &&
		slices.ContainsFunc(row, isDate)
}

// scaleIn returns the steps of a scale, from the lowest, or nothing if a cell holds no scale.
func scaleIn(cell string) (steps []string) {
	if !strings.Contains(cell, "\n") {
		return nil
	}
	for step := range strings.Lines(cell) {
		steps = append(steps, strings.TrimSpace(step))
	}
	return steps
}

// moodle fills in the worksheet, which must keep its other columns.
func (e export) moodle() (rows [][]string, notes []string, err error) {
	w := e.worksheet
	maximum := at(e.rows[1], w.maximum)
	points, _ := parseNumber(maximum)
	scale := scaleIn(maximum)
	if scale == nil && points <= 0 {
		return nil, nil, errors.New("there is no gradebook.csv, since the worksheet has no maximum grade and no scale")
	}
	rows = [][]string{e.rows[0]}
	for _, m := range e.marked {
		row := padded(m.row, len(rows[0]))
		share := min(1, *m.OwnTotal/e.outOf) // it refuses more
		row[w.grade] = rounded(share * points)
		if scale != nil {
			row[w.grade] = scale[int(math.Round(share*float64(len(scale)-1)))]
		}
		// Moodle skips a row if the grade has changed since this time, as an earlier upload will have done.
		// It can read the time only in English, or in this form.
		row[w.modified] = time.Now().UTC().Format(time.RFC3339)
		if w.feedback >= 0 && w.feedback < len(row) {
			row[w.feedback] = m.comment(row[w.feedback])
		}
		rows = append(rows, row)
	}
	if scale != nil {
		const note = "The gradebook has the nearest step of Moodle's scale, on which %q is 0 and %q is %v."
		notes = []string{fmt.Sprintf(note, scale[0], scale[len(scale)-1], e.outOf)}
	}
	return rows, notes, nil
}
