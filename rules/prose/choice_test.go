package prose_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/battleship/battleship/rules/prose"
)

func TestNearest(t *testing.T) {
	words := []string{"help", "hint", "fleet", "tournament", "log"}
	for typed, want := range map[string]string{
		"hlep":      "help",
		"HELPP":     "help",
		"flet":      "fleet",
		"tornamnet": "tournament",
		"tour":      "tournament",
		"xylophone": "",
		"go":        "",
		"":          "",
	} {
		if got, _ := prose.Nearest(typed, words); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestPickIgnoresCaseAndSpaces(t *testing.T) {
	if got, err := prose.Pick("level", " Easy ", []string{"easy", "hard"}); got != "easy" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestPickSuggestsAndLists(t *testing.T) {
	for typed, want := range map[string]string{
		"hrad":    `unknown level "hrad": did you mean hard? Choose easy, medium or hard`,
		"\x1b[2J": `unknown level "\x1b[2J": choose easy, medium or hard`,
	} {
		_, err := prose.Pick("level", typed, []string{"easy", "medium", "hard"})
		if !errors.Is(err, prose.ErrUnknown) || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAHugeWordIsRuledOutCheaply(t *testing.T) {
	huge := strings.Repeat("x", 1<<20)
	allocations := testing.AllocsPerRun(1, func() { prose.Nearest(huge, []string{"help", "hint"}) })
	if allocations > 10 {
		t.Errorf("it took %v allocations", allocations)
	}
}
