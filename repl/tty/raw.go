package tty

import (
	"context"
	"io"
	"os"
	"os/signal"
	"sync"

	"github.com/chzyer/readline"
)

// rawDevice is a real terminal in raw mode.
type rawDevice struct {
	io.Reader
	io.Writer
	fd      int
	found   *readline.State
	changed chan struct{}
	done    chan struct{}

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
	if r.found, err = readline.MakeRaw(r.fd); err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { r.Close() })
	go r.followSignals()
	return r, nil
}

// followSignals goes raw again at each one. Whoever stopped the job, the shell has since put its
// own mode back.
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

// reenter does nothing in the background, since touching the terminal from
// there would stop the job again.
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
	return readline.Restore(r.fd, r.found)
}

func (r *rawDevice) Suspend(ctx context.Context) {
	r.mu.Lock() // or a resize just now would make it raw again, under the shell
	readline.Restore(r.fd, r.found)
	stopUntilForeground(ctx, r.fd)
	r.mu.Unlock()
	r.reenter()
}
