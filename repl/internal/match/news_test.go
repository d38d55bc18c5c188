//go:build linux

package match_test

import (
	"io"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/table"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/tty"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// screen is a terminal emulator that can be read while it is being written.
type screen struct {
	mu       sync.Mutex
	emulator *vt.Emulator
}

func (s *screen) Write(output []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.Write(output)
}

func (s *screen) text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.TrimSpace(regexp.MustCompile(`[ \r]*\n`).ReplaceAllString(s.emulator.String(), "\n"))
}

func (s *screen) awaitEnd(t *testing.T, end string) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !strings.HasSuffix(s.text(), end); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("the screen does not end with %q:\n%s", end, s.text())
		}
	}
}

func TestNewsFromTheOtherSeatIsShownWithoutSpoilingTheLine(t *testing.T) {
	keys, device, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer keys.Close()
	defer device.Close()
	s := &screen{emulator: vt.NewEmulator(80, 24)}
	go io.Copy(s, keys)

	r, err := record.Read(strings.NewReader("battleship record 1\nrules size=3 fleet=Tug:2\nplayer 1 human\nplayer 2 human Far\n" +
		"1 place Tug A1-A2\n2 place Tug C1-C2\n1 fire B1"))
	if err != nil {
		t.Fatal(err)
	}
	tbl := table.New(r, time.Now, func(record.Record) {})
	in, terminal := tty.Open(t.Context(), device, device)
	c := console.New(t.Context(), console.Options{In: in, Out: device, Terminal: terminal})
	defer c.Close()
	m, _ := match.Begin(t.Context(), match.Setup{Console: c, Seats: []player.Seat{tbl.Seat(game.One)}, GameControls: tbl}, 1)
	lines := make(chan string)
	go func() {
		line, _ := m.ReadLine(m.Prompt(), func() {})
		lines <- line
	}()

	s.awaitEnd(t, "Waiting>")
	keys.WriteString("rw b\x1b[D\x1b[D\x1b[D") // the cursor is left after the r
	s.awaitEnd(t, "Waiting> rw b")
	far := tbl.Seat(game.Two)
	far.Do(t.Context(), player.Fire{Volley: []space.Coord{{Row: 1, Col: 1}}})
	s.awaitEnd(t, "\nFar fires at A1: hit on your Tug. >X<\nFire> rw b")
	far.Do(t.Context(), player.Resign{})
	s.awaitEnd(t, "q to quit.\nMenu> rw b")
	keys.WriteString("o\r")
	if line := <-lines; line != "row b" || strings.Contains(s.text(), "Fire>") {
		t.Errorf("the line is %q, on this screen:\n%s", line, s.text())
	}
}
