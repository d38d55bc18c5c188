package term

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"time"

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
	go m.outlastStops()
	return m, nil
}

// outlastStops goes raw again whenever the job is continued: whoever stopped it,
// the shell has since put its own mode back.
func (m *rawMode) outlastStops() {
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

func (m *rawMode) reenter() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.left {
		readline.MakeRaw(m.fd)
	}
}

func (m *rawMode) leave() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.left {
		m.left = true
		close(m.done)
		readline.Restore(m.fd, m.found)
	}
}

// suspend stops the job until fg. Without job control the system ignores the
// request, so the wait has a limit.
func (m *rawMode) suspend() {
	resumed := make(chan os.Signal, 1)
	notifyContinue(resumed)
	defer signal.Stop(resumed)
	readline.Restore(m.fd, m.found)
	stopJob()
	select {
	case <-resumed:
	case <-time.After(300 * time.Millisecond):
	}
	m.reenter()
}
