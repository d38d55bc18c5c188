package habit_test

import (
	"slices"
	"testing"

	"github.com/battleship/battleship/player/ai/internal/habit"
	"github.com/battleship/battleship/rules/notation"
)

func TestSuspicionFadesOnlyForThoseWhoKeepTheirShortestShipApart(t *testing.T) {
	for _, c := range []struct {
		fleet string
		games int
		want  float64
	}{
		{"A1-A4 D1-D2", 0, 1},
		{"A1-A4 D1-D2", 6, 0.25},
		{"A1-A4 B1-B3 D1-D2", 6, 0.25},
		{"A1-A4 B2-B3", 6, 1},
	} {
		fleet, _ := notation.ReadPlacements(c.fleet)
		if got := habit.Suspicion(slices.Repeat([]habit.Game{{Fleet: fleet}}, c.games)); got != c.want {
			t.Errorf("%d games with %s: got %v, want %v", c.games, c.fleet, got, c.want)
		}
	}
}
