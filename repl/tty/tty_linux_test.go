package tty_test

import (
	"context"
	"io"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"

	"github.com/battleship/battleship/repl/tty"
)

const timeout = 30 * time.Second

// openPty returns the two ends of a new terminal: the person's, and the program's.
func openPty(t *testing.T) (person, program *os.File) {
	t.Helper()
	person, program, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		person.Close()
		program.Close()
	})
	return person, program
}

// makeRaw puts a terminal in raw mode, until ctx or the test ends.
func makeRaw(ctx context.Context, t *testing.T, program *os.File) tty.Raw {
	t.Helper()
	_, terminal := tty.Open(ctx, program, program)
	raw, err := terminal.MakeRaw(ctx)
	if err != nil || !isRaw(program) {
		t.Fatalf("the terminal is not raw: %v", err)
	}
	t.Cleanup(func() { raw.Close() })
	return raw
}

// isRaw reports whether a terminal passes keys on without waiting for a whole line.
func isRaw(program *os.File) bool {
	mode, _ := unix.IoctlGetTermios(int(program.Fd()), unix.TCGETS)
	return mode.Lflag&unix.ICANON == 0
}

func TestOutputDecidesIfThereIsATerminalAndInputIfItHasAKeyboard(t *testing.T) {
	_, program := openPty(t)
	if _, terminal := tty.Open(t.Context(), program, io.Discard); terminal != nil {
		t.Error("output that is thrown away is taken for a terminal")
	}
	if _, terminal := tty.Open(t.Context(), strings.NewReader("p\n"), program); terminal.HasKeyboard() {
		t.Error("a script is taken for a keyboard")
	}
	if _, terminal := tty.Open(t.Context(), program, program); !terminal.HasKeyboard() {
		t.Error("the keyboard is taken for a script")
	}
}

func TestTheSizeIsTheWindowsOrElse80By24(t *testing.T) {
	person, program := openPty(t)
	_, terminal := tty.Open(t.Context(), program, program)
	if columns, rows := terminal.Size(); columns != 80 || rows != 24 {
		t.Errorf("with no size set, got %dx%d", columns, rows)
	}
	pty.Setsize(person, &pty.Winsize{Cols: 100, Rows: 30})
	if columns, rows := terminal.Size(); columns != 100 || rows != 30 {
		t.Errorf("got %dx%d, want 100x30", columns, rows)
	}
}

func TestInRawModeAKeyArrivesWithoutEnterUntilItIsClosed(t *testing.T) {
	person, program := openPty(t)
	raw := makeRaw(t.Context(), t, program)
	person.WriteString("b")
	key := make([]byte, 1)
	if _, err := raw.Read(key); err != nil || string(key) != "b" {
		t.Errorf("got %q, %v", key, err)
	}
	if err := raw.Close(); err != nil || isRaw(program) {
		t.Errorf("the terminal is left raw: %v", err)
	}
}

func TestTheTerminalIsRestoredWhenTheContextEnds(t *testing.T) {
	_, program := openPty(t)
	ctx, cancel := context.WithCancel(t.Context())
	makeRaw(ctx, t, program)
	cancel()
	for start := time.Now(); isRaw(program); time.Sleep(time.Millisecond) {
		if time.Since(start) > timeout {
			t.Fatal("the terminal is left raw")
		}
	}
}

func TestAResizeIsReported(t *testing.T) {
	_, program := openPty(t)
	raw := makeRaw(t.Context(), t, program)
	for start := time.Now(); time.Since(start) < timeout; {
		syscall.Kill(os.Getpid(), syscall.SIGWINCH) // again and again, since it may not be listened for yet
		select {
		case <-raw.Changed():
			return
		case <-time.After(10 * time.Millisecond):
		}
	}
	t.Error("no change was reported")
}
