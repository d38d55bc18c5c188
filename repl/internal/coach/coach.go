// Package coach puts into words the figures that package analysis works out: a hint, the
// odds, and the review of a game.
package coach

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board"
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
	const usuallyListed = 5
	var best []string
	for _, square := range odds.Best(max(usuallyListed, v.Due)) {
		if odds.At(square) > 0 {
			best = append(best, square.String()+" "+speak.Percent(odds.At(square)))
		}
	}
	summary := []string{"Best squares: " + strings.Join(best, ", ") + "."}
	if !odds.Exact || !c.Fullscreen() { // the count is for scripts
		summary = append(summary, layouts(odds))
	}
	c.Odds(v, chancesOf(v, odds), summary)
}

// Map shows the chance of a hit on every untried square, with no summary.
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

// Hinter gives the hints of one game.
type Hinter struct {
	Coach      analysis.Coach
	gaveCaveat bool // it is long, so it is given once in a game
}

// Hint names the squares that expert would fire at next, and says why. Some of a salvo may have
// been aimed already.
func (h *Hinter) Hint(c *console.Console, v game.View, aimed []space.Coord) {
	a := h.Coach.Advise(v)
	if len(aimed) > 0 {
		rest := slices.DeleteFunc(a.Volley, func(at space.Coord) bool { return slices.Contains(aimed, at) })
		c.Say(fmt.Sprintf("Try %s, to go with %s.", space.Join(rest[:v.Due-len(aimed)]), space.Join(aimed)))
		return
	}
	more := ""
	if !h.gaveCaveat {
		more = caveat(a)
		h.gaveCaveat = more != ""
	}
	c.Say("Try " + reason(v, a) + more)
}

// Explain returns expert's squares, a colon and the whole reason.
func Explain(coach analysis.Coach, v game.View) string {
	a := coach.Advise(v)
	return reason(v, a) + caveat(a)
}

func reason(v game.View, a analysis.Advice) string {
	if len(a.Volley) == 1 {
		return fmt.Sprintf("%v: %s.", a.Volley[0], merit(v, a))
	}
	return fmt.Sprintf("%s: %v leads because %s.", space.Join(a.Volley), a.Volley[0], merit(v, a))
}

// caveat says why expert's squares are not just the likeliest ones, if they are not.
func caveat(a analysis.Advice) string {
	likeliest := a.Odds.Best(len(a.Volley))
	least := a.Odds.At(likeliest[len(likeliest)-1])
	if slices.ContainsFunc(a.Volley[1:], func(at space.Coord) bool { return a.Odds.At(at) < least }) {
		const rest = " The rest are not just the likeliest: expert picks each allowing for those before it."
		return whyNotLikeliest(a) + rest
	}
	return whyNotLikeliest(a)
}

// merit says what is good about the first square.
func merit(v game.View, a analysis.Advice) string {
	at := a.Volley[0]
	if a.Odds.At(at) == 1 {
		return "every layout that fits has a ship there"
	}
	chance := speak.Percent(a.Odds.At(at))
	if !a.Odds.Exact {
		chance = "an estimated " + chance
	}
	chart := v.Chart()
	if hit, found := hitBeside(chart, at, 2); found {
		return fmt.Sprintf("it continues your line of hits from %v, with %s to hit", hit, chance)
	}
	if hit, found := hitBeside(chart, at, 1); found {
		return fmt.Sprintf("it lies beside your hit at %v, with %s to hit", hit, chance)
	}
	if a.Reason == analysis.IsLikeliest {
		return fmt.Sprintf("no square has more ways to hold a ship, with %s to hit", chance)
	}
	return fmt.Sprintf("it has %s to hit", chance)
}

// whyBetter says why a choice is better than the likeliest square.
var whyBetter = map[analysis.Reason]string{
	analysis.IsAsLikely: "that is too close to matter",
	analysis.IsFavoured: "that is for a random fleet: whoever chooses theirs is likelier to hide at SQUARE",
	analysis.Finishes:   "SQUARE may be part of a ship that you have hit, which must be sunk anyway",
	analysis.AlsoHunts:  "a miss at SQUARE would do more to find the ships that you have not hit",
	analysis.FindsShort: "SQUARE is likelier to hold a LENGTH-square ship, and the shortest takes longest to find",
	analysis.IsOnNet:    "SQUARE fits the net: the fewest squares that a LENGTH-square ship cannot slip between",
	analysis.FitsLater:  "expert also counts what a miss leaves for later shots, and then SQUARE comes first",
}

func whyNotLikeliest(a analysis.Advice) string {
	likeliest := a.Odds.Best(1)[0]
	chance := speak.Percent(a.Odds.At(likeliest))
	if slices.Contains(a.Volley, likeliest) || chance == speak.Percent(a.Odds.At(a.Volley[0])) {
		return ""
	}
	blanks := strings.NewReplacer("SQUARE", a.Volley[0].String(), "LENGTH", strconv.Itoa(a.Shortest))
	return fmt.Sprintf(" %v has %s, but %s.", likeliest, chance, blanks.Replace(whyBetter[a.Reason]))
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
