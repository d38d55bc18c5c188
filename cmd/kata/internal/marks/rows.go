package marks

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/course"
)

// This file is the columns of the CSV, and of the workbook.

func (c Class) sheetOf(rowOf func(Student) row) (s sheet) {
	for _, student := range c.Students {
		s = append(s, rowOf(student))
	}
	return s
}

// WriteCSV writes the marks.
func (c Class) WriteCSV(out io.Writer) error {
	return c.sheetOf(c.row).writeCSV(out)
}

// WriteEvidence writes the evidence, as CSV.
func (c Class) WriteEvidence(out io.Writer) error {
	return c.sheetOf(c.evidenceRow).writeCSV(out)
}

// WriteExcel writes both, as the two sheets of a workbook.
func (c Class) WriteExcel(out io.Writer) error {
	return writeExcel(out, c.sheetOf(c.row), c.sheetOf(c.evidenceRow))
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
		l, isMarked := s.lesson(n)
		for _, check := range l.Checks {
			mark := text(fmt.Sprintf("lesson%d_%s", n, check.Name), passOrFail(check.Passed))
			checks = append(checks, row{mark}.blankUnless(isMarked)...)
		}
		statuses = append(statuses, text(fmt.Sprintf("lesson%d_status", n), string(l.Status)))
	}
	return slices.Concat(checks, row{optional("total", s.Total), s.notesCell(), optional("own_total", s.OwnTotal)},
		statuses, row{number("out_of", s.OutOf)}.blankUnless(s.Total != nil))
}

func projectCells(s Student) row {
	p := cmp.Or(s.Project, &Project{})
	tested := cmp.Or(p.Tested, &Tested{})
	var works row
	for i := range accept.Stages {
		passes := i < len(p.Works.Checks) && p.Works.Checks[i].Passed
		works = append(works, text(fmt.Sprint("stage", i+1), passOrFail(passes)))
	}
	shares := row{number("noticed_percent", tested.percent()), optional("coverage_percent", tested.Coverage)}
	return slices.Concat(
		append(works, number("works", p.Works.Stages)).blankUnless(s.isMarked()),
		row{number("tested", tested.Mark)}.blankUnless(p.Tested != nil),
		shares.blankUnless(tested.Faults > 0),
		row{optional("total", s.Total), number("out_of", s.OutOf)}.blankUnless(s.Total != nil),
		row{text("status", string(s.Status)), s.notesCell()})
}

func (t Tested) percent() int {
	return 100 * t.Noticed / max(1, t.Faults)
}
