package game_test

import (
	"slices"
	"testing"

	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/rulestest"
	"github.com/battleship/battleship/ship"
)

func TestASquareIsOnlyEverGivenToTheShipThatLiesOnIt(t *testing.T) {
	named, sinkings := 0, 0
	for seed := range game.Seed(300) {
		g := rulestest.Game(seed)
		v := g.View(game.One)
		owners := v.SunkShips()
		for c, name := range owners {
			named++
			if !slices.ContainsFunc(g.Fleet(game.Two), func(s ship.Ship) bool { return s.Name == name && s.Covers(c) }) {
				t.Fatalf("seed %d: %v is given to the %s", seed, c, name)
			}
		}
		for _, shot := range v.By(game.One) {
			if shot.Outcome == game.Sunk {
				sinkings++
				if owners[shot.At] != shot.Ship {
					t.Fatalf("seed %d: %v is given to %q", seed, shot, owners[shot.At])
				}
			}
		}
	}
	if named < 3*sinkings/2 {
		t.Errorf("only %d squares are named for %d ships", named, sinkings)
	}
}
