package term

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxLine is the longest line that is accepted, in bytes.
const maxLine = 4096

// controlMark stands in the line for a control code, so that the line is refused
// and the code is never echoed.
const controlMark = '␛'

// Refusal is an error for one line, after which reading can go on.
type Refusal string

// Error returns the reason.
func (r Refusal) Error() string { return string(r) }

const (
	tooLong     Refusal = "that line is over 4 KB, so it was ignored"
	notText     Refusal = "that line is not valid UTF-8 text, so it was ignored"
	controlCode Refusal = "that line holds a control code, so it was ignored"
)

// IsRefusal reports whether err is a Refusal.
func IsRefusal(err error) bool {
	var refusal Refusal
	return errors.As(err, &refusal)
}

// checkLine refuses what is not plain text.
func checkLine(line string) (string, error) {
	line = strings.NewReplacer("\t", " ", "\ufeff", "").Replace(line)
	switch {
	case len(line) > maxLine:
		return "", tooLong
	case strings.ContainsFunc(line, unicode.IsControl), strings.ContainsRune(line, controlMark):
		return "", controlCode
	case strings.ContainsRune(line, utf8.RuneError):
		return "", notText
	}
	return line, nil
}

// invisible reports whether r could reverse, break or hide the text around it.
func invisible(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Zl, unicode.Zp)
}
