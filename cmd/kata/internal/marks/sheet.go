package marks

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

// heading names the columns. New ones go at the end.
func (c Class) heading() []string {
	heading := []string{"student"}
	for _, l := range c.Lessons {
		for check := range judge.Green + 1 {
			heading = append(heading, fmt.Sprintf("lesson%d_%v", l.Number, check))
		}
	}
	heading = append(heading, "total", "notes", "own_total")
	for _, l := range c.Lessons {
		heading = append(heading, fmt.Sprintf("lesson%d_status", l.Number))
	}
	return heading
}

func (s Student) row() []string {
	row := []string{s.Name}
	for _, g := range s.Grades {
		for _, result := range g.Results {
			if result.Passed {
				row = append(row, "pass")
			} else {
				row = append(row, "fail")
			}
		}
	}
	passed, earned := s.totals()
	row = append(row, strconv.Itoa(passed), strings.Join(s.notes(), ". "), strconv.Itoa(earned))
	for _, g := range s.Grades {
		row = append(row, string(g.Status))
	}
	return row
}

// WriteCSV writes the marks in UTF-8, for a program.
func (c Class) WriteCSV(out io.Writer) error {
	rows := [][]string{c.heading()}
	for _, s := range c.Students {
		row := s.row()
		for i, cell := range row {
			// This keeps a spreadsheet from taking the cell for a formula.
			if strings.IndexAny(cell, "=+-@＝＋－＠") == 0 {
				row[i] = "'" + cell
			}
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// WriteExcel writes the same columns as a workbook. Unlike a CSV, that leaves Excel
// nothing to guess: not the encoding, the separator, or whether 007 is a number.
func (c Class) WriteExcel(out io.Writer) error {
	const sheet = "Sheet1"
	book := excelize.NewFile()
	defer book.Close()
	heading := c.heading()
	err := errors.Join(
		book.SetSheetRow(sheet, "A1", &heading),
		book.SetColWidth(sheet, "A", "BZ", 18),
		book.SetPanes(sheet, &excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2"}),
	)
	for i, s := range c.Students {
		for column, text := range s.row() {
			cell, _ := excelize.CoordinatesToCellName(column+1, i+2)
			if strings.HasSuffix(heading[column], "total") {
				err = cmp.Or(err, book.SetCellDefault(sheet, cell, text)) // as a number
			} else {
				err = cmp.Or(err, book.SetCellStr(sheet, cell, text))
			}
		}
	}
	return cmp.Or(err, book.Write(out))
}
