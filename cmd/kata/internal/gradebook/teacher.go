package gradebook

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
	"github.com/battleship/battleship/rules/prose"
)

// TeachersFile holds the teacher's own part of each mark. kata only ever adds blank rows and columns to it.
const TeachersFile = "teacher.csv"

// UsualDesignOutOf is what a design mark is out of, unless the teacher says.
const UsualDesignOutOf = 5

var (
	firstHeadings = []string{"student", "id", "design", "adjustment", "comment"}
	stageHeadings = []string{"stage1", "stage2", "stage3", "stage4", "stage5"}
)

// teachersFile is what was read of the TeachersFile.
type teachersFile struct {
	table
	entries []entry
}

// entry is one of its rows.
type entry struct {
	line              int
	name, id, partner string
	marks.Teacher
}

func parseTeachersFile(text string, designOutOf float64) (f teachersFile, err error) {
	if strings.TrimSpace(text) == "" {
		return teachersFile{table: table{rows: [][]string{firstHeadings}, separator: ','}}, nil
	}
	var hasHeadings bool
	f.table, hasHeadings, err = parseTable(text, func(rows [][]string) int {
		return slices.IndexFunc(rows, func(row []string) bool {
			return table{rows: [][]string{row}}.has("student", "design", "adjustment", "comment")
		})
	})
	if err != nil {
		return f, err
	}
	if !hasHeadings {
		return f, errors.New("it must have the headings student, id, design, adjustment and comment")
	}
	for i, row := range f.rows[1:] {
		line := f.lines[i+1]
		e, err := entryOf(f.table, row, designOutOf)
		if err != nil {
			return f, fmt.Errorf("line %d: %w", line, err)
		}
		e.line = line
		f.entries = append(f.entries, e)
	}
	return f, nil
}

func entryOf(t table, row []string, designOutOf float64) (e entry, err error) {
	text := func(heading string) string { return prose.Plain(strings.TrimPrefix(t.cell(row, heading), "'")) }
	e.name, e.id, e.partner = text("student"), text("id"), text("partner")
	if len(row) > len(t.rows[0]) && e.partner+strings.Join(row[len(t.rows[0]):], "") != "" {
		return e, errors.New("it has more cells than there are headings. Put quotes round a cell with a comma in it")
	}
	var lines []string
	for line := range strings.Lines(t.cell(row, "comment")) {
		lines = append(lines, prose.Plain(line))
	}
	e.Comment = strings.Join(lines, "\n")
	for i, heading := range stageHeadings {
		switch word := strings.ToLower(text(heading)); word {
		case "":
		case "pass", "passed", "fail", "failed":
			e.Stages[i] = new(strings.HasPrefix(word, "pass"))
		default:
			return e, fmt.Errorf("%s is pass, fail or blank, and not %s", heading, prose.Quote(text(heading)))
		}
	}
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

// extended returns the file's text with the rows and columns that it lacks, or nothing if it lacks none.
// It begins with the character by which Excel knows UTF-8.
func (f teachersFile) extended(class marks.Class) string {
	wanted := slices.Concat(firstHeadings, []string{"partner"})
	if class.Track == course.Scratch {
		wanted = append(wanted, stageHeadings...)
	}
	lacking := slices.DeleteFunc(wanted, func(heading string) bool { return f.has(heading) })
	t := table{rows: [][]string{slices.Concat(f.rows[0], lacking)}}
	width := len(t.rows[0])
	for _, row := range f.rows[1:] {
		t.rows = append(t.rows, padded(row, width))
	}
	hasRow := map[int]bool{}
	for _, e := range f.entries {
		if found := e.studentsIn(class); len(found) == 1 {
			hasRow[found[0]] = true
		}
	}
	for i, s := range class.Students {
		isListed := slices.ContainsFunc(f.entries, func(e entry) bool { return e.name == s.Name && e.id == s.ID })
		if !hasRow[i] && !isListed {
			row := make([]string, width)
			row[t.column("student")], row[t.column("id")] = marks.AsText(s.Name), marks.AsText(s.ID)
			t.rows = append(t.rows, row)
		}
	}
	if len(lacking) == 0 && len(t.rows) == len(f.rows) {
		return ""
	}
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma = f.separator
	writer.WriteAll(t.rows)
	return "\ufeff" + f.title + text.String()
}

// addTeachersPart fails on an entry that is nobody's, since that would be a mark lost.
func addTeachersPart(class *marks.Class, entries []entry) (err error) {
	students := class.Students
	lineOf := map[int]int{}
	ofGroups := map[string]marks.Teacher{}
	for _, e := range entries {
		if e.Teacher == (marks.Teacher{}) {
			continue
		}
		found := e.studentsIn(*class)
		switch {
		case e.Stages != (marks.Stages{}) && class.Track != course.Scratch:
			err = errors.Join(err, fmt.Errorf("line %d: the lessons have no stages, so give an adjustment", e.line))
		case len(found) > 1 && e.isGroupOf(students, found):
			ofGroups[students[found[0]].HandIn.Group] = e.Teacher
		case len(found) != 1, e.isNamesakeOf(students[found[0]], entries):
			err = errors.Join(err, errNobody(e.line, e.name))
		case lineOf[found[0]] > 0:
			err = errors.Join(err, fmt.Errorf("line %d: %.60q is on line %d too", e.line, e.name, lineOf[found[0]]))
		default:
			lineOf[found[0]] = e.line
			students[found[0]].Teacher = e.Teacher
		}
	}
	for i, s := range students {
		students[i].Teacher = s.Teacher.Or(ofGroups[s.HandIn.Group])
	}
	for i, s := range students {
		for _, other := range students {
			if s.IsWith(other) {
				s.Teacher = s.Teacher.Or(other.Teacher.OnTheWork())
			}
		}
		students[i] = s.Overruled()
	}
	return err
}

func errNobody(line int, name string) error {
	return fmt.Errorf("line %d: %.60q is not just one of the students. Copy the name and id from marks.csv", line, name)
}

// isNamesakeOf reports whether an entry has only a student's name, while another has their id too.
func (e entry) isNamesakeOf(s marks.Student, entries []entry) bool {
	isTheirs := func(other entry) bool { return other.name == s.Name && other.id == s.ID }
	return e.name == s.Name && e.id != "" && s.ID != "" && !e.hasID(s) && slices.ContainsFunc(entries, isTheirs)
}

// hasID allows for a spreadsheet having dropped an id's zeros.
func (e entry) hasID(s marks.Student) bool {
	return e.id != "" && s.ID != "" && strings.EqualFold(strings.TrimLeft(s.ID, "0"), strings.TrimLeft(e.id, "0"))
}

// isGroupOf reports whether an entry bears the name under which some students handed in together.
func (e entry) isGroupOf(students []marks.Student, found []int) bool {
	return !slices.ContainsFunc(found, func(i int) bool {
		h := students[i].HandIn
		return h.Group != students[found[0]].HandIn.Group || !slices.Contains(h.Aliases, e.name)
	})
}

// studentsIn allows for a roster having renamed someone. A name that is known comes before an id, which
// could be a group's number.
func (e entry) studentsIn(class marks.Class) []int {
	hasName := func(s marks.Student) bool { return s.Name == e.name }
	hadName := func(s marks.Student) bool { return e.name != "" && slices.Contains(s.HandIn.Aliases, e.name) }
	return indexesOf(class.Students,
		func(s marks.Student) bool { return e.hasID(s) && hasName(s) },
		func(s marks.Student) bool { return hasName(s) || hadName(s) },
		e.hasID,
		func(s marks.Student) bool { return marks.AreOneName(s.Name, e.name) })
}
