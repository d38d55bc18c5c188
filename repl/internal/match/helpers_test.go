package match_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/repl/internal/match"
)

// try reads and plays one line, and returns any refusal.
func try(m *match.Match, line string) error {
	move, err := m.Read(line)
	if err != nil {
		return err
	}
	return m.Play(move)
}

// wantRefusal checks that a line is refused for some cause, and that it changes and prints nothing.
func wantRefusal(t *testing.T, m *match.Match, out *strings.Builder, line, cause string) {
	t.Helper()
	state, prompt, printed := m.State(), m.Prompt(), out.String()
	if err := try(m, line); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("%q: got %v, want %q", line, err, cause)
	}
	after, err := m.Seat.State(t.Context())
	check(t, err)
	if !slices.Equal(after.Fleet, state.Fleet) || !slices.Equal(after.Shots, state.Shots) {
		t.Errorf("%q changed the game", line)
	}
	if m.Prompt() != prompt || out.String() != printed {
		t.Errorf("%q led to the prompt %q, after:\n%s", line, m.Prompt(), out)
	}
}

// beginAtRandom is begin, with the fleet placed at random.
func beginAtRandom(t *testing.T, ruleText string) (m *match.Match, out *strings.Builder) {
	t.Helper()
	m, out = begin(t, ruleText)
	check(t, m.Random())
	return m, out
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
