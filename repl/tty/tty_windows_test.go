package tty_test

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/repl/tty"
)

// inputRecord is the system's INPUT_RECORD, as it is for a key.
type inputRecord struct {
	eventType, _                 uint16
	down                         int32
	repeats, virtualKey, _, char uint16
	controlKeys                  uint32
}

var writeConsoleInput = windows.NewLazySystemDLL("kernel32.dll").NewProc("WriteConsoleInputW")

func pressed(virtualKey uint16, char rune, controlKeys uint32) inputRecord {
	return inputRecord{eventType: windows.KEY_EVENT, down: 1, repeats: 1, virtualKey: virtualKey, char: uint16(char), controlKeys: controlKeys}
}

func typing(text string) (records []inputRecord) {
	for _, unit := range utf16.Encode([]rune(text)) {
		down := pressed(0, rune(unit), 0)
		up := down
		up.down = 0
		records = append(records, down, up)
	}
	return records
}

func openConsole(t *testing.T, name string) *os.File {
	t.Helper()
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { file.Close() })
	return file
}

// The events go through a real console, to the real editor.
func TestTypingAtAWindowsConsole(t *testing.T) {
	if os.Getenv("HAS_OWN_CONSOLE") == "" {
		cmd := exec.Command(os.Args[0], "-test.run", t.Name(), "-test.v")
		cmd.Env = append(os.Environ(), "HAS_OWN_CONSOLE=1")
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
		if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS") {
			t.Errorf("%v:\n%s", err, out)
		}
		return
	}
	in, out := openConsole(t, "CONIN$"), openConsole(t, "CONOUT$")
	keys, terminal := tty.Open(t.Context(), in, out)
	if terminal == nil || !terminal.HasKeyboard() {
		t.Fatal("the console is not taken for a terminal")
	}
	lines := term.Open(t.Context(), term.Options{In: keys, Out: out, Terminal: terminal, Edit: true})
	defer lines.Close()
	key := func(virtualKey uint16) []inputRecord { return []inputRecord{pressed(virtualKey, 0, 0)} }
	const altGr = windows.RIGHT_ALT_PRESSED | windows.LEFT_CTRL_PRESSED
	for _, test := range []struct {
		name   string
		events []inputRecord
		want   string
	}{
		{"Alt-Tab, after which Alt is never seen to be let go",
			append([]inputRecord{pressed(windows.VK_MENU, 0, windows.LEFT_ALT_PRESSED), {eventType: windows.FOCUS_EVENT}}, typing("b5")...), "b5"},
		{"AltGr", []inputRecord{pressed(windows.VK_MENU, 0, altGr), pressed(windows.VK_OEM_4, '\\', altGr)}, `\`},
		{"Home, Delete and End", slices.Concat(typing("xla"), key(windows.VK_HOME), key(windows.VK_DELETE), typing("p"), key(windows.VK_END), typing("y")), "play"},
		{"Up and Left", slices.Concat(key(windows.VK_UP), key(windows.VK_LEFT), typing("-")), "pla-y"},
		{"Esc, and Alt with a letter", slices.Concat(typing("\x1ba"), []inputRecord{pressed('C', 'c', windows.LEFT_ALT_PRESSED)}), "a"},
		{"any script", typing("é大🚢"), "é大🚢"},
	} {
		events := append(test.events, pressed(windows.VK_RETURN, '\r', 0))
		var written uint32
		writeConsoleInput.Call(in.Fd(), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), uintptr(unsafe.Pointer(&written)))
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
		got, err := lines.ReadLine(ctx, "> ", nil)
		cancel()
		if got != test.want || err != nil {
			t.Fatalf("%s: got %q, %v; want %q", test.name, got, err, test.want)
		}
	}
}
