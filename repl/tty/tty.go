// Package tty is the terminal, as the loop needs it. Open gives the one that this process was
// started on. Nothing else in the game touches a terminal's descriptors or signals, so the loop
// can as well run on a Terminal that is in memory, or at the far end of a connection.
package tty

import (
	"context"
	"io"
	"os"
	"os/signal"
	"sync"

	"github.com/chzyer/readline"
	"github.com/mattn/go-isatty"
)

// Terminal is a window that the loop's output goes to.
type Terminal interface {
	// Size returns the size of the window, as it is now.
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

// Open returns the reader to use in place of in, and the terminal that out goes to. That is nil if
// out is a file or a pipe.
func Open(ctx context.Context, in io.Reader, out io.Writer) (io.Reader, Terminal) {
	keyboard, _ := in.(*os.File)
	if isTerminal(keyboard) {
		in = inForeground(ctx, keyboard)
	} else {
		keyboard = nil
	}
	if screen, _ := out.(*os.File); isTerminal(screen) {
		return in, device{keyboard: keyboard, screen: screen}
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
	if columns <= 0 {
		columns = 80
	}
	if rows <= 0 {
		rows = 24
	}
	return columns, rows
}

func (d device) HasKeyboard() bool {
	return d.keyboard != nil
}

func (d device) DisableSuspend() {
	ignoreSuspend()
}

// rawDevice is a real terminal in raw mode.
type rawDevice struct {
	io.Reader
	io.Writer
	fd       int
	original *readline.State // the mode to put back
	changed  chan struct{}
	done     chan struct{}

	mu     sync.Mutex
	closed bool
}

// MakeRaw also arranges to restore the terminal when ctx ends, whatever else is blocked.
func (d device) MakeRaw(ctx context.Context) (Raw, error) {
	r := &rawDevice{
		Reader: keysOf(ctx, d.keyboard), Writer: screenOf(d.screen), fd: int(d.keyboard.Fd()),
		changed: make(chan struct{}, 1), done: make(chan struct{}),
	}
	var err error
	if r.original, err = readline.MakeRaw(r.fd); err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { r.Close() })
	go r.followSignals()
	return r, nil
}

// followSignals restores raw mode after each resize, and each time that the program is continued.
// While it was stopped, the shell will have put its own mode back.
func (r *rawDevice) followSignals() {
	signals := make(chan os.Signal, 1)
	notifyRepaint(signals)
	defer signal.Stop(signals)
	for {
		select {
		case <-signals:
			r.reenter()
		case <-r.done:
			return
		}
		select {
		case r.changed <- struct{}{}:
		default: // the last has not been seen yet
		}
	}
}

// reenter puts the terminal in raw mode again. It does nothing in the background, since touching
// the terminal from there would stop the job again.
func (r *rawDevice) reenter() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed && !inBackground(r.fd) {
		readline.MakeRaw(r.fd)
	}
}

func (r *rawDevice) Changed() <-chan struct{} {
	return r.changed
}

func (r *rawDevice) Close() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return nil
	}
	r.closed = true
	close(r.done)
	if inBackground(r.fd) {
		return nil
	}
	return readline.Restore(r.fd, r.original)
}

func (r *rawDevice) Suspend(ctx context.Context) {
	r.mu.Lock() // or a resize just now would make it raw again, under the shell
	readline.Restore(r.fd, r.original)
	stopUntilForeground(ctx, r.fd)
	r.mu.Unlock()
	r.reenter()
}
