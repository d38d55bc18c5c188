// Package coach puts into words the figures that package ai works out: a hint, the
// odds, and the review of a game.
package coach

import (
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// Against returns the coach for firing at a player's fleet. The levels below expert place theirs
// at random, and everyone else may choose.
func Against(p record.Player) analysis.Coach {
	if p.Kind == record.Computer && ai.Level(p.Name) != ai.Expert {
		return analysis.Coach{Expect: ai.ExpectRandom}
	}
	return analysis.Coach{Expect: ai.ExpectPeople}
}

// Odds shows the chance of a hit on every untried square.
func Odds(c *console.Console, v game.View) {
	odds := analysis.OddsOf(v)
	var best []string
	for _, square := range odds.Best(max(5, v.Due)) {
		if odds.At(square) > 0 {
			best = append(best, square.String()+" "+speak.Percent(odds.At(square)))
		}
	}
	summary := []string{"Best squares: " + strings.Join(best, ", ") + ".", layouts(odds)}
	c.Odds(v, chancesOf(v, odds), summary)
}

// Map shows just the chances.
func Map(c *console.Console, v game.View) {
	c.Odds(v, chancesOf(v, analysis.OddsOf(v)), nil)
}

func chancesOf(v game.View, odds analysis.Odds) map[space.Coord]float64 {
	chances := map[space.Coord]float64{}
	for _, square := range v.Untried() {
		chances[square] = odds.At(square)
	}
	return chances
}

func layouts(odds analysis.Odds) string {
	if !odds.Exact {
		return "There are too many layouts to count, so these chances are estimates."
	}
	// Scripts rely on this beginning, so it does not change for a count of 1.
	return speak.Thousands(odds.Layouts) + " layouts fit what you have seen."
}
