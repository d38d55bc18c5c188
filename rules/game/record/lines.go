package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/battleship/battleship/rules/prose"
)

// maxSize is the largest file that is read, in bytes.
const maxSize = 1 << 20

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

// Lines reads a file that begins "battleship KIND VERSION", however an editor
// saved it, and returns the lines after that which are not blank or comments.
func Lines(r io.Reader, kind string, newest int) ([]Line, error) {
	var data bytes.Buffer
	data.Grow(4096)
	if _, err := data.ReadFrom(io.LimitReader(r, maxSize+1)); err != nil {
		return nil, err
	}
	if data.Len() > maxSize {
		return nil, ErrTooLarge
	}
	text := strings.ReplaceAll(strings.ReplaceAll(decode(data.Bytes()), "\r\n", "\n"), "\r", "\n")
	// Byte-order marks, zero-width spaces, and the end-of-file mark of old editors.
	for _, invisible := range []string{"\ufeff", "\u200b", "\x1a"} {
		text = strings.ReplaceAll(text, invisible, "")
	}
	lines, number := make([]Line, 0, 128), 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, Line{number, line})
		}
	}
	if len(lines) == 0 {
		return nil, Line{Number: 1}.Blame(fmt.Errorf("%w: the file is empty", ErrFormat))
	}
	if err := checkVersion(lines[0].Text, kind, newest); err != nil {
		return nil, lines[0].Blame(err)
	}
	return lines[1:], nil
}

// decode turns UTF-16 into UTF-8. A zero among the first two bytes gives it
// away even without a byte-order mark.
func decode(data []byte) string {
	var order binary.ByteOrder
	switch {
	case len(data) < 2:
		return string(data)
	case data[0] == 0xff && data[1] == 0xfe || data[1] == 0:
		order = binary.LittleEndian
	case data[0] == 0xfe && data[1] == 0xff || data[0] == 0:
		order = binary.BigEndian
	default:
		return string(data)
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

func checkVersion(line, kind string, newest int) error {
	words := strings.Fields(strings.ToLower(uncomment(line)))
	if len(words) == 3 && words[0] == "battleship" && words[1] == kind {
		switch n, _ := strconv.Atoi(words[2]); {
		case n > newest:
			return fmt.Errorf("this %s is %w (format version %d; this one reads up to %d)", kind, ErrNewer, n, newest)
		case n >= 1:
			return nil
		}
	}
	return fmt.Errorf(`%w: a %s begins "battleship %[2]s %d"`, ErrFormat, kind, newest)
}

func uncomment(text string) string {
	text, _, _ = strings.Cut(text, "#")
	return strings.TrimSpace(text)
}

// cutWord splits off the first word, in lower case and without a final colon.
func cutWord(text string) (word, rest string) {
	end := len(text)
	for i, r := range text {
		if (r <= ' ' || r > unicode.MaxASCII) && unicode.IsSpace(r) {
			end = i
			break
		}
	}
	return strings.ToLower(strings.TrimSuffix(text[:end], ":")), strings.TrimSpace(text[end:])
}

// Plain is prose.Plain, which new code should call.
func Plain(text string) string {
	return prose.Plain(text)
}
