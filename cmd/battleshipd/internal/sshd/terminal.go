package sshd

import (
	"bytes"
	"context"
	"io"
	"sync/atomic"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"github.com/battleship/battleship/repl/tty"
)

// Nobody types faster than this, though they may paste.
const (
	bytesPerSecond = 500
	burstOfBytes   = 8 << 10
)

// terminal is the visitor's end of a session. If they have asked for a window, it is a tty.Terminal,
// and its own tty.Raw, since their client has made it raw already.
type terminal struct {
	ctx       context.Context
	channel   ssh.Channel
	stayAwake func()
	typing    *rate.Limiter

	hasWindow     bool
	started       bool
	columns, rows atomic.Uint32
	changed       chan struct{}
}

func (t *terminal) resize(columns, rows uint32) {
	t.columns.Store(min(columns, 400))
	t.rows.Store(min(rows, 200))
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

func (t *terminal) Size() (columns, rows int) {
	if t.columns.Load() == 0 || t.rows.Load() == 0 {
		return 80, 24
	}
	return int(t.columns.Load()), int(t.rows.Load())
}

func (t *terminal) Read(keys []byte) (int, error) {
	n, err := t.channel.Read(keys[:min(len(keys), burstOfBytes)])
	if t.typing.WaitN(t.ctx, n) != nil {
		return 0, io.EOF
	}
	t.stayAwake()
	return n, err
}

// Write does what a terminal's driver would.
func (t *terminal) Write(text []byte) (int, error) {
	sent := text
	if t.hasWindow {
		sent = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	if _, err := t.channel.Write(sent); err != nil {
		return 0, err
	}
	return len(text), nil
}

func (t *terminal) HasKeyboard() bool                        { return true }
func (t *terminal) MakeRaw(context.Context) (tty.Raw, error) { return t, nil }
func (t *terminal) Changed() <-chan struct{}                 { return t.changed }
func (t *terminal) Close() error                             { return nil }

// There is no shell to go back to.
func (t *terminal) Suspend(context.Context) {}
func (t *terminal) DisableSuspend()         {}
