package marks

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

var errInterrupted = errors.New("interrupted before every hand-in was judged")

// graded is one student's marks, on either track.
type graded interface {
	name() string
	row() row
	evidenceRow() row
	page() string
	gradescope() gradescopeJSON
}

// Forms writes a class's marks in each form that a teacher may want.
type Forms struct {
	Table     string // for a terminal
	WriteJSON func(io.Writer) error

	students []graded
}

func (f Forms) sheetOf(rowOf func(graded) row) (s sheet) {
	for _, student := range f.students {
		s = append(s, rowOf(student))
	}
	return s
}

// WriteCSV writes the marks.
func (f Forms) WriteCSV(out io.Writer) error {
	return f.sheetOf(graded.row).writeCSV(out)
}

// WriteEvidence writes the evidence, as CSV.
func (f Forms) WriteEvidence(out io.Writer) error {
	return f.sheetOf(graded.evidenceRow).writeCSV(out)
}

// WriteExcel writes both, as the two sheets of a workbook.
func (f Forms) WriteExcel(out io.Writer) error {
	return writeExcel(out, f.sheetOf(graded.row), f.sheetOf(graded.evidenceRow))
}

// WriteGradescope writes one student's results.json.
func (f Forms) WriteGradescope(out io.Writer) error {
	if len(f.students) != 1 {
		return fmt.Errorf("results for Gradescope are of one workspace, but there are %d", len(f.students))
	}
	return writeJSON(out, f.students[0].gradescope())
}

// Feedback returns a page for each student. The pages are plain text, so that nothing
// a student's code prints can become markup.
func (f Forms) Feedback() gosrc.Files {
	pages := gosrc.Files{}
	taken := map[string]bool{}
	for _, s := range f.students {
		name := fileName(s.name())
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprint(fileName(s.name()), "-", n)
		}
		taken[strings.ToLower(name)] = true
		pages[name+".txt"] = s.page()
	}
	return pages
}

// fileName makes a student's name one that is safe for a file on any system.
func fileName(student string) string {
	name := regexp.MustCompile(`[^\pL\pM\pN _-]`).ReplaceAllString(student, "_")
	if regexp.MustCompile(`(?i)^(|-.*|con|prn|aux|nul|com\d|lpt\d)$`).MatchString(name) {
		name = "_" + name
	}
	return fmt.Sprintf("%.60s", name)
}

type gradescopeJSON struct {
	Output string           `json:"output"`
	Format string           `json:"output_format"`
	Tests  []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	MaxScore int     `json:"max_score"`
	Output   string  `json:"output"`
	Format   string  `json:"output_format"`
}

// point is a test that earns one point or none, and explains only the second.
func point(name string, earned bool, whyNot string) gradescopeTest {
	if earned {
		return gradescopeTest{name, 1, 1, "", "text"}
	}
	return gradescopeTest{name, 0, 1, whyNot, "text"}
}

func writeJSON[T classJSON | projectsJSON | gradescopeJSON](out io.Writer, value T) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
