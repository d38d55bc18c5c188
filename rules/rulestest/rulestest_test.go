package rulestest_test

import (
	"reflect"
	"testing"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/rulestest"
)

func TestASeedAlwaysGivesTheSameGame(t *testing.T) {
	for seed := range game.Seed(20) {
		if a, b := rulestest.Game(seed), rulestest.Game(seed); !reflect.DeepEqual(a.View(game.One), b.View(game.One)) {
			t.Errorf("seed %d gives %v and %v", seed, a.Moves(), b.Moves())
		}
	}
}

func TestRuleSetsKeepToTheirLimitsAndUseEveryWayOfFiring(t *testing.T) {
	firings := map[rules.Firing]bool{}
	for seed := range game.Seed(50) {
		set := rulestest.Set(seed.Rand(), 5, 3)
		if max(set.Size.Rows, set.Size.Cols) > 5 || len(set.Fleet) > 3 {
			t.Errorf("seed %d gives %v", seed, set)
		}
		firings[set.Firing] = true
	}
	if len(firings) != 4 {
		t.Errorf("the ways of firing are %v", firings)
	}
}
