package analysis_test

import (
	"flag"
	"math"
	"slices"
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/rules/slowtest"
	"github.com/battleship/battleship/ship"
)

var positions = flag.Int("positions", 4, "of each kind, on which estimates are held to the true fleets")

const twentyShips = "size=26 fleet=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20"

// band gathers the squares whose estimates are alike.
type band struct{ squares, promised, ships float64 }

func TestEstimatesOnLargeBoardsAreHonestAndCalibrated(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	var bands [5]band
	for _, text := range []string{
		twentyShips, "size=20 fleet=6,6,5,5,5,4,4,4,4,3,3,3,3,3,2,2,2,2,2,2", "size=18 touch=no fleet=5,5,4,4,4,3,3,3,3,2,2,2,2,1,1",
	} {
		set, _ := rules.Parse(text)
		for n := range *positions {
			fleet, _ := placing.Random.Fleet(set, 1, n)
			// Random shots leave the most hits unexplained.
			v, _ := solo.Shoot(ai.New(ai.Easy, game.Seed(n), ai.Habits{}).Aim, set, fleet)
			v.Shots = v.Shots[:len(v.Shots)*(2+3*(n%4))/16]
			holdToFleet(t, v, fleet, &bands)
		}
	}
	for i, b := range bands {
		promised, found := b.promised/b.squares, b.ships/b.squares
		t.Logf("%d to %d%%: %.0f squares, estimated %.1f%%, true %.1f%%", 20*i, 20*i+20, b.squares, 100*promised, 100*found)
		// The squares of one ship stand or fall together, so they are not as many trials.
		if margin := 0.02 + 4*math.Sqrt(promised*(1-promised)/b.squares); !(math.Abs(promised-found) < margin) {
			t.Error("that is too far out")
		}
	}
}

func TestAnEstimateIsSureOfTheOnlyWayOnFromAHit(t *testing.T) {
	t.Parallel()
	v, _ := after(t, "size=26 touch=no fleet=4,3,3,2,2", "E3-E6 H1-H3 K1-K3 M1-M2 A1-B1", "B1", "C1", "B2")
	if o := analysis.OddsOf(v); o.Exact || o.At(squares("A1")[0]) != 1 {
		t.Errorf("A1 has %v; counted: %v", o.At(squares("A1")[0]), o.Exact)
	}
}

func holdToFleet(t *testing.T, v game.View, fleet []ship.Ship, bands *[5]band) {
	odds := analysis.OddsOf(v)
	var promised, left float64
	for _, c := range v.Untried() {
		chance, truth := odds.At(c), 0.0
		if slices.ContainsFunc(fleet, func(s ship.Ship) bool { return s.Covers(c) }) {
			truth = 1
		}
		if chance == 1-truth {
			t.Errorf("%v after %d shots: %v is given %v", v.Rules.Size, len(v.Shots), c, chance)
		}
		promised += chance
		left += truth
		if b := &bands[min(4, int(5*chance))]; !odds.Exact {
			*b = band{b.squares + 1, b.promised + chance, b.ships + truth}
		}
	}
	if math.Abs(promised-left) > 0.001 {
		t.Errorf("%v after %d shots: the chances add up to %v, and not %v", v.Rules.Size, len(v.Shots), promised, left)
	}
}
