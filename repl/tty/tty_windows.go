package tty

import (
	"bytes"
	"context"
	"io"
	"os"
	"strings"
	"unicode/utf16"
	"unsafe"

	"github.com/chzyer/readline"
	"golang.org/x/sys/windows"
)

// Windows has no job control. Nor has it a signal for a resize, so that is noticed at the next key.

func notifyRepaint(chan<- os.Signal) {}

func inBackground(int) bool { return false }

func stopUntilForeground(context.Context, int) bool { return false }

func inForeground(_ context.Context, file *os.File) io.Reader { return file }

func ignoreSuspend() {}

// screenOf translates readline's escape sequences for the console.
func screenOf(*os.File) io.Writer { return readline.Stdout }

// keysOf reads the console's key events itself. Readline's reader remembers Alt as
// held down after Alt-Tab, drops what AltGr types, and knows no Home, End or Delete.
func keysOf(_ context.Context, in *os.File) io.Reader {
	return &consoleKeys{handle: in.Fd()}
}

var readConsoleInput = windows.NewLazySystemDLL("kernel32.dll").NewProc("ReadConsoleInputW")

// inputRecord is the system's INPUT_RECORD, as it is for a key.
type inputRecord struct {
	eventType   uint16
	_           uint16
	down        int32
	repeats     uint16
	virtualKey  uint16
	_           uint16
	char        uint16
	controlKeys uint32
}

// holds reports whether a key such as Alt was held down. Each has one bit of controlKeys.
func (r inputRecord) holds(key uint32) bool {
	return r.controlKeys&key != 0
}

// consoleKeys gives key events as the bytes that a Unix terminal would send.
type consoleKeys struct {
	handle    uintptr
	bytes     bytes.Buffer
	surrogate rune // the first half of a character, while the second is awaited
}

func (c *consoleKeys) Read(buffer []byte) (int, error) {
	for c.bytes.Len() == 0 {
		var records [256]inputRecord
		var count uint32
		ok, _, err := readConsoleInput.Call(c.handle,
			uintptr(unsafe.Pointer(&records[0])), uintptr(len(records)), uintptr(unsafe.Pointer(&count)))
		if ok == 0 {
			return 0, err
		}
		for _, record := range records[:count] {
			c.bytes.WriteString(strings.Repeat(c.translate(record), max(1, int(record.repeats))))
		}
	}
	return c.bytes.Read(buffer)
}

// translate judges each event by itself, so one that was missed does no harm.
func (c *consoleKeys) translate(r inputRecord) string {
	// A character that is typed by its number arrives when Alt is let go.
	byNumber := r.down == 0 && r.virtualKey == windows.VK_MENU
	if r.eventType != windows.KEY_EVENT || (r.down == 0 && !byNumber) {
		return ""
	}
	alt := r.holds(windows.LEFT_ALT_PRESSED) || r.holds(windows.RIGHT_ALT_PRESSED)
	ctrl := r.holds(windows.LEFT_CTRL_PRESSED) || r.holds(windows.RIGHT_CTRL_PRESSED)
	char := rune(r.char)
	switch {
	case char == 0:
		return sequenceOf(r.virtualKey, ctrl)
	case char == readline.CharEsc:
		return ""
	case utf16.IsSurrogate(char) && c.surrogate == 0:
		c.surrogate = char
		return ""
	case utf16.IsSurrogate(char):
		char = utf16.DecodeRune(c.surrogate, char)
	}
	c.surrogate = 0
	if alt && !ctrl && !byNumber { // AltGr counts as both
		return "\x1b" + string(char)
	}
	return string(char)
}

func sequenceOf(virtualKey uint16, ctrl bool) string {
	start := "\x1b["
	if ctrl {
		start = "\x1b[1;5"
	}
	switch virtualKey {
	case windows.VK_UP:
		return start + "A"
	case windows.VK_DOWN:
		return start + "B"
	case windows.VK_RIGHT:
		return start + "C"
	case windows.VK_LEFT:
		return start + "D"
	case windows.VK_HOME:
		return start + "H"
	case windows.VK_END:
		return start + "F"
	case windows.VK_DELETE:
		return "\x1b[3~"
	}
	return ""
}
