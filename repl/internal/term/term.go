// Package term reads lines from a person or a script. It holds every way round
// the faults of readline, each with its reason.
package term

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chzyer/readline"
)

// maxLine is the longest line that is accepted, in bytes.
const maxLine = 4096

// Refusal is an error for one line, after which reading can go on.
type Refusal string

// Error returns the reason.
func (r Refusal) Error() string { return string(r) }

const (
	tooLong     Refusal = "that line is over 4 KB, so it was ignored"
	notText     Refusal = "that line is not valid UTF-8 text, so it was ignored"
	controlCode Refusal = "that line holds a control code, so it was ignored"
)

// Completer lists the words that may follow the finished words of a line.
type Completer func(before []string) []string

// Reader is a source of lines.
type Reader interface {
	// ReadLine returns a line that is safe to show, or a Refusal. It returns
	// io.EOF when the input ends, the person leaves or ctx ends, and must not
	// be called again after that.
	ReadLine(ctx context.Context, prompt string) (string, error)
	// Close leaves the terminal as it was found.
	Close()
}

// Open returns a line editor if that is allowed and both streams are terminals,
// and a plain reader otherwise: on a pipe, readline takes control bytes for keys.
func Open(ctx context.Context, in io.Reader, out io.Writer, mayEdit bool, complete Completer) Reader {
	inFile, _ := in.(*os.File)
	outFile, _ := out.(*os.File)
	typed, shown := isTerminal(inFile), isTerminal(outFile)
	if typed && shown && mayEdit {
		if e, err := newEditor(ctx, inFile, outFile, complete); err == nil {
			return e
		}
	}
	return newPlain(in, out, !typed || !shown)
}

func isTerminal(file *os.File) bool {
	return file != nil && readline.IsTerminal(int(file.Fd()))
}

// Width returns the number of columns, and whether out is a terminal at all. It
// is 80 if there is no better answer: at 0, readline's left arrow never returns.
func Width(out io.Writer) (columns int, ok bool) {
	file, _ := out.(*os.File)
	if ok = isTerminal(file); ok {
		columns, _, _ = readline.GetSize(int(file.Fd()))
	}
	if columns <= 0 {
		columns = 80
	}
	return columns, ok
}

// vet refuses what is not plain text.
func vet(line string) (string, error) {
	line = strings.NewReplacer("\t", " ", "\ufeff", "").Replace(line)
	switch {
	case len(line) > maxLine:
		return "", tooLong
	case strings.ContainsFunc(line, unicode.IsControl), strings.ContainsRune(line, poison):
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

type reading struct {
	line string
	err  error
}

// await gives up on a read, which cannot itself be interrupted, when ctx ends.
func await(ctx context.Context, read func() (string, error)) (string, error) {
	if ctx.Err() != nil {
		return "", io.EOF
	}
	done := make(chan reading, 1)
	go func() {
		line, err := read()
		done <- reading{line, err}
	}()
	select {
	case r := <-done:
		return r.line, r.err
	case <-ctx.Done():
		return "", io.EOF
	}
}

// IsRefusal reports whether reading can go on after err.
func IsRefusal(err error) bool {
	var refusal Refusal
	return errors.As(err, &refusal)
}
