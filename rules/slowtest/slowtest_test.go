package slowtest_test

import (
	"testing"

	"github.com/battleship/battleship/rules/slowtest"
)

func TestASlowTestRunsOnlyWhenItIsAskedFor(t *testing.T) {
	ran := false
	t.Run("slow", func(t *testing.T) {
		slowtest.Only(t)
		ran = true
	})
	isThorough := slowtest.Pick(1, 100) == 100
	if ran != slowtest.Enabled || isThorough != slowtest.Enabled {
		t.Errorf("enabled: %v, ran: %v, thorough: %v", slowtest.Enabled, ran, isThorough)
	}
}
