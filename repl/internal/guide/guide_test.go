package guide_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/rules"
)

func parse(t *testing.T, ruleText string) rules.Set {
	t.Helper()
	set, err := rules.Parse(ruleText)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestTheInstructionsDescribeTheirRules(t *testing.T) {
	for ruleText, wanted := range map[string][]string{
		"classic":          {"How to play: classic rules", "may touch", "one shot each", "named when it sinks"},
		"russian":          {"may not touch", "a hit earns another shot", "Tender 1"},
		"classic firing=3": {"a salvo of 3 shots"},

		"size=6x9 fleet=Tug:2 firing=salvo announce=hit": {"F9", "Tug 2", "salvo", "named at every hit"},
	} {
		var out strings.Builder
		guide.Instructions(console.New(t.Context(), console.Options{Out: &out}), parse(t, ruleText))
		for _, want := range wanted {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%s: the instructions lack %q:\n%s", ruleText, want, &out)
			}
		}
	}
}

func TestTheExampleOfPlacingFitsTheShipAndTheBoard(t *testing.T) {
	for ruleText, want := range map[string]string{
		"size=4 fleet=Tug:4":   "To place the Tug, type a1 a4 or a1 right. Or r places ships at random.",
		"size=6x3 fleet=Tug:4": "To place the Tug, type a1 d1 or a1 down. Or r places ships at random.",
		"size=4 fleet=Tug:1":   "To place the Tug, type a square, like a1. Or r places ships at random.",
	} {
		set := parse(t, ruleText)
		if got := guide.Placing(set.Fleet[0], set.Size); got != want {
			t.Errorf("%s: got %q, want %q", ruleText, got, want)
		}
	}
}

func TestTheExampleOfFiringHasASquareForEachShot(t *testing.T) {
	for due, want := range map[int]string{
		1: "To fire, type a square, like b2.",
		3: "To fire a salvo, type its squares, like a1 a2 a3, or one at a time.",
	} {
		if got := guide.Firing(rules.Classic(), due); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
