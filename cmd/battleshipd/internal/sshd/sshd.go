// Package sshd serves the game over SSH. A visitor gets the real loop, in this process, as a client
// of this server's own API. They get nothing else: no file, bot, shell, forwarding or signal.
package sshd

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/wire"
)

// The limits on connections.
const (
	maxConnections = 1000
	maxPerAddress  = 50 // a class may share one
	newPerSecond   = 10 // after a burst of maxConnections
	loginTime      = time.Minute
	idleTime       = 15 * time.Minute // without a key
)

// Config is what a server is handed.
type Config struct {
	Service *service.Service
	API     http.Handler
	URL     remote.Address // by which others reach that API
	HostKey ssh.Signer
	Log     *slog.Logger
	Idle    time.Duration // if it is not the usual limit
}

// server is one that is running.
type server struct {
	Config
	coach    *semaphore.Weighted // works for one visitor at a time
	arrivals *rate.Limiter

	mu        sync.Mutex
	connected map[string]int // by address
	total     int
}

// Serve takes connections until ctx ends, and then waits for them to close.
func Serve(ctx context.Context, listener net.Listener, config Config) {
	s := &server{Config: config, coach: semaphore.NewWeighted(1), connected: map[string]int{}}
	s.arrivals = rate.NewLimiter(newPerSecond, maxConnections)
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

// admit returns what to call when the connection closes, or nil if there is no room for it.
func (s *server) admit(address string) (leave func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.total >= maxConnections || s.connected[address] >= maxPerAddress || !s.arrivals.Allow() {
		return nil
	}
	s.total++
	s.connected[address]++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.total--
		if s.connected[address]--; s.connected[address] == 0 {
			delete(s.connected, address)
		}
	}
}

func (s *server) connect(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	conn.SetDeadline(time.Now().Add(loginTime))
	address, _, _ := net.SplitHostPort(conn.RemoteAddr().String())
	leave := s.admit(address)
	if leave == nil {
		conn.Write([]byte("The server is full. Try again soon.\r\n"))
		return
	}
	defer leave()
	// A loop that is told to stop has a moment to give its terminal back.
	defer context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, func() { conn.Close() }) })()
	visitor, channels, requests, err := ssh.NewServerConn(conn, s.signIn(ctx))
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
		playing.Go(func() { s.session(ctx, conn, visitor, asked) })
	}
}

// keyExtension names the key that a visitor has proved to be theirs.
const keyExtension = "key"

// signIn takes any key for a name that is free. A client whose keys are all refused, or which has
// none, goes on to a challenge with no questions, and is a guest.
func (s *server) signIn(ctx context.Context) *ssh.ServerConfig {
	config := &ssh.ServerConfig{MaxAuthTries: 20}
	config.AddHostKey(s.HostKey)
	isUnsure := false
	config.PublicKeyCallback = func(c ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
		fingerprint := ssh.FingerprintSHA256(key)
		mayUse, err := s.Service.MayUse(ctx, c.User(), wire.Fingerprint(fingerprint))
		if isUnsure = isUnsure || err != nil; !mayUse {
			return nil, errors.New("that name is not this key's")
		}
		return &ssh.Permissions{Extensions: map[string]string{keyExtension: fingerprint}}, nil
	}
	config.KeyboardInteractiveCallback = func(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions,
		error) {
		if isUnsure {
			return nil, errors.New("the database is failing")
		}
		return &ssh.Permissions{}, nil
	}
	return config
}
