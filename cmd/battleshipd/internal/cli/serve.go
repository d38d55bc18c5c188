package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/battleship/battleship/cmd/battleshipd/internal/api"
	"github.com/battleship/battleship/cmd/battleshipd/internal/service"
	"github.com/battleship/battleship/cmd/battleshipd/internal/sshd"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/rules/prose"
)

// serve is the flags of the serve command. It checks every setting before it serves.
type serve struct {
	environment
	listen, ssh, db, joinCode  string
	url                        remote.Address
	behindProxy, json, verbose bool
}

func serveCommand(env environment) program.Command {
	s := &serve{environment: env}
	return program.Command{
		Name: "serve", About: "serve games (the default)", Run: s.run,
		Flags: []program.Flag{
			program.Parsed("listen", "ADDRESS", "default 127.0.0.1:8080, or :$PORT", &s.listen, parseAddress),
			program.Parsed("ssh", "ADDRESS", "serve the game over SSH too, as at :2222", &s.ssh, parseAddress),
			program.Parsed("url", "URL", "the address to show in links", &s.url, remote.ParseAddress),
			program.Parsed("db", "FILE|URL", "SQLite or postgres://, or $DATABASE_URL", &s.db, program.ParseText),
			program.Parsed("join-code", "CODE", "what new players must give", &s.joinCode, program.ParseText),
			program.Switch("behind-proxy", "trust X-Forwarded-For and -Proto", &s.behindProxy),
			program.Switch("json", "log in JSON", &s.json),
			program.Switch("verbose", "log each commit too", &s.verbose),
		},
		Examples: []string{"--listen :8080 --join-code tuesday", "--db postgres://battleship@localhost/battleship"},
	}
}

// parseAddress takes a bare port to mean that port on this machine only.
func parseAddress(text string) (string, error) {
	address := strings.TrimSpace(text)
	if !strings.Contains(address, ":") {
		address = "127.0.0.1:" + address
	}
	_, port, err := net.SplitHostPort(address)
	if err != nil || !isPort(port) {
		return "", fmt.Errorf("%.40q is not an address such as 127.0.0.1:8080 or :8080", text)
	}
	return address, nil
}

func isPort(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16) // in base 10, and at most 16 bits
	return err == nil
}

func (s *serve) fillDefaults() (err error) {
	if port := strings.TrimSpace(s.getenv("PORT")); s.listen == "" && port != "" {
		if s.listen, err = parseAddress(":" + port); err != nil {
			return fmt.Errorf("PORT is %s, which is not the number of a port", prose.Quote(port))
		}
	}
	if s.listen == "" {
		s.listen = "127.0.0.1:8080"
	}
	if s.ssh != "" && s.behindProxy && s.url == "" {
		return errors.New("behind a proxy, --ssh needs --url, for the links that its players send")
	}
	s.db, err = s.database(s.db)
	return err
}

func (s *serve) run(ctx context.Context, _ []string) error {
	adminToken, err := s.givenToken()
	if err != nil {
		return program.Usage(err)
	}
	if err := s.fillDefaults(); err != nil {
		return program.Usage(err)
	}
	listener, err := net.Listen("tcp", s.listen)
	if err != nil {
		return fmt.Errorf("%w: choose another address with --listen", err)
	}
	defer listener.Close()
	database, err := store.Open(ctx, s.db)
	if err != nil {
		return err
	}
	defer database.Close()
	log := s.logger()
	if adminToken == "" {
		if adminToken, err = s.keptOrNewToken(); err != nil {
			log.Warn("there is no admin, since "+tokenVariable+" is not set", "error", err)
		}
	}
	address := listener.Addr().(*net.TCPAddr)
	backend, err := service.New(ctx, service.Config{
		Store: database, JoinCode: s.joinCode, AdminToken: adminToken, Log: log, Now: time.Now,
	})
	if err != nil {
		return fmt.Errorf("cannot write to the database: %w", err)
	}
	config := api.Config{Service: backend, BehindProxy: s.behindProxy, URL: urlOf(address), Log: log}
	if s.url != "" {
		config.URL, config.URLIsCertain = string(s.url), true
	}
	var visits net.Listener
	var hostKey ssh.Signer
	if s.ssh != "" {
		if hostKey, err = s.hostKey(); err != nil {
			return err
		}
		if visits, err = net.Listen("tcp", s.ssh); err != nil {
			return fmt.Errorf("%w: choose another address with --ssh", err)
		}
		config.SSHPort = visits.Addr().(*net.TCPAddr).Port
	}
	ctx, stop := context.WithCancel(ctx)
	handler := api.New(ctx, config)
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	if visits != nil {
		running.Go(func() {
			sshd.Serve(ctx, visits, sshd.Config{
				Service: backend, API: handler, URL: remote.Address(config.URL), HostKey: hostKey, Log: log,
			})
		})
	}
	running.Go(func() { backend.Run(ctx) })
	io.WriteString(s.stdout, welcome(address, config, s.joinCode != ""))
	log.Info("serving", "address", address.String())
	defer log.Info("stopped")
	return serveUntilStopped(ctx, listener, handler, log)
}

func (s *serve) logger() *slog.Logger {
	options := &slog.HandlerOptions{}
	if s.verbose {
		options.Level = slog.LevelDebug
	}
	if s.json {
		return slog.New(slog.NewJSONHandler(s.stderr, options))
	}
	return slog.New(slog.NewTextHandler(s.stderr, options))
}

func serveUntilStopped(ctx context.Context, listener net.Listener, handler http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler:           handler,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		MaxHeaderBytes:    16 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       15 * time.Second,
		WriteTimeout:      45 * time.Second, // which a long poll must fit into
		IdleTimeout:       2 * time.Minute,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	// The waiters have been released, so only moves and stalled clients are left.
	finishing, cancel := context.WithTimeout(context.WithoutCancel(ctx), 10*time.Second)
	defer cancel()
	server.Shutdown(finishing)
	return nil
}

// welcome says how to join, and how to let other machines in.
func welcome(address *net.TCPAddr, config api.Config, needsCode bool) string {
	url := config.URL
	command := "battleship --server " + url + " --name YOURNAME"
	if needsCode {
		command += " --join-code CODE"
	}
	text := fmt.Sprintf("Battleship is served at %s\n\nTo play, open that in a browser. "+
		"Or run this, and type play friend:\n  %s\n", url, command)
	if config.SSHPort != 0 {
		text += "or this:\n  " + config.SSHCommand(url) + "\n"
	}
	text += "\nTo hold a tournament, run this in another terminal:\n  battleshipd open NAME"
	if address.Port != 8080 {
		text += " --server " + url
	}
	text += "\n"
	if address.IP.IsLoopback() && !config.URLIsCertain {
		text += fmt.Sprintf("\nOnly this machine can connect. To let others in, start with:\n"+
			"  battleshipd --listen :%d --join-code CODE\n", address.Port)
	}
	return text
}

func urlOf(address *net.TCPAddr) string {
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = outsideAddress()
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}

// outsideAddress guesses what other machines call this one.
func outsideAddress() string {
	// This sends nothing. It only asks which address a packet to the outside would come from, which
	// is better than the first, since that may be a VPN's or Docker's.
	if route, err := net.Dial("udp4", "192.0.2.1:9"); err == nil {
		defer route.Close()
		return route.LocalAddr().(*net.UDPAddr).IP.String()
	}
	addresses, _ := net.InterfaceAddrs()
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			return network.IP.String()
		}
	}
	return "localhost"
}
