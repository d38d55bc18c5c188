//go:build linux

package server_test

import (
	"context"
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
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/player/table"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/server"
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

// farSeat is side One's seat on a pretend server. It has only the methods that these tests reach.
type farSeat struct {
	online.Seat
	mu      sync.Mutex
	table   *table.Table
	version online.Version
	changed chan struct{}
}

func (s *farSeat) opponentDoes(a player.Action) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.table.Seat(game.Two).Do(context.Background(), a)
	s.version++
	s.changed <- struct{}{}
}

func (s *farSeat) Await(ctx context.Context, known online.Version) (online.State, error) {
	if known > 0 {
		select {
		case <-s.changed:
		case <-ctx.Done():
			return online.State{}, ctx.Err()
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	state, err := s.table.Seat(game.One).State(ctx)
	return online.State{State: state, Version: s.version}, err
}

func (*farSeat) Invitation(context.Context) online.Invitation { return online.Invitation{} }
func (*farSeat) Clock() (time.Time, time.Duration)            { return time.Time{}, 0 }
func (*farSeat) Record(context.Context) (record.Record, error) {
	return record.Record{}, online.ErrUnreachable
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
	seat := &farSeat{table: tbl, version: 1, changed: make(chan struct{}, 1)}
	g := (&server.Host{Console: c}).At(seat)
	if _, err := g.Begin(t.Context()); err != nil {
		t.Fatal(err)
	}
	lines := make(chan string)
	go func() {
		line, _ := g.ReadLine("")
		lines <- line
	}()

	s.awaitEnd(t, "Waiting>")
	keys.WriteString("rw b\x1b[D\x1b[D\x1b[D") // the cursor is left after the r
	s.awaitEnd(t, "Waiting> rw b")
	seat.opponentDoes(player.Fire{Volley: []space.Coord{{Row: 1, Col: 1}}})
	s.awaitEnd(t, "\nFar fires at A1: hit on your Tug. >X<\nFire> rw b")
	seat.opponentDoes(player.Resign{})
	s.awaitEnd(t, "q to quit.\nMenu> rw b")
	keys.WriteString("o\r")
	if line := <-lines; line != "row b" || strings.Contains(s.text(), "Fire>") {
		t.Errorf("the line is %q, on this screen:\n%s", line, s.text())
	}
}
