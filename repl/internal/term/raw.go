package term

import (
	"context"
	"os"
	"os/signal"
	"sync"

	"github.com/chzyer/readline"
)

// rawMode is a terminal that sends each key as it is pressed.
type rawMode struct {
	fd    int
	found *readline.State
	done  chan struct{}

	mu   sync.Mutex
	left bool
}

// enterRaw also arranges to leave when ctx ends, whatever else is blocked.
func enterRaw(ctx context.Context, fd int) (*rawMode, error) {
	found, err := readline.MakeRaw(fd)
	if err != nil {
		return nil, err
	}
	m := &rawMode{fd: fd, found: found, done: make(chan struct{})}
	context.AfterFunc(ctx, m.leave)
	go m.stayRaw()
	return m, nil
}

// stayRaw goes raw again whenever the job is continued: whoever stopped it,
// the shell has since put its own mode back.
func (m *rawMode) stayRaw() {
	continued := make(chan os.Signal, 1)
	notifyContinue(continued)
	defer signal.Stop(continued)
	for {
		select {
		case <-continued:
			m.reenter()
		case <-m.done:
			return
		}
	}
}

// reenter does nothing in the background, since touching the terminal from
// there would stop the job again.
func (m *rawMode) reenter() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.left && !inBackground(m.fd) {
		readline.MakeRaw(m.fd)
	}
}

func (m *rawMode) leave() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.left {
		return
	}
	m.left = true
	close(m.done)
	if !inBackground(m.fd) {
		readline.Restore(m.fd, m.found)
	}
}

// suspend stops the job until fg, or until ctx ends.
func (m *rawMode) suspend(ctx context.Context) {
	readline.Restore(m.fd, m.found)
	stopUntilForeground(ctx, m.fd)
	m.reenter()
}
