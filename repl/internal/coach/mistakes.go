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
	analysis.NoRoom: {"firing where no ship fits",
		"Before you fire, see that a ship still afloat could lie there."},
	analysis.LeftWounded: {"leaving a wounded ship", "After a hit, fire beside it until the ship sinks."},
	analysis.WrongSide:   {"firing beside a line of hits", "When two hits are in a line, fire at an end of that line."},
	analysis.OffNet:      {"hunting next to your own misses", "Leave a gap between your shots, as on a chequerboard."},
	analysis.Cramped:     {"hunting in tight spots", "Fire into the largest stretch of open water."},
}

// Blame names what a shot did wrong, as in ", by leaving a wounded ship". It may be nothing that shows.
func Blame(l analysis.Loss) string {
	if l.Mistake == "" {
		return ""
	}
	return ", by " + habits[l.Mistake].name
}

// Cure says how to avoid it, in a sentence.
func Cure(m analysis.Mistake) string {
	return habits[m].cure
}

// IsEnough reports whether some number of shots can show how well a person plays. On a small
// board a whole game may have fewer than ten.
func IsEnough(shots int, set rules.Set) bool {
	const usually = 10
	needed := 0
	for _, class := range set.Fleet {
		needed += class.Length
	}
	return shots >= min(usually, max(5, needed))
}

// ShotsLost adds up what one side of a game lost.
func ShotsLost(g *game.Game, side game.Side) (lost float64) {
	for _, l := range (analysis.Coach{}).Losses(g, side) {
		lost += l.Lost
	}
	return lost
}
