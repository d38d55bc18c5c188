package gradebook

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/marks"
	"github.com/battleship/battleship/rules/prose"
)

// TeachersFile holds the teacher's own part of each mark. kata starts it, and then only reads it.
const TeachersFile = "teacher.csv"

// UsualDesignOutOf is what a design mark is out of, unless the teacher says.
const UsualDesignOutOf = 5

// entry is a row of the TeachersFile that has something in it.
type entry struct {
	line     int
	name, id string
	marks.Teacher
}

// startTeachersFile returns a TeachersFile with no marks in it. It begins with the character by which Excel
// knows UTF-8.
func startTeachersFile(class marks.Class) string {
	var text strings.Builder
	rows := [][]string{{"student", "id", "design", "adjustment", "comment"}}
	for _, s := range class.Students {
		rows = append(rows, []string{marks.AsText(s.Name), marks.AsText(s.ID), "", "", ""})
	}
	csv.NewWriter(&text).WriteAll(rows)
	return "\ufeff" + text.String()
}

func parseTeachersFile(text string, designOutOf float64) (entries []entry, err error) {
	t, err := parseTable(text)
	if err != nil || len(t.rows) == 0 {
		return nil, err
	}
	if !t.has("student", "design", "adjustment", "comment") {
		return nil, errors.New("its first line must have the headings student, id, design, adjustment and comment")
	}
	for i, row := range t.rows[1:] {
		line := t.lines[i+1]
		e, err := entryOf(t, row, designOutOf)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		e.line = line
		if e.Design != nil || e.Adjustment != nil || e.Comment != "" {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

func entryOf(t table, row []string, designOutOf float64) (e entry, err error) {
	text := func(heading string) string { return prose.Plain(strings.TrimPrefix(t.cell(row, heading), "'")) }
	e.name, e.id = text("student"), text("id")
	if len(row) > len(t.rows[0]) && strings.Join(row[len(t.rows[0]):], "") != "" {
		return e, errors.New("it has more cells than there are headings. Put quotes round a cell with a comma in it")
	}
	var lines []string
	for line := range strings.Lines(t.cell(row, "comment")) {
		lines = append(lines, prose.Plain(line))
	}
	e.Comment = strings.Join(lines, "\n")
	if e.Design, err = optionalNumber(t.cell(row, "design")); err != nil {
		return e, err
	}
	if e.Design != nil {
		e.DesignOutOf = designOutOf
		if *e.Design < 0 || *e.Design > designOutOf {
			return e, fmt.Errorf("a design mark is from 0 to %v, unless you give --design-out-of", designOutOf)
		}
	}
	e.Adjustment, err = optionalNumber(t.cell(row, "adjustment"))
	return e, err
}

func optionalNumber(text string) (*float64, error) {
	if text == "" {
		return nil, nil
	}
	number, err := parseNumber(text)
	return &number, err
}

// addTeachersPart fails on an entry that is nobody's, since that would be a mark lost.
func addTeachersPart(class *marks.Class, entries []entry) (err error) {
	lineOf := map[int]int{}
	for _, e := range entries {
		found := e.studentsIn(*class)
		switch {
		case len(found) != 1:
			err = errors.Join(err,
				fmt.Errorf("line %d: %.60q is not just one of the students. Copy the name and id from marks.csv",
					e.line, e.name))
		case lineOf[found[0]] > 0:
			err = errors.Join(err, fmt.Errorf("line %d: %.60q is on line %d too", e.line, e.name, lineOf[found[0]]))
		default:
			lineOf[found[0]] = e.line
			class.Students[found[0]].Teacher = e.Teacher
		}
	}
	class.WorkOutTotals()
	return err
}

// studentsIn allows for a spreadsheet having dropped an id's zeros, and a roster having renamed someone.
func (e entry) studentsIn(class marks.Class) (found []int) {
	isID := func(id string) bool {
		return e.id != "" && strings.EqualFold(strings.TrimLeft(id, "0"), strings.TrimLeft(e.id, "0"))
	}
	for _, isMeant := range []func(marks.Student) bool{
		func(s marks.Student) bool { return s.ID != "" && isID(s.ID) },
		func(s marks.Student) bool { return s.Name == e.name },
		func(s marks.Student) bool { return e.name != "" && slices.Contains(s.HandIn.Aliases, e.name) },
		func(s marks.Student) bool { return marks.AreOneName(s.Name, e.name) },
	} {
		for i, s := range class.Students {
			if isMeant(s) {
				found = append(found, i)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}
