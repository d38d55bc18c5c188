package repl_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// seeded returns a repeatable set-up that stores nothing.
func seeded(ruleText string) repl.Config {
	set, _ := rules.Parse(ruleText)
	seed := game.Seed(1)
	return repl.Config{Rules: set, Seed: &seed, Now: func() time.Time { return time.Date(2026, 3, 14, 9, 30, 0, 0, time.UTC) }}
}

// typed runs the real loop on some lines, and returns all that it printed.
func typed(t testing.TB, config repl.Config, lines ...string) string {
	t.Helper()
	var out strings.Builder
	config.In, config.Out = strings.NewReader(strings.Join(lines, "\n")+"\n"), &out
	if err := repl.Run(context.Background(), config); err != nil {
		t.Fatalf("typing %q: %v", lines, err)
	}
	return out.String()
}

// beginning lists the lines of some output that begin a certain way.
func beginning(out, prefix string) (lines []string) {
	for line := range strings.Lines(out) {
		if strings.HasPrefix(line, prefix) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}

// These two are not texttest's, since lesson 10's tests can use nothing that a student's workspace lacks.

func wantIn(t testing.TB, out string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(out, want) {
			t.Errorf("the output lacks %q:\n%s", want, out)
		}
	}
}

func wantNotIn(t testing.TB, out string, unwanted ...string) {
	t.Helper()
	for _, text := range unwanted {
		if strings.Contains(out, text) {
			t.Errorf("the output has %q:\n%s", text, out)
		}
	}
}
