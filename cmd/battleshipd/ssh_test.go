//go:build linux

package main

import (
	"context"
	"crypto/ed25519"
	"errors"
	"io"
	"log/slog"
	"net"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/battleship/battleship/cmd/battleshipd/internal/cli"
	"github.com/battleship/battleship/cmd/battleshipd/internal/sshd"
)

func newKey() ssh.Signer {
	_, private, _ := ed25519.GenerateKey(nil)
	key, _ := ssh.NewSignerFromKey(private)
	return key
}

// serveSSH returns its address.
func serveSSH(t testing.TB, s *server, idle time.Duration) string {
	listener, _ := net.Listen("tcp", "127.0.0.1:0")
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		sshd.Serve(t.Context(), listener, sshd.Config{
			Service: s.backend, API: s, URL: outsideURL, HostKey: newKey(), Log: slog.Default(), Idle: idle,
		})
	})
	return listener.Addr().String()
}

// dial comes from the nth address of the loopback network.
func dial(address string, n int, name string, keys ...ssh.Signer) (*ssh.Client, error) {
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(1+n))}}
	conn, err := dialer.Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	noAnswers := func(string, string, []string, []bool) ([]string, error) { return nil, nil }
	c, channels, requests, err := ssh.NewClientConn(conn, address, &ssh.ClientConfig{
		User: name, HostKeyCallback: ssh.InsecureIgnoreHostKey(),
		Auth: []ssh.AuthMethod{ssh.PublicKeys(keys...), ssh.KeyboardInteractive(noAnswers)},
	})
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(c, channels, requests), nil
}

func newSession(t testing.TB, address string, n int, name string, keys ...ssh.Signer) (*ssh.Client, *ssh.Session) {
	c, err := dial(address, n, name, keys...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { c.Close() })
	session, _ := c.NewSession()
	return c, session
}

func visit(t *testing.T, address, name, command, typed string, keys ...ssh.Signer) string {
	_, session := newSession(t, address, 0, name, keys...)
	session.Stdin = strings.NewReader(strings.ReplaceAll(typed, "; ", "\n") + "\n")
	out, _ := session.Output(command)
	return string(out)
}

func TestANameBelongsToItsFirstKeyAndTheJoinCodeApplies(t *testing.T) {
	t.Parallel()
	s := serveWith(t, newSQLite(t), new(clock), "ahoy")
	address, hers, other := serveSSH(t, s, 0), newKey(), newKey()
	wantIn(t, visit(t, address, "ann", "", "a; b; c; ahoy", hers), "not this server's join code")
	out := visit(t, address, "ann", "", "avast; ahoy; play beginner easy; r; a1", hers)
	wantIn(t, out, "Playing as Ann.", "You fire at A1")
	wantIn(t, visit(t, address, "ANN", "", "resume; resign; replay", other, hers), "Playing as Ann.", "You lose", "Replay:")
	wantIn(t, visit(t, address, "ann", "screen-reader", "stats", hers), "1 loss", "Menu: ")
	wantIn(t, visit(t, address, "ann", "", "ahoy; stats", other), "Playing as Guest ", "no finished game")
	out = visit(t, address, "ann", "", "play friend", hers)
	invite := regexp.MustCompile(`/join/(\w+)`).FindStringSubmatch(out)[1]
	wantIn(t, visit(t, address, "bo", "join "+invite, ""), "Playing as Guest ", "against Ann")
	wantIn(t, visit(t, address, "cy", "join "+invite, "", other), "was used")
}

func TestAVisitorGetsTheGameAndNothingElse(t *testing.T) {
	t.Parallel()
	s, folder := serve(t, newSQLite(t)), t.TempDir()
	address := serveSSH(t, s, 0)
	os.WriteFile(folder+"/secret", []byte("a secret line"), 0o600)
	typed := "replay F/secret; review F/secret; resume F/secret; practice F/secret; p; resign; save F/new"
	out := visit(t, address, "ann", "", strings.ReplaceAll(typed, "F/", folder+"/"))
	out += visit(t, address, "ann", "touch "+folder+"/new", "")
	if files, _ := os.ReadDir(folder); len(files) != 1 || strings.Count(out, "none over SSH") != 5 {
		t.Errorf("there are %v, after:\n%s", files, out)
	}
	wantIn(t, out, "only the game")

	c, session := newSession(t, address, 0, "ann")
	_, forward := c.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	_, backward := c.Listen("tcp", "127.0.0.1:0")
	_, second := c.NewSession()
	for i, err := range []error{forward, backward, second, session.RequestSubsystem("sftp"), session.Setenv("HOME", folder)} {
		if err == nil {
			t.Errorf("request %d is granted", i)
		}
	}
}

