package match_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/table"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// begin starts a match against the easy level. All that it prints goes to out.
func begin(t *testing.T, ruleText string) (m *match.Match, out *strings.Builder) {
	t.Helper()
	set, err := rules.Parse(ruleText)
	if err != nil {
		t.Fatal(err)
	}
	r := record.Record{Game: game.New("test", set, game.One)}
	r.Players.One = record.Player{Kind: record.Human}
	r.Players.Two = record.Player{Kind: record.Computer, Name: "easy"}
	tbl := table.New(r, time.Now, func(record.Record) {})
	tbl.SeatComputer(t.Context(), game.Two, ai.New(ai.Easy, 1, ai.Habits{}))

	out = &strings.Builder{}
	setup := match.Setup{Console: console.New(t.Context(), console.Options{Out: out}), Seat: tbl.Seat(game.One), Controls: tbl}
	m, err = match.Begin(t.Context(), setup, 0)
	if err != nil {
		t.Fatal(err)
	}
	return m, out
}

// play reads and plays each line, as the loop would.
func play(t *testing.T, m *match.Match, lines ...string) {
	t.Helper()
	for _, line := range lines {
		move, err := m.Read(line)
		if err == nil {
			err = m.Play(move)
		}
		if err != nil {
			t.Fatalf("%q: %v", line, err)
		}
	}
}

func TestALineIsReadAsOneKindOfMove(t *testing.T) {
	tests := []struct {
		before []string // the lines that have been played already
		line   string
		want   match.Kind
	}{
		{nil, "a1 a2", match.WholeShip},
		{nil, "a1", match.FirstEnd},
		{[]string{"a1"}, "a2", match.SecondEnd},
		{[]string{"a1"}, "down", match.SecondEnd},
		{[]string{"a1 a2"}, "b2", match.Shots},
		{[]string{"a1 a2"}, "tug b1 b2", match.WholeShip},
	}
	for _, test := range tests {
		m, _ := begin(t, "size=4 fleet=Tug:2")
		play(t, m, test.before...)
		move, err := m.Read(test.line)
		if err != nil || move.Kind != test.want {
			t.Errorf("%q after %q: got kind %d and %v, want kind %d", test.line, test.before, move.Kind, err, test.want)
		}
	}
}

func TestAMatchGoesFromPlacingToBattle(t *testing.T) {
	m, out := begin(t, "size=4 fleet=Tug:2")
	if m.Phase() != match.Placing {
		t.Errorf("at the start the phase is %d", m.Phase())
	}
	play(t, m, "a1 a2")
	if m.Phase() != match.Ready {
		t.Errorf("with the fleet placed the phase is %d", m.Phase())
	}
	play(t, m, "b2")
	if m.Phase() != match.Battle || !strings.Contains(out.String(), "Computer fires at") {
		t.Errorf("after a shot the phase is %d, and it has printed:\n%s", m.Phase(), out)
	}
}

func TestAShipCannotBeMovedAfterTheFirstShot(t *testing.T) {
	m, _ := begin(t, "size=4 fleet=Tug:2")
	play(t, m, "a1 a2", "b2")
	if _, err := m.Read("tug b1 b2"); !errors.Is(err, game.ErrStarted) {
		t.Errorf("got %v, want %v", err, game.ErrStarted)
	}
}
