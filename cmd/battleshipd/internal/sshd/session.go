package sshd

import (
	"context"
	"errors"
	"fmt"
	"net"
	"runtime/debug"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/time/rate"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/prose"
)

var (
	errIdle     = errors.New("you have been idle for a long time, so the connection is closed")
	errStopping = errors.New("the server is stopping. Your games are safe")
)

// session runs one visit, and then has the connection closed.
func (s *server) session(ctx context.Context, conn net.Conn, visitor *ssh.ServerConn, asked ssh.NewChannel) {
	channel, requests, err := asked.Accept()
	if err != nil {
		return
	}
	defer channel.Close()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	idle := time.AfterFunc(s.Idle, func() { stop(errIdle) })
	defer idle.Stop()
	t := &terminal{ctx: ctx, channel: channel, changed: make(chan struct{}, 1)}
	t.typing = rate.NewLimiter(bytesPerSecond, burstOfBytes)
	t.stayAwake = func() { idle.Reset(s.Idle) }
	command, started := t.awaitStart(requests)
	if !started {
		return
	}
	conn.SetDeadline(time.Time{})
	context.AfterFunc(ctx, func() { conn.SetDeadline(time.Now().Add(5 * time.Second)) })
	go func() {
		t.awaitStart(requests) // which goes on resizing
		stop(nil)
	}()
	v := visit{server: s, terminal: t, name: visitor.User(), address: conn.RemoteAddr().String()}
	v.key = wire.Fingerprint(visitor.Permissions.Extensions[keyExtension])
	status := uint32(0)
	if err := v.runSafely(ctx, command); err != nil {
		fmt.Fprintln(t, prose.Sentence(prose.Plain(err.Error())))
		status = 1
	}
	channel.SendRequest("exit-status", false, ssh.Marshal(struct{ Status uint32 }{status}))
}

// runSafely keeps one visitor's loop from ending everybody's games.
func (v visit) runSafely(ctx context.Context, command string) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			v.Log.Error("a visit failed", "error", fault, "stack", string(debug.Stack()))
			err = errors.New("something has gone wrong. Your games are safe")
		}
	}()
	err = v.run(ctx, command)
	if cause := context.Cause(ctx); cause == errIdle {
		return cause
	} else if cause != nil { // or else there is nobody left to tell
		return errStopping
	}
	return err
}

// awaitStart answers requests until one starts the game. After that, it answers them until they end.
func (t *terminal) awaitStart(requests <-chan *ssh.Request) (command string, started bool) {
	for r := range requests {
		var window struct {
			Kind                         string
			Columns, Rows, Width, Height uint32
			Modes                        string
		}
		var size struct{ Columns, Rows, Width, Height uint32 }
		var line struct{ Command string }
		switch {
		case r.Type == "window-change" && ssh.Unmarshal(r.Payload, &size) == nil:
			t.resize(size.Columns, size.Rows)
			r.Reply(true, nil)
		case !t.started && r.Type == "pty-req" && ssh.Unmarshal(r.Payload, &window) == nil:
			t.hasWindow = true
			t.resize(window.Columns, window.Rows)
			r.Reply(true, nil)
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
