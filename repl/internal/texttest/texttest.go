// Package texttest checks what the game has printed, in tests.
package texttest

import (
	"strings"
	"testing"
)

// WantIn fails a test unless some output has all that is wanted.
func WantIn(t testing.TB, out string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(out, want) {
			t.Errorf("the output lacks %q:\n%s", want, out)
		}
	}
}

// WantNotIn fails a test if some output has anything that is unwanted.
func WantNotIn(t testing.TB, out string, unwanted ...string) {
	t.Helper()
	for _, text := range unwanted {
		if strings.Contains(out, text) {
			t.Errorf("the output has %q:\n%s", text, out)
		}
	}
}
