// Package term reads lines from a person or a script. It holds every way round
// the faults of readline, each with its reason.
package term

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/battleship/battleship/repl/tty"
)

// ErrInterrupted means that news came before the line was finished. What has been
// typed is kept, and the next ReadLine carries on with it.
var ErrInterrupted = errors.New("interrupted by news")

// Redraw means that a key has taken the prompt off the screen. What has been typed is kept,
// unless that key cleared it, and the next ReadLine carries on.
type Redraw struct {
	Words string // that the person has asked to see
}

// Error lets a Redraw be returned in place of a line.
func (Redraw) Error() string { return "the prompt is to be shown again" }

// Reader is a source of lines.
type Reader interface {
	// ReadLine shows a prompt, and returns a line that is safe to show, a Refusal or a Redraw.
	// It returns ErrInterrupted if news is closed first; news may be nil.
	//
	// It returns io.EOF when the input ends, the person leaves or ctx ends, and
	// must not be called again after that.
	ReadLine(ctx context.Context, prompt string, news <-chan struct{}) (string, error)
	// SetPrivate begins or ends a time whose lines and output are secret. When it
	// ends, a terminal that can be cleared keeps nothing of them.
	SetPrivate(private bool)
	// SetStage has a stage fill the window from now on. With nil, the screen scrolls again.
	SetStage(stage Stage)
	// Paint draws the stage, if there is one. Afresh says that something else has written on the screen.
	Paint(afresh bool)
	// Close leaves the terminal as it was found.
	Close()
}

// Options says where lines come from, and what the terminal can do.
type Options struct {
	In       io.Reader
	Out      io.Writer
	Terminal tty.Terminal // or nil
	Edit     bool         // use the line editor, if the terminal has a keyboard
	CanClear bool         // the terminal understands escape sequences
	Complete Completer    // or nil
}

// Completer lists the words that may follow the finished words of a line.
type Completer func(before []string) []string

// Open returns a line editor if it may, and a plain reader otherwise: on a pipe,
// readline takes control bytes for keys.
func Open(ctx context.Context, o Options) Reader {
	secrets := &altScreen{out: o.Out, available: o.CanClear && o.Terminal != nil}
	interactive := o.Terminal != nil && o.Terminal.HasKeyboard()
	if interactive && o.Edit {
		if e, err := newEditor(ctx, o, secrets); err == nil {
			return e
		}
	}
	return &plain{in: bufio.NewReader(o.In), out: o.Out, terminal: o.Terminal, secrets: secrets, echo: !interactive}
}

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

// pendingRead lets a caller walk away from a read, which cannot itself be
// interrupted, and come back for its result later. Nothing is read unasked.
type pendingRead[T any] struct {
	done chan readResult[T] // nil unless a read is under way
}

type readResult[T any] struct {
	value T
	err   error
}

// wakers is what may end a wait before the read does. Any of them may be nil.
type wakers struct {
	news    <-chan struct{}
	changed <-chan struct{}
	frame   <-chan time.Time
}

var (
	errChanged   = errors.New("the window has changed")
	errNextFrame = errors.New("it is time for the next frame")
)

// await returns the result of read, or of the read that is already under way. It gives up with
// io.EOF when ctx ends, and with the error for whichever waker comes first.
func (p *pendingRead[T]) await(ctx context.Context, wake wakers, read func() (T, error)) (T, error) {
	var nothing T
	if ctx.Err() != nil {
		return nothing, io.EOF
	}
	if p.done == nil {
		done := make(chan readResult[T], 1)
		go func() {
			value, err := read()
			done <- readResult[T]{value, err}
		}()
		p.done = done
	}
	select {
	case result := <-p.done:
		p.done = nil
		return result.value, result.err
	case <-wake.news:
		return nothing, ErrInterrupted
	case <-wake.frame:
		return nothing, errNextFrame
	case <-wake.changed:
		return nothing, errChanged
	case <-ctx.Done():
		return nothing, io.EOF
	}
}
