package coach

import (
	"math"

	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// The least that a shot must lose to be called a mistake.
const (
	SmallMistake = 0.05 // anything less would be written as 0.0
	RealMistake  = 0.3
)

// LostMeans follows a number of shots lost, and explains it.
const LostMeans = "Better aim would have saved that many. Bad luck is not counted."

// habit is a mistake in words.
type habit struct {
	name, cure string
}

var habits = map[analysis.Mistake]habit{
	analysis.NoRoom: {
		name: "firing where no ship fits",
		cure: "Before you fire, check that one of the ships left could fit there.",
	},
	analysis.LeftWounded: {
		name: "leaving a ship that is hit but not sunk",
		cure: "After a hit, fire beside it until the ship sinks.",
	},
	analysis.WrongSide: {
		name: "firing beside a line of hits",
		cure: "When two hits are in a line, fire at an end of that line.",
	},
	analysis.OffNet: {
		name: "searching next to your own misses",
		cure: "Leave a gap between your shots, as on a chequerboard.",
	},
	analysis.Cramped: {
		name: "searching in small gaps",
		cure: "Fire into the largest stretch of open water.",
	},
}

// Blame names what a shot did wrong, as in ", by leaving a wounded ship". It may be nothing that shows.
func Blame(l analysis.Loss) string {
	if l.Mistake == "" {
		return ""
	}
	return ", by " + habits[l.Mistake].name
}

// Cure says how to avoid a mistake, in a sentence.
func Cure(m analysis.Mistake) string {
	return habits[m].cure
}

// IsEnough reports whether some number of shots can show how well a person plays. On a small
// board a whole game may have fewer than ten.
func IsEnough(shots int, set rules.Set) bool {
	const fewest, usually = 5, 10
	return shots >= min(usually, max(fewest, set.ShipSquares()))
}

// ShotsLost returns how much each shot of one side lost, and the total to one decimal place.
func ShotsLost(g *game.Game, side game.Side) (each []float64, total float64) {
	var coach analysis.Coach
	for _, l := range coach.Losses(g, side) {
		each = append(each, l.Lost)
		total += l.Lost
	}
	return each, math.Round(10*total) / 10
}
