package record

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/rules/prose/utf"
)

// The limits of a file, and of one of its lines apart from a comment, in bytes.
const (
	maxSize = 1024 * 1024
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
		first := Line{Number: 1}
		return nil, first.Blame(fmt.Errorf("%w: the file is empty", ErrFormat))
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
	data, err := io.ReadAll(utf.Decode(limited))
	if err != nil {
		return nil, err
	}
	if limited.N == 0 {
		return nil, ErrTooLarge
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	text = strings.ReplaceAll(text, "\r", "\n")
	// Stray byte-order marks, zero-width spaces, and old editors' end-of-file mark.
	for _, invisible := range []string{"\ufeff", "\u200b", "\x1a"} {
		text = strings.ReplaceAll(text, invisible, "")
	}

	var lines []Line
	number := 0
	for raw := range strings.Lines(text) {
		number++
		line := Line{Number: number, Text: strings.TrimSpace(raw)}
		if !isText(raw) {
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
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		end = len(text)
	}
	return strings.ToLower(strings.TrimSuffix(text[:end], ":")), strings.TrimSpace(text[end:])
}

// unwrap takes a record out of the mail or chat that it came in. It returns the lines that follow
// lines[first], are quoted as deeply, and come before any closing code fence or signature.
func unwrap(lines []Line, first int, kind string) ([]Line, error) {
	fenced := false
	for _, line := range lines[:first+1] {
		if err := checkOutsider(line); err != nil {
			return nil, err
		}
		fenced = fenced || strings.Contains(line.Text, "```")
	}
	_, depth := unquote(lines[first].Text)
	var inside []Line
	ended := false
	for _, line := range lines[first+1:] {
		text, quotes := unquote(line.Text)
		if text == "" || text[0] == '#' {
			continue
		}
		if !isMove(text) {
			if _, found := versionIn(text, kind); found {
				return nil, line.Blame(fmt.Errorf("a second %s begins here: keep only one in a file", kind))
			}
		}
		if quotes == depth && isClosing(text) {
			ended = true
		}
		if ended || quotes != depth {
			if err := checkOutsider(line); err != nil {
				return nil, err
			}
			continue
		}
		if fenced {
			text, ended = strings.CutSuffix(text, "```")
		}
		inside = append(inside, Line{Number: line.Number, Text: text})
	}
	return inside, nil
}

// unquote removes the marks that a reply puts before a line, and counts them.
func unquote(line string) (text string, depth int) {
	for strings.HasPrefix(line, ">") {
		line = strings.TrimSpace(line[1:])
		depth++
	}
	return line, depth
}

// isClosing reports whether a line is a code fence, or the start of a signature.
func isClosing(text string) bool {
	return text == "--" || strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
}

// checkOutsider refuses a move on a line that is to be left out, so that none is dropped in silence.
func checkOutsider(line Line) error {
	text, _ := unquote(line.Text)
	_, rest := cutWord(text)
	if word, _ := cutWord(rest); isMove(text) && slices.Contains(verbs(), word) {
		return line.Blame(errors.New("this move stands outside the record: put it with the others, or delete it"))
	}
	return nil
}

// withoutGoodbye drops the last lines of a message, such as "Thanks, Sam". They
// stand apart from the last move, and hold nothing that a record might.
func withoutGoodbye(lines []Line) []Line {
	end := len(lines)
	for end > 0 && isChat(lines[end-1].Text) {
		end--
	}
	if end == 0 || end == len(lines) || lines[end].Number == lines[end-1].Number+1 {
		return lines
	}
	return lines[:end]
}

func isChat(text string) bool {
	first, _ := cutWord(text)
	if first == "1" || first == "2" || isLikeHeader(text) {
		return false
	}
	if strings.HasPrefix(text, "Sent from ") { // the name of a phone may look like a square
		return true
	}
	for _, word := range notation.Words(text) {
		if _, err := space.Parse(word); err == nil || slices.Contains(verbs(), word) {
			return false
		}
	}
	return true
}

// isLikeHeader tells "frist 1" and "help hint odds" from "See you on Friday".
func isLikeHeader(text string) bool {
	first, _ := cutWord(text)
	if _, nearKey := prose.Nearest(first, keys()); !nearKey {
		return false
	}
	var trial header
	return len(strings.Fields(text)) <= 2 || strings.ContainsAny(text, "0123456789=") || trial.read(text) == nil
}
