package repl

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// consult works out the odds from the person's own view, and marks the game.
func (s *session) consult(help record.Help) (game.View, ai.Odds) {
	s.helped(help)
	s.store()
	v := s.match.view()
	return v, ai.OddsOf(v)
}

func (s *session) hint(string) error {
	v, odds := s.consult(record.Hint)
	best := odds.Best(v.Due)
	if len(best) == 1 {
		s.say(fmt.Sprintf("Try %v: %s.", best[0], reason(v, odds, best[0])))
		return nil
	}
	s.say(fmt.Sprintf("Try %s: they are the likeliest squares, and %v leads because %s.", space.Join(best), best[0], reason(v, odds, best[0])))
	return nil
}

func reason(v game.View, odds ai.Odds, c space.Coord) string {
	chance := speak.Percent(odds.At(c))
	if !odds.Exact {
		chance = "an estimated " + chance
	} else if odds.At(c) == 1 {
		return "every layout that fits has a ship there"
	}
	chart := v.Chart()
	for _, distance := range []int{2, 1} {
		for _, d := range board.Directions() {
			if hit := d.From(c, 1); chart.At(hit) == game.Damaged && chart.At(d.From(c, distance)) == game.Damaged {
				where := []string{1: "lies beside your hit at", 2: "continues your line of hits from"}[distance]
				return fmt.Sprintf("it %s %v, with %s to hit", where, hit, chance)
			}
		}
	}
	return fmt.Sprintf("no square has more ways to hold a ship, with %s to hit", chance)
}

func (s *session) odds(string) error {
	v, odds := s.consult(record.Odds)
	shares := map[space.Coord]float64{}
	for _, c := range v.Untried() {
		shares[c] = odds.At(c)
	}
	s.show(s.display().Heat("Chance of a hit, %", v, shares))
	var best []string
	for _, c := range slices.DeleteFunc(odds.Best(max(5, v.Due)), func(c space.Coord) bool { return odds.At(c) == 0 }) {
		best = append(best, c.String()+" "+speak.Percent(odds.At(c)))
	}
	s.say("Best squares: "+strings.Join(best, ", ")+".", layouts(odds))
	return nil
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
	return fmt.Sprintf("%s The number of layouts has about %.0f digits.", estimated, math.Floor(math.Log10(odds.Layouts))+1)
}
