package repl_test

import (
	"os"
	"testing"

	"github.com/battleship/battleship/repl"
)

// released returns a set-up whose data folder is a copy of one that the first
// release wrote.
func released(t *testing.T) repl.Config {
	t.Helper()
	config, home := stored(t, "classic")
	if err := os.CopyFS(home, os.DirFS("testdata/release1/home")); err != nil {
		t.Fatal(err)
	}
	config.Seed = nil
	config.ScreenReader = true
	return config
}

func TestABattleSavedByTheFirstReleaseGoesOnAsItWould(t *testing.T) {
	wantIn(t, typed(t, released(t), "resume", "f1 f2 f3 f4 f5"),
		"Resumed: salvo rules, against medium, after 5 shots of yours.",
		"You fire at F4: sunk the enemy Destroyer!\nYou fire at F5: miss.\n",
		"Computer fires at J5: miss.\nComputer fires at J3: sunk your Destroyer!\n")
}

func TestAFleetHalfPlacedInTheFirstReleaseIsKept(t *testing.T) {
	wantIn(t, typed(t, released(t), "resume 2"), "Your Cruiser is on A1 to A4.", "Place Submarine")
}

func TestTheFirstReleasesHistoryAndMemoryOpen(t *testing.T) {
	out := typed(t, released(t), "stats", "replay", "replay testdata/release1/tournament.txt", "p beginner expert")
	wantIn(t, out,
		"With undo, hint, odds or a chosen seed: 2 games, 1 win, 1 loss.",
		"Replay: human against easy, classic rules",
		"\nhard wins! All of easy's fleet is sunk.",
		"Expert remembers 1 fleet")
	wantNotIn(t, out, "Cannot open")
}
