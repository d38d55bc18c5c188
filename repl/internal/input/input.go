// Package input makes sense of the words of a command. Squares and placements are
// package notation's.
package input

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/notation"
)

// Command splits a line into its first word, in lower case, and the rest as typed. It skips words
// that say nothing, such as "please". An invite that has been pasted is the command join.
func Command(line string) (word, rest string) {
	if isInvite(line) {
		return "join", strings.TrimSpace(line)
	}
	word = strings.TrimSpace(line)
	if end := strings.IndexFunc(word, unicode.IsSpace); end >= 0 {
		rest = strings.TrimSpace(word[end:])
		word = word[:end]
	}
	word = notation.Fold(word)
	if bare := strings.TrimFunc(word, isPunctuation); bare != "" {
		word = bare
	}
	if rest == "" {
		return word, rest
	}
	switch word {
	case "show", "please", "me", "the":
		return Command(rest)
	case "my", "your", "enemy": // "my row b" is "row b my"
		next, more := Command(rest)
		return next, strings.TrimSpace(more + " " + word)
	}
	return word, rest
}

// isInvite knows a line with a link in it, the command that joins over SSH, and a bare code.
func isInvite(line string) bool {
	const codeLength, codeLetters = 16, "abcdefghijklmnopqrstuvwxyz234567"
	words := strings.Fields(line)
	for i, word := range words {
		isLink := strings.Contains(word, "/join/") && (i == 0 || strings.Contains(word, "://"))
		isCode := len(words) == 1 && len(word) == codeLength && strings.Trim(word, codeLetters) == ""
		if isLink || isCode || word == "join" && words[0] == "ssh" {
			return true
		}
	}
	return false
}

func isPunctuation(r rune) bool {
	return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

// IsCourtesy reports whether some text adds nothing to the command before it.
func IsCourtesy(text string) bool {
	courtesies := []string{"please", "me", "my", "your", "enemy", "the", "game", "all", "ships"}
	for _, word := range notation.Words(text) {
		if !slices.Contains(courtesies, word) {
			return false
		}
	}
	return true
}

// ReadRow reads a row's letter.
func ReadRow(word string) (row int, ok bool) {
	c, err := space.Parse(notation.Fold(word) + "1")
	return c.Row, err == nil && c.Col == 1
}

// ReadColumn reads a column's number.
func ReadColumn(word string) (col int, ok bool) {
	c, err := space.Parse("a" + notation.Fold(word))
	return c.Col, err == nil
}

// WithoutPlease drops a "please" from the end of a command's arguments.
func WithoutPlease(args string) string {
	words := strings.Fields(args)
	if len(words) == 0 || !slices.Equal(notation.Words(words[len(words)-1]), []string{"please"}) {
		return args
	}
	return strings.TrimRight(strings.TrimSuffix(strings.TrimSpace(args), words[len(words)-1]), " \t,")
}

// Path reads the name of a file as a shell would have: without its quotes, and with
// ~ for the person's home folder.
func Path(typed string, getenv func(name string) string) string {
	for _, quote := range []string{`"`, `'`} {
		if len(typed) > 1 && strings.HasPrefix(typed, quote) && strings.HasSuffix(typed, quote) {
			typed = typed[1 : len(typed)-1]
			break
		}
	}
	home := getenv("HOME")
	if runtime.GOOS == "windows" && getenv("USERPROFILE") != "" {
		home = getenv("USERPROFILE")
	}
	if len(typed) > 1 && typed[0] == '~' && os.IsPathSeparator(typed[1]) && home != "" {
		return filepath.Join(home, typed[2:])
	}
	return typed
}