// inWindow starts the game in one, and returns the keyboard and all that is shown.
func inWindow(t testing.TB, session *ssh.Session) (io.Writer, *lockedText) {
	keys, _ := session.StdinPipe()
	screen := new(lockedText)
	session.Stdout = screen
	if err := errors.Join(session.RequestPty("xterm", 24, 80, nil), session.Shell()); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the menu", func() bool { return strings.Contains(screen.text(), "Menu>") })
	return keys, screen
}

func TestAWindowHasFullscreenTheMouseAndResizing(t *testing.T) {
	t.Parallel()
	_, session := newSession(t, serveSSH(t, serve(t, newSQLite(t)), 0), 0, "ann")
	if session.Setenv("COLORTERM", "truecolor") != nil || session.Setenv("BATTLESHIP_HOME", t.TempDir()) == nil {
		t.Error("a visitor is to describe their terminal, and nothing else")
	}
	keys, seen := inWindow(t, session)
	shows := func(text string) {
		eventually(t, text, func() bool { return strings.Contains(seen.screen(), text) })
	}
	shows("Playing as ")
	io.WriteString(keys, "p\rr\r\x1a\x1b[<0;10;7M\r")
	shows("You fire at C2")
	session.WindowChange(24, 40)
	shows("Enemy ■")
	wantIn(t, seen.text(), "48;2;")
}

func TestAnIdleVisitorIsToldSoAndCutOff(t *testing.T) {
	t.Parallel()
	_, session := newSession(t, serveSSH(t, serve(t, newSQLite(t)), 3*time.Second), 0, "ann")
	session.StdinPipe() // which stays open, with nothing typed
	screen := new(lockedText)
	session.Stdout = screen
	if err := errors.Join(session.RequestPty("xterm", 24, 80, nil), session.Shell()); err != nil {
		t.Fatal(err)
	}
	session.Wait()
	wantIn(t, screen.text(), "idle")
}

func TestAClassSharesAnAddressAndOneTooManyIsToldWhy(t *testing.T) {
	t.Parallel()
	address := serveSSH(t, serve(t, newSQLite(t)), 0)
	for range 100 {
		newSession(t, address, 0, "ann")
	}
	wantIn(t, visit(t, address, "ann", "", ""), "Playing as")
	for range 150 {
		newSession(t, address, 0, "ann")
	}
	wantIn(t, visit(t, address, "ann", "", ""), "only 250 connections from one address")
	_, elsewhere := newSession(t, address, 1, "ann")
	inWindow(t, elsewhere)
}

func TestALongPasteIsRefusedAndAShortOneIsNotLost(t *testing.T) {
	t.Parallel()
	address := serveSSH(t, serve(t, newSQLite(t)), 0)
	wantIn(t, visit(t, address, "ann", "", strings.Repeat("# a comment; ", 50)+"stats"), "no finished game")
	_, session := newSession(t, address, 0, "ann")
	keys, seen := inWindow(t, session)
	io.WriteString(keys, strings.Repeat("some words\r", 7000))
	session.Wait()
	wantIn(t, seen.text(), "over 64 KB at once")
}

func TestADumbTerminalOrAScreenReaderSeesWhatItTypesAndNoEscapeSequence(t *testing.T) {
	t.Parallel()
	address := serveSSH(t, serveWith(t, newSQLite(t), new(clock), "ahoy"), 0)
	for kind, command := range map[string]string{"dumb": "", "xterm": "screen-reader"} {
		_, session := newSession(t, address, 0, "ann")
		session.RequestPty(kind, 24, 80, nil)
		session.Stdin = strings.NewReader("ahoo\x7fy\rpé\x7f\rr\ra1\r\x03stats\r")
		out, _ := session.Output(command)
		wantIn(t, string(out), "Join code: ahoo\b \by\r\n", "pé\b \b\r\n", "You fire at A1")
		if strings.Contains(string(out), "\x1b") || strings.Contains(string(out), "stats\r") {
			t.Errorf("%s gets %q", kind, out)
		}
	}
}

