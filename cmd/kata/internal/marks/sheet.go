package marks

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"
)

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
	return cell{column, value, false}
}

func number[N int | float64](column string, value N) cell {
	return cell{column, fmt.Sprint(value), true}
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

func (r row) blankUnless(known bool) row {
	for i := range r {
		if !known {
			r[i] = text(r[i].column, "")
		}
	}
	return r
}

func (s sheet) heading() (heading []string) {
	for _, c := range s[0] {
		heading = append(heading, c.column)
	}
	return heading
}

// writeCSV writes it in UTF-8, for a program.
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

// writeExcel writes a workbook. Unlike a CSV, that leaves Excel nothing to guess: not the
// encoding, the separator, or whether 007 is a number.
func writeExcel(out io.Writer, marks, evidence sheet) error {
	book := excelize.NewFile()
	defer book.Close()
	_, err := book.NewSheet("Evidence")
	return cmp.Or(err, marks.fill(book, "Sheet1"), evidence.fill(book, "Evidence"), book.Write(out))
}

func (s sheet) fill(book *excelize.File, name string) error {
	heading := s.heading()
	err := errors.Join(
		book.SetSheetRow(name, "A1", &heading),
		book.SetColWidth(name, "A", "BZ", 18),
		book.SetPanes(name, &excelize.Panes{Freeze: true, XSplit: 1, YSplit: 1, TopLeftCell: "B2"}),
	)
	for i, r := range s {
		for column, c := range r {
			place, _ := excelize.CoordinatesToCellName(column+1, i+2)
			if c.isNumber {
				err = cmp.Or(err, book.SetCellDefault(name, place, c.value))
			} else {
				err = cmp.Or(err, book.SetCellStr(name, place, c.value))
			}
		}
	}
	return err
}

func passOrFail(passed bool) string {
	if passed {
		return "pass"
	}
	return "fail"
}
