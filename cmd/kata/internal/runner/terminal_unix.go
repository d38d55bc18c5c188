//go:build unix

package runner

import (
	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// openTerminal returns a pseudo-terminal. It is wide, so that no game breaks its lines.
func openTerminal() (terminal, error) {
	ours, theirs, err := pty.Open()
	if err != nil {
		return terminal{}, err
	}
	t := terminal{keys: ours, screen: ours, stdin: theirs, stdout: theirs}
	if err := pty.Setsize(theirs, &pty.Winsize{Rows: 50, Cols: 200}); err != nil {
		t.close()
		return terminal{}, err
	}
	return t, nil
}

// hasUnread reports whether a line has been typed that the program has not read yet.
func (t terminal) hasUnread() bool {
	ready, err := unix.Poll([]unix.PollFd{{Fd: int32(t.stdin.Fd()), Events: unix.POLLIN}}, 0)
	return ready > 0 || err == unix.EINTR
}

// typeLine returns how many bytes the terminal will echo. Node ends a line with one more than the system does.
func (t terminal) typeLine(line string) (echo int) {
	t.keys.WriteString(line + "\n")
	return len(line + "\r\r\n")
}

// endInput presses Ctrl-D.
func (t terminal) endInput() {
	t.keys.WriteString("\x04")
}