func TestAVisitorMayAskForNoColour(t *testing.T) {
	t.Parallel()
	address, colour := serveSSH(t, serve(t, newSQLite(t)), 0), regexp.MustCompile(`\x1b\[(\d+;)*[34]\d[;m]`)
	for value, want := range map[string]bool{"1": false, "": true} {
		_, session := newSession(t, address, 0, "ann")
		session.Setenv("NO_COLOR", value)
		if _, seen := inWindow(t, session); colour.MatchString(seen.text()) != want {
			t.Errorf("with NO_COLOR=%s: %q", value, seen.text())
		}
	}
}

// BenchmarkIdleVisitors counts the visitors' own ends too, since they are in this process.
func BenchmarkIdleVisitors(b *testing.B) {
	const visitors = 500
	address := serveSSH(b, serve(b, newSQLite(b)), 0)
	inUse := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapInuse+m.StackInuse) / (1 << 20)
	}
	for b.Loop() {
		memory, goroutines := inUse(), runtime.NumGoroutine()
		var clients []*ssh.Client
		for i := range visitors {
			c, session := newSession(b, address, i/50, "ann")
			inWindow(b, session)
			clients = append(clients, c)
		}
		b.ReportMetric((inUse()-memory)/visitors, "MiB-each")
		for _, c := range clients {
			c.Close()
		}
		time.Sleep(2 * time.Second)
		b.ReportMetric(float64(runtime.NumGoroutine()-goroutines), "goroutines-left")
	}
}

// hostKeyIn serves from a data folder for just long enough to see its key.
func hostKeyIn(t *testing.T, folder string) (fingerprint string) {
	ctx, stop := context.WithCancel(t.Context())
	address := "127.0.0.1:" + freePort()
	var serving sync.WaitGroup
	defer serving.Wait()
	defer stop()
	serving.Go(func() {
		cli.Run(ctx, []string{"--listen", "0", "--ssh", address}, io.Discard, io.Discard, func(name string) string {
			return map[string]string{"BATTLESHIP_HOME": folder}[name]
		})
	})
	eventually(t, "the host's key", func() bool {
		ssh.Dial("tcp", address, &ssh.ClientConfig{HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			fingerprint = ssh.FingerprintSHA256(key)
			return io.EOF
		}})
		return fingerprint != ""
	})
	return fingerprint
}

func TestTheHostKeyIsMadeOnceAndKept(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	want(t, hostKeyIn(t, folder), hostKeyIn(t, folder))
	sample, _ := os.ReadFile("testdata/ssh_host_key") // which was made only for this test
	os.WriteFile(folder+"/ssh_host_key", sample, 0o600)
	want(t, hostKeyIn(t, folder), "SHA256:NP24y9+GJUh24LS9BAPhMx+9iyMYZIjbCHOFjni7Mq0")
}

func TestANewTokenShutsOutTheKeyAndLetsInAnother(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s, key, next := serve(t, database), newKey(), newKey()
		address := serveSSH(t, s, 0)
		visit(t, address, "ann", "", "play easy; r; a1", key)
		_, session := newSession(t, address, 0, "ann", key)
		keys, seen := inWindow(t, session)
		printed := wantAdmin(t, s, "token Ann", "Nor does their SSH key")
		io.WriteString(keys, "play easy\r")
		session.Wait()
		wantIn(t, seen.text(), "has shut your key out")

		token := regexp.MustCompile(`(\w+)@HOST`).FindStringSubmatch(printed)[1]
		wantIn(t, visit(t, address, token, "", ""), "Playing as Guest")
		wantIn(t, visit(t, address, token+"X", "", "", next), "Playing as Guest")
		wantIn(t, visit(t, address, token, "", "r; a2", next), "Playing as Ann.", "You fire at A2")
		wantIn(t, visit(t, address, "ann", "", "r; a3", next), "Playing as Ann.", "You fire at A3")
		wantIn(t, visit(t, address, "ann", "", "", key), "Playing as Guest")
	})
}

func TestATokenThatCouldBeANameIsNotMadeOne(t *testing.T) {
	t.Parallel()
	const token, copied = "abcdefghij0123456789", "Bartholomew-Robinson"
	s, key := serve(t, newSQLite(t)), newKey()
	address, stranger := serveSSH(t, s, 0), client{t: t, url: s.url}
	stranger.try("POST", "/v1/players", `{"name":"Ann","token":"`+token+`"}`).ok()
	wantIn(t, visit(t, address, token, "", "", newKey()), "Playing as Ann.")

	// Nor does a token take over the name that it copies.
	visit(t, address, copied, "", "", key)
	stranger.try("POST", "/v1/players", `{"name":"Bo","token":"`+copied+`"}`).ok()
	wantIn(t, visit(t, address, copied, "", "", key), "Playing as "+copied)
}

