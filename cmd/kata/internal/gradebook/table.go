package gradebook

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/rules/prose/utf"
)

const maxTable = 16 << 20

// table is a CSV file, without its blank rows.
type table struct {
	rows      [][]string
	lines     []int // on which each row begins
	separator rune
	title     string // the lines above its headings
}

// ReadText reads a CSV file, in UTF-8 or UTF-16.
func ReadText(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(utf.Decode(io.LimitReader(file, maxTable+1)))
	if err != nil {
		return "", err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	switch {
	case len(data) > maxTable:
		return "", errors.New("it is over 16 MB")
	case strings.HasPrefix(text, "PK\x03") || strings.Contains(text, "\x00"):
		return "", errors.New("it is not text. Save it as CSV UTF-8")
	}
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) {
			return "", fmt.Errorf("line %d is not in UTF-8. Save it as CSV UTF-8", i+1)
		}
	}
	return text, nil
}

var quoted = regexp.MustCompile(`"[^"]*"`)

// parseTable reads a table from its headings on, if it can find them. The separator is whichever gives
// headings, since a spreadsheet's depends on its country. Failing that, it is the first row's.
func parseTable(text string, headingsIn func(rows [][]string) int) (t table, hasHeadings bool, err error) {
	body := text
	if strings.HasPrefix(strings.ToLower(text), "sep=") { // which Excel understands
		_, body, _ = strings.Cut(text, "\n")
		body = "\n" + body
	}
	likeliest := separatorOf(body)
	for _, separator := range []rune{likeliest, ',', ';', '\t'} {
		t, err := splitTable(body, separator)
		if first := headingsIn(t.rows); first >= 0 {
			t.title = strings.Join(strings.SplitAfter(text, "\n")[:t.lines[first]-1], "")
			t.rows, t.lines = t.rows[first:], t.lines[first:]
			return t, true, err
		}
	}
	t, err = splitTable(body, likeliest)
	return t, false, err
}

func separatorOf(text string) rune {
	first, _, _ := strings.Cut(quoted.ReplaceAllString(strings.TrimSpace(text), ""), "\n")
	for _, separator := range "\t;" {
		if count := strings.Count(first, string(separator)); count > 0 && count >= strings.Count(first, ",") {
			return separator
		}
	}
	return ','
}

func splitTable(text string, separator rune) (table, error) {
	t := table{separator: separator}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = t.separator
	reader.FieldsPerRecord = -1 // any number
	reader.TrimLeadingSpace = t.separator != '\t'
	for {
		row, err := reader.Read()
		if err == io.EOF {
			return t, nil
		}
		if err != nil {
			return t, err
		}
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		if line, _ := reader.FieldPos(0); strings.Join(row, "") != "" {
			t.rows, t.lines = append(t.rows, row), append(t.lines, line)
		}
	}
}

// fold makes "SIS User ID", "sis_user_id" and "SISUserID" one.
func fold(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFC.String(heading))
}

// column returns the index of the first of some headings that the table has, or -1.
func (t table) column(headings ...string) int {
	return indexOfHeading(t.rows[0], headings)
}

func indexOfHeading(row, headings []string) int {
	for _, heading := range headings {
		if i := slices.IndexFunc(row, func(h string) bool { return fold(h) == fold(heading) }); i >= 0 {
			return i
		}
	}
	return -1
}

func (t table) has(headings ...string) bool {
	return !slices.ContainsFunc(headings, func(heading string) bool { return t.column(heading) < 0 })
}

// cell returns a row's value under the first of some headings that the table has.
func (t table) cell(row []string, headings ...string) string {
	return at(row, t.column(headings...))
}

func at(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return row[column]
}

// padded returns a copy of a row, with just some number of cells.
func padded(row []string, cells int) []string {
	return append(slices.Clone(row), make([]string, cells)...)[:cells]
}

var plainNumber = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)$`)

// parseNumber reads a number, with a decimal point or a decimal comma.
func parseNumber(text string) (float64, error) {
	digits := strings.NewReplacer(",", ".", "−", "-", "–", "-", " ", "", "'", "").Replace(text)
	if !plainNumber.MatchString(digits) {
		return 0, fmt.Errorf("%s is not a number", prose.Quote(text))
	}
	return strconv.ParseFloat(digits, 64)
}
