package record

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/battleship/battleship/rules/prose"
)

// The limits of a file, and of one of its lines apart from a comment, in bytes.
const (
	maxSize = 1 << 20
	maxLine = 8192
)

// The reasons to refuse a file as a whole.
var (
	ErrTooLarge = errors.New("over 1 MB, the limit for a record")
	ErrNewer    = errors.New("from a newer version of Battleship")
	ErrFormat   = errors.New("not in the expected format")
)

// Line is one line of a file, without the spaces around it.
type Line struct {
	Number int
	Text   string
}

// Blame returns err as a fault of this line.
func (l Line) Blame(err error) error {
	return fmt.Errorf("line %d: %w", l.Number, err)
}

// Lines finds the line "battleship KIND VERSION" in a file, and returns the lines
// after it that are not blank or comments. It leaves out what an editor, mail or
// chat has put around them.
func Lines(r io.Reader, kind string, newest int) ([]Line, error) {
	lines, err := textLines(r)
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return nil, Line{Number: 1}.Blame(fmt.Errorf("%w: the file is empty", ErrFormat))
	}
	for i, line := range lines {
		version, found := versionIn(line.Text, kind)
		if found && version > newest {
			return nil, line.Blame(fmt.Errorf(
				"this %s is %w (format version %d; this one reads up to %d)", kind, ErrNewer, version, newest))
		}
		if found {
			return unwrap(lines, i, kind)
		}
	}
	return nil, lines[0].Blame(fmt.Errorf(`%w: a %s begins "battleship %[2]s 1"`, ErrFormat, kind))
}

// textLines returns the lines of a file that are not blank or comments.
func textLines(r io.Reader) ([]Line, error) {
	limited := &io.LimitedReader{R: r, N: maxSize + 1}
	var data bytes.Buffer
	data.Grow(4096) // enough for most games
	if _, err := data.ReadFrom(prose.Decode(limited)); err != nil {
		return nil, err
	}
	if limited.N == 0 {
		return nil, ErrTooLarge
	}
	text := strings.ReplaceAll(data.String(), "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	// Stray byte-order marks, zero-width spaces, and old editors' end-of-file mark.
	for _, invisible := range []string{"\ufeff", "\u200b", "\x1a"} {
		text = strings.ReplaceAll(text, invisible, "")
	}

	allText := isText(text) // so that each line need not be asked
	lines := make([]Line, 0, 256)
	number := 0
	for raw := range strings.Lines(text) {
		number++
		line := Line{number, strings.TrimSpace(raw)}
		if !allText && !isText(raw) {
			return nil, line.Blame(fmt.Errorf("this is not UTF-8 text, so it is %w: save it as UTF-8", ErrFormat))
		}
		if len(line.Text) > maxLine && len(uncomment(line.Text)) > maxLine {
			return nil, line.Blame(fmt.Errorf("%w: the line is over 8 KB", ErrFormat))
		}
		if line.Text != "" && line.Text[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

func isText(text string) bool {
	return utf8.ValidString(text) && !strings.Contains(text, "\x00")
}

// versionIn reads a line such as "battleship record 1".
func versionIn(line, kind string) (version int, found bool) {
	line, _ = unquote(line)
	words := strings.Fields(strings.ToLower(uncomment(strings.Trim(line, "`"))))
	if len(words) != 3 || words[0] != "battleship" || words[1] != kind {
		return 0, false
	}
	version, err := strconv.Atoi(words[2])
	return version, err == nil && version >= 1
}

func uncomment(text string) string {
	text, _, _ = strings.Cut(text, "#")
	return strings.TrimSpace(text)
}

// cutWord splits off the first word, in lower case and without a final colon.
func cutWord(text string) (word, rest string) {
	end := len(text)
	for i, r := range text {
		if unicode.IsSpace(r) {
			end = i
			break
		}
	}
	return strings.ToLower(strings.TrimSuffix(text[:end], ":")), strings.TrimSpace(text[end:])
}
