//go:build linux

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// timeout is how long anything may take before it counts as a hang.
const timeout = 30 * time.Second

// binary is the real program, built once for all tests.
var binary string

func TestMain(m *testing.M) {
	// Under nohup the game would inherit a SIGHUP that is ignored, but it does not inherit one that is caught.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	dir, err := os.MkdirTemp("", "battleship")
	if err == nil {
		binary = filepath.Join(dir, "battleship")
		err = build(binary, ".")
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	status := m.Run()
	os.RemoveAll(dir)
	os.Exit(status)
}

func build(output, source string) error {
	if out, err := exec.Command("go", "build", "-o", output, source).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
}

// command returns the program with a data folder of its own and a colour terminal.
func command(t testing.TB, args ...string) *exec.Cmd {
	cmd := exec.Command(binary, args...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{"BATTLESHIP_HOME=" + filepath.Join(cmd.Dir, "home"), "TERM=xterm", "PATH=" + os.Getenv("PATH")}
	return cmd
}

// terminal is a program on a real pty, with an emulator for its screen.
type terminal struct {
	testing.TB
	cmd       *exec.Cmd
	keys, tty *os.File
	found     syscall.Termios
	exited    chan struct{}

	mu     sync.Mutex
	screen *vt.Emulator
	raw    strings.Builder
	shown  *string // the screen as text, until it next changes
}

func start(t testing.TB, cmd *exec.Cmd, columns int) *terminal {
	t.Helper()
	return startIn(t, cmd, columns, 24)
}

func startIn(t testing.TB, cmd *exec.Cmd, columns, rows int) *terminal {
	t.Helper()
	keys, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	// Only a non-blocking file can be closed while it is being read.
	syscall.SetNonblock(int(keys.Fd()), true)
	fd, _, _ := syscall.Syscall(syscall.SYS_FCNTL, keys.Fd(), syscall.F_DUPFD_CLOEXEC, 0)
	keys.Close()
	syscall.SetNonblock(int(fd), true)
	term := &terminal{TB: t, cmd: cmd, keys: os.NewFile(fd, "keys"), tty: tty, exited: make(chan struct{}), screen: vt.NewEmulator(max(columns, 20), rows)}
	pty.Setsize(tty, &pty.Winsize{Rows: uint16(rows), Cols: uint16(columns)})
	// Or a Ctrl-C that is typed just after the exit would drop output that has not been read yet.
	term.found = term.mode()
	term.found.Lflag |= syscall.NOFLSH
	syscall.Syscall(syscall.SYS_IOCTL, tty.Fd(), syscall.TCSETS, uintptr(unsafe.Pointer(&term.found)))
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() { cmd.Wait(); close(term.exited) }()
	go io.Copy(term, term.keys)
	t.Cleanup(func() { cmd.Process.Kill(); <-term.exited; term.keys.Close(); tty.Close() })
	return term
}

// play starts a seeded game as a transcript, and waits for the menu.
func play(t testing.TB, columns int, args ...string) *terminal {
	t.Helper()
	return start(t, command(t, append(args, "--seed", "1", "--fullscreen=false")...), columns).at("Menu>")
}

// startShell starts a shell to run the game from, and waits for its prompt.
// Only the shell is killed afterwards, so the test must see the game end:
// one that lives on may write to its data folder while that is being removed.
func startShell(t testing.TB, name string, args ...string) *terminal {
	t.Helper()
	game := command(t)
	shell := exec.Command(name, args...)
	shell.Dir, shell.Env = game.Dir, append(game.Env, "PS1=shell$ ")
	return start(t, shell, 80).at("shell$")
}

func (term *terminal) Write(output []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.raw.Write(output)
	term.shown = nil
	return term.screen.Write(output)
}

func (term *terminal) mode() (mode syscall.Termios) {
	syscall.Syscall(syscall.SYS_IOCTL, term.tty.Fd(), syscall.TCGETS, uintptr(unsafe.Pointer(&mode)))
	return mode
}

func (term *terminal) press(keys string) *terminal {
	term.keys.WriteString(keys)
	return term
}

// resize changes the width that the program is told. The emulator keeps its own.
func (term *terminal) resize(columns int) *terminal {
	pty.Setsize(term.tty, &pty.Winsize{Rows: 24, Cols: uint16(columns)})
	return term
}

// reshape changes the window itself.
func (term *terminal) reshape(columns, rows int) *terminal {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.screen.Resize(columns, rows)
	term.shown = nil
	pty.Setsize(term.tty, &pty.Winsize{Rows: uint16(rows), Cols: uint16(columns)})
	return term
}

// awaitKeysRead waits until the program has taken every key from the terminal.
func (term *terminal) awaitKeysRead() {
	term.Helper()
	time.Sleep(time.Millisecond)
	term.await("the keys to be read", func() bool {
		unread, _ := unix.IoctlGetInt(int(term.tty.Fd()), unix.TIOCINQ)
		return unread == 0 || term.hasExited()
	})
}

// text returns the screen, without trailing blanks.
func (term *terminal) text() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	if term.shown != nil {
		return *term.shown
	}
	var lines []string
	for line := range strings.SplitSeq(term.screen.String(), "\n") {
		lines = append(lines, strings.TrimRight(line, " \r"))
	}
	text := strings.TrimRight(strings.Join(lines, "\n"), "\n")
	term.shown = &text
	return text
}

// output returns every byte that the program has sent.
func (term *terminal) output() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.raw.String()
}

func (term *terminal) await(what string, holds func() bool) *terminal {
	term.Helper()
	for deadline := time.Now().Add(timeout); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			term.Fatalf("waited in vain for %s; the screen is:\n%s", what, term.text())
		}
	}
	return term
}

// shows waits for some text to be on the screen.
func (term *terminal) shows(text string) *terminal {
	term.Helper()
	return term.await(fmt.Sprintf("%q", text), func() bool { return strings.Contains(term.text(), text) })
}

// at waits for the screen to end with some text.
func (term *terminal) at(text string) *terminal {
	term.Helper()
	return term.await(fmt.Sprintf("%q at the end", text), func() bool { return strings.HasSuffix(term.text(), text) })
}

func (term *terminal) hasExited() bool {
	select {
	case <-term.exited:
		return true
	default:
		return false
	}
}

// leaves waits for the program to exit, and checks that it left all in order.
func (term *terminal) leaves(status int) {
	term.Helper()
	term.await("the exit", term.hasExited)
	if got := term.cmd.ProcessState.ExitCode(); got != status || strings.Contains(term.output(), "goroutine") {
		term.Errorf("exit status %d, want %d:\n%s", got, status, term.text())
	}
	if term.mode() != term.found {
		term.Errorf("the terminal was left as %+v, not %+v", term.mode(), term.found)
	}
	term.await("the screen to be given back", term.isGivenBack)
}

// isGivenBack reports whether the main screen is in use, the cursor shows, and the mouse is free.
func (term *terminal) isGivenBack() bool {
	out := term.output()
	undone := func(done, undo string) bool { return strings.LastIndex(out, undo) >= strings.LastIndex(out, done) }
	return undone("\x1b[?1049h", "\x1b[?1049l") && undone("\x1b[?1000h", "\x1b[?1000l") && undone("\x1b[?25l", "\x1b[?25h")
}
