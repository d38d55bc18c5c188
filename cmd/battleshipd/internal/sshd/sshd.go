// Package sshd serves the game over SSH. A visitor gets the game's own loop, in this process, as a client
// of this server's own API. They get nothing else: no file, bot, shell, forwarding or signal.
package sshd

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/prose"
)

// Config is what Serve needs.
type Config struct {
	Service *service.Service
	API     http.Handler
	URL     remote.Address // by which others reach that API
	HostKey ssh.Signer
	Log     *slog.Logger
	Idle    time.Duration // if it is not the usual limit
}

// server is a running SSH server.
type server struct {
	Config
	coach    *semaphore.Weighted // works for one visitor at a time
	arrivals *rate.Limiter
	frames   *rate.Limiter // that all visitors share

	mu        sync.Mutex
	connected map[string]int // by address
	total     int
}

// Serve takes connections until ctx ends, and then waits for them to close.
func Serve(ctx context.Context, listener net.Listener, config Config) {
	s := &server{Config: config, coach: semaphore.NewWeighted(1), connected: map[string]int{}}
	s.arrivals = rate.NewLimiter(newPerSecond, maxConnections)
	s.frames = rate.NewLimiter(sharedPerSecond, sharedBurst)
	if s.Idle == 0 {
		s.Idle = idleTime
	}
	context.AfterFunc(ctx, func() { listener.Close() })
	var connections sync.WaitGroup
	defer connections.Wait()
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // it has run out of files, for now
			time.Sleep(time.Second / 10)
			continue
		}
		connections.Go(func() { s.connect(ctx, conn) })
	}
}

// connect serves one connection, which may have one session.
func (s *server) connect(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	conn.SetDeadline(time.Now().Add(loginTime))
	address, _, _ := net.SplitHostPort(conn.RemoteAddr().String())
	leave, refusal := s.admit(address)
	if leave == nil {
		return
	}
	defer leave()
	// A loop that is told to stop has a moment to give its terminal back.
	closeSoon := func() { time.AfterFunc(time.Second, func() { conn.Close() }) }
	cancelClose := context.AfterFunc(ctx, closeSoon)
	defer cancelClose()
	visitor, channels, requests, err := ssh.NewServerConn(newSlowConn(ctx, conn), s.authentication(ctx))
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	ctx, stop := context.WithCancel(ctx)
	var playing sync.WaitGroup
	defer playing.Wait()
	defer stop()
	hasSession := false
	for asked := range channels {
		if hasSession || asked.ChannelType() != "session" {
			asked.Reject(ssh.Prohibited, "this server has only the game")
			continue
		}
		hasSession = true
		playing.Go(func() { s.session(ctx, conn, visitor, asked, refusal) })
	}
}

// keyExtension names the key that a visitor has proved to be theirs.
const keyExtension = "key"

// authentication takes any key for a name that is free. A client whose keys are all refused, or which has
// none, goes on to a challenge with no questions, and is a guest.
func (s *server) authentication(ctx context.Context) *ssh.ServerConfig {
	config := &ssh.ServerConfig{MaxAuthTries: 20}
	config.AddHostKey(s.HostKey)
	databaseFailed := false
	config.PublicKeyCallback = func(c ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
		fingerprint := ssh.FingerprintSHA256(key)
		mayUse, err := s.Service.MayUse(ctx, c.User(), wire.Fingerprint(fingerprint))
		if err != nil {
			databaseFailed = true
		}
		if !mayUse {
			return nil, errors.New("that name is not this key's")
		}
		return &ssh.Permissions{Extensions: map[string]string{keyExtension: fingerprint}}, nil
	}
	config.KeyboardInteractiveCallback = func(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions,
		error) {
		if databaseFailed {
			return nil, errors.New("the database is failing")
		}
		return &ssh.Permissions{}, nil
	}
	return config
}

var (
	errIdle     = errors.New("you have been idle for a long time, so the connection is closed")
	errShutOut  = errors.New("the admin has removed you, or has shut your key out")
	errStopping = errors.New("the server is stopping. Your games are safe")
)

// session runs one visit, and then has the connection closed. A refusal is given here too, since a client
// shows nothing that is sent before its session.
func (s *server) session(
	ctx context.Context, conn net.Conn, visitor *ssh.ServerConn, asked ssh.NewChannel, refusal error,
) {
	channel, requests, err := asked.Accept()
	if err != nil {
		return
	}
	defer channel.Close()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	idle := time.AfterFunc(s.Idle, func() { stop(errIdle) })
	defer idle.Stop()
	t := newTerminal(ctx, channel, s.frames)
	t.onKeys = func() { idle.Reset(s.Idle) }
	go func() {
		if err := t.keyboard.receive(channel); err == errLongPaste {
			stop(err)
			io.Copy(io.Discard, channel)
		}
	}()
	command, started := t.answerRequests(requests)
	if !started {
		return
	}
	conn.SetDeadline(time.Time{})
	context.AfterFunc(ctx, func() { conn.SetDeadline(time.Now().Add(goodbyeTime)) })
	go func() {
		t.answerRequests(requests) // changes of size, until the visitor leaves
		stop(nil)
	}()
	v := visit{server: s, terminal: t, stop: stop, name: visitor.User(), address: conn.RemoteAddr().String()}
	v.key = wire.Fingerprint(visitor.Permissions.Extensions[keyExtension])
	status := uint32(0)
	if err = refusal; err == nil {
		err = v.runSafely(ctx, command)
	}
	if err != nil {
		fmt.Fprintln(t, prose.Sentence(prose.Plain(err.Error())))
		status = 1
	}
	channel.SendRequest("exit-status", false, ssh.Marshal(struct{ Status uint32 }{Status: status}))
}

// survivePanic is deferred, to keep one visitor's fault from ending everybody's games.
func (v visit) survivePanic(err *error) {
	if fault := recover(); fault != nil {
		v.Log.Error("a visit failed", "error", fault, "stack", string(debug.Stack()))
		*err = errors.New("something has gone wrong. Your games are safe")
	}
}

// runSafely is run, with the reason why the visit has ended.
func (v visit) runSafely(ctx context.Context, command string) (err error) {
	defer v.survivePanic(&err)
	err = v.run(ctx, command)
	if cause := context.Cause(ctx); cause == errIdle || cause == errShutOut || cause == errLongPaste {
		return cause
	}
	if ctx.Err() != nil { // the server is stopping, or the visitor has gone and will not read this
		return errStopping
	}
	return err
}
