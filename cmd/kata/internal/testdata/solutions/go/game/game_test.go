package game

import (
	"strings"
	"testing"
)

// run types the lines into a new program, and returns all that it printed.
func run(lines ...string) string {
	var out strings.Builder
	New(strings.NewReader(strings.Join(lines, "\n")+"\n"), &out, &fakeOpponent{}).Run()
	return out.String()
}

func wantCount(t *testing.T, out, phrase string, want int) {
	t.Helper()
	if got := strings.Count(out, phrase); got != want {
		t.Errorf("%q printed %d times, want %d, in:\n%s", phrase, got, want, out)
	}
}

func TestGreets(t *testing.T) {
	wantCount(t, run(), "Welcome to Battleship", 1)
}

func TestMenuWaitsAgainUntilQuit(t *testing.T) {
	for _, quit := range []string{"q", "quit", " Q "} {
		wantCount(t, run("pizza", "", quit, "pizza"), "(q)uit", 3)
	}
}

func TestMenuChoices(t *testing.T) {
	wantCount(t, run("i", "instructions"), "How to play", 2)
	wantCount(t, run("p"), "A new game begins", 1)
	wantCount(t, run("play"), "A new game begins", 1)
	wantCount(t, run("pizza"), "A new game begins", 0)
}
