package window_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/internal/window"
)

func TestALongLineIsBrokenAtSpacesAndNeverInAFlag(t *testing.T) {
	got := window.Width(16).Wrap("short\nstart with --no-save next\n")
	if want := "short\nstart with\n  --no-save next\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALineIsNeverBrokenInAPipe(t *testing.T) {
	var pipe strings.Builder
	line := strings.Repeat("a word ", 100)
	window.Print(&pipe, line)
	if pipe.String() != line {
		t.Errorf("got %q", pipe.String())
	}
}

func TestABarIsDrawnFullAtItsLastStep(t *testing.T) {
	var out strings.Builder
	bar := window.NewBar(&out, 2)
	bar.Step()
	bar.Step()
	if !strings.Contains(out.String(), "\r[================] 100%") {
		t.Errorf("got %q", out.String())
	}
}

func TestALogGetsALineAtEachTenthOfTheWay(t *testing.T) {
	var out strings.Builder
	step := window.ProgressLines(&out, 30, "games")
	for range 7 {
		step()
	}
	if want := "3 of 30 games\n6 of 30 games\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
