// Package coach puts into words the figures that package ai works out: a hint, the
// odds, and the review of a game.
package coach

import (
	"fmt"
	"math"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/game"
)

// Hint names the best squares for the next volley, and says why.
func Hint(c *console.Console, v game.View) {
	odds := ai.OddsOf(v)
	best := odds.Best(v.Due)
	why := reason(v, odds, best[0])
	if len(best) == 1 {
		c.Say(fmt.Sprintf("Try %v: %s.", best[0], why))
		return
	}
	c.Say(fmt.Sprintf("Try %s: they are the likeliest squares, and %v leads because %s.",
		space.Join(best), best[0], why))
}

func reason(v game.View, odds ai.Odds, c space.Coord) string {
	if odds.Exact && odds.At(c) == 1 {
		return "every layout that fits has a ship there"
	}
	chance := speak.Percent(odds.At(c))
	if !odds.Exact {
		chance = "an estimated " + chance
	}
	chart := v.Chart()
	if hit, found := hitBeside(chart, c, 2); found {
		return fmt.Sprintf("it continues your line of hits from %v, with %s to hit", hit, chance)
	}
	if hit, found := hitBeside(chart, c, 1); found {
		return fmt.Sprintf("it lies beside your hit at %v, with %s to hit", hit, chance)
	}
	return fmt.Sprintf("no square has more ways to hold a ship, with %s to hit", chance)
}

// hitBeside returns a neighbour of c that begins a line of one or two hits.
func hitBeside(chart game.Chart, c space.Coord, length int) (hit space.Coord, found bool) {
	for _, d := range board.Directions() {
		if chart.At(d.From(c, 1)) == game.Damaged && chart.At(d.From(c, length)) == game.Damaged {
			return d.From(c, 1), true
		}
	}
	return space.Coord{}, false
}

// Odds shows the chance of a hit on every untried square.
func Odds(c *console.Console, v game.View) {
	odds := ai.OddsOf(v)
	chances := map[space.Coord]float64{}
	for _, square := range v.Untried() {
		chances[square] = odds.At(square)
	}
	var best []string
	for _, square := range odds.Best(max(5, v.Due)) {
		if odds.At(square) > 0 {
			best = append(best, square.String()+" "+speak.Percent(odds.At(square)))
		}
	}
	summary := []string{"Best squares: " + strings.Join(best, ", ") + ".", layouts(odds)}
	c.Odds(v, chances, summary)
}

func layouts(odds ai.Odds) string {
	const estimated = "There are too many layouts to count, so these chances are estimates."
	switch {
	case odds.Exact:
		// Scripts rely on this beginning, so it does not change for a count of 1.
		return speak.Thousands(odds.Layouts) + " layouts fit what you have seen."
	case odds.Layouts < 10:
		return estimated
	}
	digits := math.Floor(math.Log10(odds.Layouts)) + 1
	return fmt.Sprintf("%s The number of layouts has about %.0f digits.", estimated, digits)
}
