// Package tty is the terminal, as the loop needs it. Open gives the one that this process was
// started on. Nothing else in the game touches a terminal's descriptors or signals, so the loop
// can as well run on a Terminal that is in memory, or at the far end of a connection.
package tty

import (
	"cmp"
	"context"
	"io"
	"os"

	"github.com/chzyer/readline"
	"github.com/mattn/go-isatty"
)

// Terminal is a window that the loop's output goes to.
type Terminal interface {
	// Size returns that of the window, as it is now.
	Size() (columns, rows int)
	// HasKeyboard reports whether the loop's input is typed there too, and is not a script.
	HasKeyboard() bool
	// MakeRaw has each key sent as it is pressed, until ctx ends or the result is closed.
	MakeRaw(ctx context.Context) (Raw, error)
	// DisableSuspend turns Ctrl-Z off for good, where the terminal itself acts on it.
	DisableSuspend()
}

// Raw is a terminal whose keys are read one by one, and whose cursor can be moved.
type Raw interface {
	io.ReadWriteCloser
	// Changed gets a value when the window is resized, or has been another program's.
	Changed() <-chan struct{}
	// Suspend is Ctrl-Z. It returns when the person is back, or ctx ends.
	Suspend(ctx context.Context)
}

// Open returns the way to read some input, and the terminal that some output goes to, or nil.
func Open(ctx context.Context, in io.Reader, out io.Writer) (io.Reader, Terminal) {
	keyboard, _ := in.(*os.File)
	if isTerminal(keyboard) {
		in = inForeground(ctx, keyboard)
	} else {
		keyboard = nil
	}
	if screen, _ := out.(*os.File); isTerminal(screen) {
		return in, device{keyboard, screen}
	}
	return in, nil
}

func isTerminal(file *os.File) bool {
	return file != nil && isatty.IsTerminal(file.Fd())
}

// device is a real terminal.
type device struct {
	keyboard *os.File // or nil
	screen   *os.File
}

// Size is 80 by 24 if there is no better answer.
func (d device) Size() (columns, rows int) {
	columns, rows, _ = readline.GetSize(int(d.screen.Fd()))
	return cmp.Or(max(0, columns), 80), cmp.Or(max(0, rows), 24)
}

func (d device) HasKeyboard() bool {
	return d.keyboard != nil
}

func (d device) DisableSuspend() {
	ignoreSuspend()
}
