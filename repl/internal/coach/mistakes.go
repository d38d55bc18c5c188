package coach

import (
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// RealMistake is the least that a shot must lose to be called one.
const RealMistake = 0.3

// habit is a mistake in words.
type habit struct {
	name, cure string
}

var habits = map[ai.Mistake]habit{
	ai.NoRoom:      {"firing where no ship fits", "Before you fire, see that a ship still afloat could lie there."},
	ai.LeftWounded: {"leaving a wounded ship", "After a hit, fire beside it until the ship sinks."},
	ai.WrongSide:   {"finishing a ship from the wrong side", "Follow a line of hits, and try the roomiest way first."},
	ai.OffNet:      {"hunting off the net", "Keep to a chequerboard, and widen it once the shortest ship is sunk."},
	ai.Cramped:     {"hunting where few ships fit", "Fire into the largest stretch of open water."},
}

// Blame names what a shot did wrong: "hunting off the net".
func Blame(l ai.Loss) string {
	// A wounded ship will wait, so leaving it for the best square elsewhere loses little.
	if l.Mistake == ai.LeftWounded && l.Expected >= RealMistake {
		return habits[l.Mistake].name + " for a poor square"
	}
	return habits[l.Mistake].name
}

// Cure says how to avoid it, in a sentence.
func Cure(m ai.Mistake) string {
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
	for _, l := range (ai.Coach{}).Losses(g, side) {
		lost += l.Lost
	}
	return lost
}
