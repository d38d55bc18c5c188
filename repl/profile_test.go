package repl_test

import (
	"testing"

	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/repl/home"
)

// household returns a set-up for each name, all in one data folder.
func household(t *testing.T) (as func(name string) repl.Config, folder string) {
	folder = t.TempDir()
	return func(name string) repl.Config {
		config := seeded("beginner")
		config.Seed = nil
		config.Getenv = func(variable string) string { return map[string]string{"BATTLESHIP_HOME": folder}[variable] }
		config.Profile, _ = home.ParseProfile(name)
		return config
	}, folder
}

func TestEachProfileHasItsOwnGamesStatisticsAndMemory(t *testing.T) {
	as, _ := household(t)
	typed(t, as("Zoë"), "p expert", "r", "resign", "p", "r", "a1")
	for _, other := range []string{"Bo", ""} {
		out := typed(t, as(other), "stats", "resume", "p expert")
		wantIn(t, out, "no finished game", "no unfinished game")
		wantNotIn(t, out, "Expert remembers")
	}
	wantIn(t, typed(t, as(" ZOE\u0308 "), "stats", "resume"), "1 loss", "Resumed", "Expert remembers 1 fleet")
}

func TestTheHidingMapIsOfEnoughFleetsPlacedByHand(t *testing.T) {
	as, _ := household(t)
	for range 4 {
		typed(t, as(""), "p", "r", "resign", "p", "a1 a2", "r", "resign", "p", "r", "clear", "a1 a2", "b1 b3", "resign")
	}
	typed(t, as(""), "p", "d3 d4", "r")
	out := typed(t, as(""), "resume", "resign", "stats")
	wantIn(t, out, "Place 1 more fleet by hand")
	wantNotIn(t, out, "Where you hide")
	wantIn(t, typed(t, as(""), "p", "a1 a2", "c1 c3", "resign", "stats"), "most often A1, A2 and B1, in 5 fleets")
}
