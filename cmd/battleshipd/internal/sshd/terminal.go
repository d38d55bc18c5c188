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

// terminal is the visitor's end of a session. If they have asked for a window, it is a tty.Terminal.
type terminal struct {
	ctx      context.Context
	channel  ssh.Channel
	keyboard keyboard
	onKeys   func()
	line     []byte // what is left of the one that readLine returned

	ownFrames, sharedFrames *rate.Limiter

	hasWindow        bool
	env              map[string]string // what the visitor has said of their terminal
	started          bool
	columns, rows    atomic.Uint32
	resized, changed chan struct{} // the first tells of a new size at once, and the second when it may be drawn
}

func newTerminal(ctx context.Context, channel ssh.Channel, sharedFrames *rate.Limiter) *terminal {
	t := &terminal{
		ctx: ctx, channel: channel, keyboard: keyboard{arrived: make(chan struct{}, 1)},
		ownFrames: rate.NewLimiter(ownPerSecond, ownBurst), sharedFrames: sharedFrames,
		env:     map[string]string{"LANG": "C.UTF-8"}, // since many clients say nothing of it
		resized: make(chan struct{}, 1), changed: make(chan struct{}, 1),
	}
	go t.passOnSizes()
	return t
}

// A client may claim any size, but nothing is drawn larger than this.
const (
	maxColumns = 400
	maxRows    = 200
)

func (t *terminal) resize(columns, rows uint32) {
	t.columns.Store(min(columns, maxColumns))
	t.rows.Store(min(rows, maxRows))
}

// passOnSizes has the window drawn for only the latest of the sizes that come while it waits.
func (t *terminal) passOnSizes() {
	for {
		select {
		case <-t.resized:
			t.awaitResize()
			signal(t.changed)
		case <-t.ctx.Done():
			return
		}
	}
}

func (t *terminal) Size() (columns, rows int) {
	if t.columns.Load() == 0 || t.rows.Load() == 0 {
		return 80, 24
	}
	return int(t.columns.Load()), int(t.rows.Load())
}

// Read is for a loop that does not edit its lines, as with a screen reader or a dumb terminal.
func (t *terminal) Read(text []byte) (n int, err error) {
	if !t.hasWindow {
		return rawTerminal{t}.Read(text)
	}
	if len(t.line) == 0 {
		t.line, err = readLine(rawTerminal{t}, t)
	}
	n = copy(text, t.line)
	t.line = t.line[n:]
	return n, err
}

// rawTerminal is a tty.Raw, which reads each key as it comes.
type rawTerminal struct {
	*terminal
}

func (t rawTerminal) Read(keys []byte) (int, error) {
	const step = 128 // bytes, which is more than anybody types ahead
	n, left := t.keyboard.read(t.ctx, keys[:min(len(keys), step)])
	if n == 0 {
		return 0, io.EOF
	}
	pressed := n
	if keys[0] == '\x1b' { // arrows, clicks or the wheel, which take several bytes each
		pressed = bytes.Count(keys[:n], keys[:1])
	}
	t.awaitKeys(pressed, n+left > step)
	t.onKeys()
	return n, nil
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
func (t *terminal) MakeRaw(context.Context) (tty.Raw, error) { return rawTerminal{t}, nil }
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
			signal(t.resized)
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
