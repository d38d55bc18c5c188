package repl_test

import (
	"io"
	"os"
	"testing"

	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/rules"
)

// pressed runs the loop on a terminal, and returns all that it showed.
func pressed(t *testing.T, config repl.Config, keys string) string {
	t.Helper()
	w := newWindow()
	go func() {
		io.WriteString(w.keys, keys)
		w.keys.Close()
	}()
	if err := w.run(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	return w.take()
}

func TestChoicesAreRememberedOnlyOnATerminal(t *testing.T) {
	t.Parallel()
	config, _ := stored(t, "classic")
	config.Rules, config.Seed = rules.Set{}, nil
	const usual, chosen = "classic rules, against medium", "beginner rules, against hard"
	typed(t, config, "p salvo easy")
	wantIn(t, pressed(t, config, "p beginner hard\r"), usual)
	wantIn(t, pressed(t, config, ""), chosen)
	wantIn(t, typed(t, config), usual)

	flagged := config
	flagged.Level = "easy"
	wantIn(t, pressed(t, flagged, ""), "beginner rules, against easy")
	flagged = config
	flagged.Seed = seeded("classic").Seed
	wantIn(t, pressed(t, flagged, ""), usual)
}

func TestAScreenReaderIsRememberedUntilItIsTurnedOff(t *testing.T) {
	t.Parallel()
	config, _ := stored(t, "classic")
	const spoken = "q, quit: leave."
	on, off := config, config
	on.ScreenReader, off.NoScreenReader = true, true
	pressed(t, on, "")
	wantIn(t, pressed(t, config, ""), spoken)
	wantNotIn(t, typed(t, config), spoken)
	wantNotIn(t, pressed(t, off, ""), spoken)
	wantNotIn(t, pressed(t, config, ""), spoken)
}

func TestStoredChoicesAndDailyResultsOpen(t *testing.T) {
	config, home := stored(t, "classic")
	config.Rules, config.Seed = rules.Set{}, nil
	os.CopyFS(home, os.DirFS("testdata/settings1"))
	wantIn(t, pressed(t, config, "p\rr\r"), "against hard", "still to play; 2 days running", "Fire 3 shots")
}
