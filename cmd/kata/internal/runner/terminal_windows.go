package runner

import "os"

// openTerminal makes do with two pipes.
func openTerminal() (t terminal, err error) {
	if t.stdin, t.keys, err = os.Pipe(); err != nil {
		return terminal{}, err
	}
	if t.screen, t.stdout, err = os.Pipe(); err != nil {
		t.close()
		return terminal{}, err
	}
	return t, nil
}

// hasUnread cannot tell, on Windows.
func (t terminal) hasUnread() bool {
	return false
}

// typeLine allows for an echo, since a program that reads a pipe may show the line itself.
func (t terminal) typeLine(line string) (echo int) {
	t.keys.WriteString(line + "\n")
	return len(line + "\r\n")
}

func (t terminal) endInput() {
	t.keys.Close()
}
