package coach

import (
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// RealMistake is the least that a shot must lose to be called one.
const RealMistake = 0.3

// habit is a mistake in words.
type habit struct {
	name, cure string
}

var habits = map[analysis.Mistake]habit{
	analysis.NoRoom: {
		name: "firing where no ship fits",
		cure: "Before you fire, see that a ship still afloat could lie there.",
	},
	analysis.LeftWounded: {
		name: "leaving a wounded ship",
		cure: "After a hit, fire beside it until the ship sinks.",
	},
	analysis.WrongSide: {
		name: "firing beside a line of hits",
		cure: "When two hits are in a line, fire at an end of that line.",
	},
	analysis.OffNet: {
		name: "hunting next to your own misses",
		cure: "Leave a gap between your shots, as on a chequerboard.",
	},
	analysis.Cramped: {
		name: "hunting in tight spots",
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
	needed := 0
	for _, class := range set.Fleet {
		needed += class.Length
	}
	return shots >= min(usually, max(fewest, needed))
}

// ShotsLost adds up how many shots one side of a game wasted, compared with expert.
func ShotsLost(g *game.Game, side game.Side) (lost float64) {
	var coach analysis.Coach
	for _, l := range coach.Losses(g, side) {
		lost += l.Lost
	}
	return lost
}
