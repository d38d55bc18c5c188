// Package term reads lines from a person or a script. It holds every way round
// the faults of readline, each with its reason.
package term

import (
	"bufio"
	"context"
	"errors"
	"io"

	"github.com/battleship/battleship/repl/tty"
)

// ErrInterrupted means that news came before the line was finished. What has been
// typed is kept, and the next ReadLine carries on with it.
var ErrInterrupted = errors.New("interrupted by news")

// Redraw means that a key has taken the prompt off the screen. What has been typed is kept,
// unless that key cleared it, and the next ReadLine carries on.
type Redraw struct {
	Rows       int    // that were printed
	Words      string // that the person has asked to see
	ScreenLost bool   // nothing that was in view is still there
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
	// SetStage fills the screen above the prompt, and draws it. With nil, the screen scrolls again.
	SetStage(stage Stage)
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
	Complete Completer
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