// inviteFrom has a player invite a friend to a fast game, and place a fleet.
func inviteFrom(host client) (seat, string) {
	made := host.create(`{"rules":"beginner","opponent":"friend","seconds":20}`).ok()
	host.in(made).place(blueFleet).ok()
	return host.in(made), string(made.Invite)
}

func TestAnInviteIsTakenAtTheMenuHoweverItIsGiven(t *testing.T) {
	t.Parallel()
	s := serve(t, newSQLite(t))
	address, bo := serveSSH(t, s, 0), signUp(t, s.url, "Bo")
	for _, form := range []string{
		"join CODE", "CODE", s.url + "/join/CODE", "Play me! <https://example.invalid/join/CODE?x=1>.",
		"battleship join " + s.url + "/join/CODE", "ssh -t -p 2222 NAME@host join CODE",
	} {
		_, code := inviteFrom(bo)
		wantIn(t, visit(t, address, "ann", "", strings.Replace(form, "CODE", code, 1)), "This game is against Bo")
	}
	out := visit(t, address, "ann", "", "join; join abc; help online")
	wantIn(t, out, "Give the link or the code", "no such invite", "type join, and its code")
}

func TestAVisitorIsToldWhoWaitsAndOnceOfWhatEndedWhileTheyWereAway(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s, key := serve(t, database), newKey()
		address := serveSSH(t, s, 0)
		bo, code := inviteFrom(signUp(t, s.url, "Bo"))
		visit(t, address, "ann", "join "+code, "r", key)
		visit(t, address, "ann", "", "play easy; r; a1", key) // which is the newer game
		bo.fire(1, "A1").ok()
		out := visit(t, address, "ann", "", "games; r", key)
		wantIn(t, out, "Playing as Ann.\nBo is waiting for you, ", "Turn 1, beginner rules, against Bo", "yours, ")
		s.pass(23)
		wantIn(t, visit(t, address, "ann", "", "", key), "Your game against Bo has ended. You lost.")
		_, code = inviteFrom(bo.client)
		if out := visit(t, address, "ann", "", "join "+code, key); strings.Contains(out, "has ended") {
			t.Errorf("it is told again:\n%s", out)
		}
		s.pass(63)
		wantIn(t, visit(t, address, "ann", "", "", key), "Your game against Bo has ended. Nobody wins")
	})
}

func TestTheDailyGameAndItsStreakAreKeptForAKey(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		if left := time.Until(time.Now().Truncate(time.Hour).Add(time.Hour)); left < 20*time.Second {
			time.Sleep(left) // it may be midnight
		}
		s, key := serve(t, database), newKey()
		address := serveSSH(t, s, 0)
		_, dropped := newSession(t, address, 0, "ann", key)
		keys, seen := inWindow(t, dropped)
		io.WriteString(keys, "daily\ra1\r")
		eventually(t, "the shot", func() bool { return strings.Contains(seen.screen(), "You fire at A1") })
		wantIn(t, visit(t, address, "ann", "", "r; a2", key), "unfinished", "after 1 shot", "Type daily next time")
		io.WriteString(keys, "\x04") // which must not put the older game back
		dropped.Wait()
		wantIn(t, visit(t, address, "ann", "", "daily; "+strings.Join(squares[2:], "; "), key), "after 2 shots", "Streak: 1 day")
		out := visit(t, address, "ann", "", "history; daily", key)
		wantIn(t, out, "today's fleet is sunk", "daily "+time.Now().Format(time.DateOnly), "A new game: practice")

		yesterday := time.Now().AddDate(0, 0, -1).Format(time.DateOnly)
		runSQL(t, database, "INSERT INTO dailies SELECT player, '"+yesterday+"', replace(record, day, '"+yesterday+"'), closed, sunk FROM dailies")
		wantIn(t, visit(t, address, "ann", "", "", key), "sunk; 2 days running")
		wantIn(t, visit(t, address, "bo", "", "", newKey()), "still to play")
	})
}
