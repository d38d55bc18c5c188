package marks

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/design"
	"github.com/battleship/battleship/cmd/kata/internal/history"
)

// This file is the columns of the CSV, and of the workbook.

func (c Class) sheetOf(rowOf func(Student) row) (s sheet) {
	for _, student := range c.Students {
		s = append(s, rowOf(student))
	}
	return s
}

// WriteCSV writes the marks as CSV, with a row for each student.
func (c Class) WriteCSV(out io.Writer) error {
	return c.sheetOf(c.row).writeCSV(out)
}

// WriteEvidence writes what a teacher may weigh besides the marks, as CSV.
func (c Class) WriteEvidence(out io.Writer) error {
	return c.sheetOf(c.evidenceRow).writeCSV(out)
}

// WriteExcel writes the marks and the evidence, as the two sheets of a workbook. Unlike a CSV, that leaves
// Excel nothing to guess: not the encoding, the separator, or whether 007 is a number.
func (c Class) WriteExcel(out io.Writer) error {
	book := excelize.NewFile()
	defer book.Close()
	err := errors.Join(c.sheetOf(c.row).fill(book, "Sheet1"), c.sheetOf(c.evidenceRow).fill(book, "Evidence"))
	if err != nil {
		return err
	}
	return book.Write(out)
}

func (c Class) row(s Student) row {
	marks := c.lessonCells
	if c.Track == course.Scratch {
		marks = projectCells
	}
	late := ""
	if s.Late != nil && *s.Late {
		late = "yes"
	} else if s.Late != nil {
		late = "no"
	}
	return slices.Concat(row{text("student", s.Name)}, marks(s), row{
		text("id", s.ID), text("late", late),
		optional("design", s.Teacher.Design), optional("adjustment", s.Teacher.Adjustment),
		text("comment", s.Teacher.Comment),
	})
}

func (s Student) notesCell() cell {
	return text("notes", strings.Join(s.obstacles(), ". "))
}

func (c Class) lessonCells(s Student) row {
	var checks, statuses row
	for _, n := range c.LessonNumbers() {
		l, _ := s.lesson(n)
		for _, check := range l.Checks {
			checks = append(checks, text(fmt.Sprintf("lesson%d_%s", n, check.Name), check.mark()))
		}
		statuses = append(statuses, text(fmt.Sprintf("lesson%d_status", n), string(l.Status)))
	}
	return slices.Concat(checks, row{optional("total", s.Total), s.notesCell(), optional("own_total", s.OwnTotal)},
		statuses, blankUnless(s.Total != nil, number("out_of", s.OutOf)))
}

func projectCells(s Student) row {
	p := s.project()
	tested := cmp.Or(p.Tested, &Tested{})
	var works row
	for i, c := range p.Works.Checks {
		works = append(works, text(fmt.Sprint("stage", i+1), c.mark()))
	}
	shares := row{number("noticed_percent", tested.percent()), optional("coverage_percent", tested.Coverage)}
	return slices.Concat(
		works, row{optional("works", p.Works.Stages), optional("tested", tested.Mark)},
		blankUnless(tested.Faults > 0, shares...),
		blankUnless(s.Total != nil, optional("total", s.Total), number("out_of", s.OutOf)),
		row{text("status", string(s.Status)), s.notesCell()})
}

func (t Tested) percent() int {
	return 100 * t.Noticed / max(1, t.Faults)
}

// evidenceRow returns a student's row of evidence. It leaves blank what is not known, since a 0 would be
// taken for a finding.
func (c Class) evidenceRow(s Student) row {
	r := row{text("student", s.Name)}
	t := cmp.Or(s.TestFirst, &history.Timeline{})
	unasked := 0
	for _, step := range t.Steps {
		unasked += step.Unasked
	}
	var counts row
	for _, kind := range history.Kinds() {
		counts = append(counts, number(strings.ReplaceAll(string(kind), " ", "_"), t.Count(kind)))
	}
	counts = append(counts, number("unasked_statements", unasked))
	r = append(r, blankUnless(len(t.Steps) > 0, number("commits", len(t.Steps)))...)
	r = append(r, blankUnless(t.HasKinds(), counts...)...)
	r = append(r, text("history_note", t.Note))
	if c.Track == course.Scratch {
		facts := cmp.Or(s.Design, &design.Facts{})
		r = append(r, blankUnless(s.Design != nil, designCells(*facts)...)...)
	}
	return append(r, text("id", s.ID), text("authors", t.ByAuthor()))
}

func designCells(f design.Facts) row {
	types := 0
	for _, p := range f.Packages {
		types += len(p.Types)
	}
	var longest design.Function
	if len(f.Longest) > 0 {
		longest = f.Longest[0]
	}
	return row{
		number("lines", f.Lines), number("test_lines", f.TestLines),
		number("packages", len(f.Packages)), number("types", types),
		text("longest_function", longest.Name), number("longest_lines", longest.Lines),
		number("terminal_io", len(f.Terminal)), number("stream_io", len(f.Streams)), number("globals", len(f.Globals)),
	}
}

// cell is one value, with the name of its column.
type cell struct {
	column, value string
	isNumber      bool
}

// row is one student's cells. New columns go at the end.
type row []cell

// sheet is a row for each student. There is always at least one.
type sheet []row

func text(column, value string) cell {
	return cell{column: column, value: value}
}

func number[N int | float64](column string, value N) cell {
	return cell{column: column, value: fmt.Sprint(value), isNumber: true}
}

func optional[N int | float64](column string, value *N) cell {
	if value == nil {
		return text(column, "")
	}
	return number(column, *value)
}

// AsText keeps a spreadsheet from taking a cell of a CSV for a formula.
func AsText(value string) string {
	if strings.IndexAny(value, "=+-@＝＋－＠\t\r") == 0 {
		return "'" + value
	}
	return value
}

// blankUnless returns some cells as they are if their values are known, and otherwise empty.
func blankUnless(known bool, cells ...cell) row {
	if known {
		return cells
	}
	var blanks row
	for _, c := range cells {
		blanks = append(blanks, text(c.column, ""))
	}
	return blanks
}

func (s sheet) heading() (heading []string) {
	for _, c := range s[0] {
		heading = append(heading, c.column)
	}
	return heading
}

// writeCSV writes the sheet in UTF-8, for a program to read.
func (s sheet) writeCSV(out io.Writer) error {
	records := [][]string{s.heading()}
	for _, r := range s {
		var record []string
		for _, c := range r {
			if !c.isNumber {
				c.value = AsText(c.value)
			}
			record = append(record, c.value)
		}
		records = append(records, record)
	}
	return csv.NewWriter(out).WriteAll(records)
}

func (s sheet) fill(book *excelize.File, name string) error {
	_, err := book.NewSheet(name) // unless it is there already
	err = errors.Join(err,
		book.SetSheetRow(name, "A1", new(s.heading())),
		book.SetColWidth(name, "A", "BZ", 18),
		book.SetPanes(name, &excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2"}),
	)
	if err != nil {
		return err
	}
	for i, r := range s {
		for column, c := range r {
			place, _ := excelize.CoordinatesToCellName(column+1, i+2) // counted from 1, and below the heading
			set := book.SetCellStr
			if c.isNumber {
				set = book.SetCellDefault
			}
			if err := set(name, place, c.value); err != nil {
				return err
			}
		}
	}
	return nil
}

func passOrFail(passed bool) string {
	if passed {
		return "pass"
	}
	return "fail"
}
