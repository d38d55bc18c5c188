package sshd

import (
	"bytes"
	"context"
	"io"
	"slices"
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
	resetIdle func()
	typing    *rate.Limiter

	hasWindow     bool
	env           map[string]string // what the visitor has said of their terminal
	started       bool
	columns, rows atomic.Uint32
	changed       chan struct{}
}

// A client may claim any size, but nothing is drawn larger than this.
const (
	maxColumns = 400
	maxRows    = 200
)

func (t *terminal) resize(columns, rows uint32) {
	t.columns.Store(min(columns, maxColumns))
	t.rows.Store(min(rows, maxRows))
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

// Read takes keys no faster than a person could send them, and puts off the idle limit.
func (t *terminal) Read(keys []byte) (int, error) {
	n, err := t.channel.Read(keys[:min(len(keys), burstOfBytes)])
	if t.typing.WaitN(t.ctx, n) != nil {
		return 0, io.EOF
	}
	t.resetIdle()
	return n, err
}

// Write begins each new line with a carriage return, as a terminal's driver would.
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

// Ctrl-Z does nothing, since a visitor has no shell to go back to.
func (t *terminal) Suspend(context.Context) {}
func (t *terminal) DisableSuspend()         {}

// answerRequests answers the client's requests until one starts the game, and returns its command. Called
// again, it answers them until they end.
func (t *terminal) answerRequests(requests <-chan *ssh.Request) (command string, started bool) {
	for r := range requests {
		var window struct {
			Kind                         string
			Columns, Rows, Width, Height uint32
			Modes                        string
		}
		var size struct{ Columns, Rows, Width, Height uint32 }
		var line struct{ Command string }
		var variable struct{ Name, Value string }
		switch {
		case r.Type == "window-change" && ssh.Unmarshal(r.Payload, &size) == nil:
			t.resize(size.Columns, size.Rows)
			r.Reply(true, nil)
		case !t.started && r.Type == "pty-req" && ssh.Unmarshal(r.Payload, &window) == nil:
			t.hasWindow = true
			t.env["TERM"] = window.Kind
			t.resize(window.Columns, window.Rows)
			r.Reply(true, nil)
		case !t.started && r.Type == "env" && ssh.Unmarshal(r.Payload, &variable) == nil:
			// Any other variable, such as HOME, would speak of the server's own files.
			isAllowed := slices.Contains([]string{"COLORTERM", "NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE"}, variable.Name)
			if isAllowed {
				t.env[variable.Name] = variable.Value
			}
			r.Reply(isAllowed, nil)
		case !t.started && (r.Type == "shell" || r.Type == "exec" && ssh.Unmarshal(r.Payload, &line) == nil):
			t.started = true
			r.Reply(true, nil)
			return line.Command, true
		default:
			r.Reply(false, nil)
		}
	}
	return "", false
}
