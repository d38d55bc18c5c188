package habit

import (
	"math"

	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// spacingGuess is one guess at how far apart an opponent keeps their ships, and the belief in it.
type spacingGuess struct {
	odds.Spacing
	belief float64
}

// LearnSpacing returns how much an opponent shuns ships that touch, given their earlier fleets. It
// is separate from Learn, since it is about pairs of ships and not about places.
func LearnSpacing(set rules.Set, seen []Game) odds.Spacing {
	guesses := []spacingGuess{
		{belief: 1},
		{belief: 0.02, Spacing: odds.Spacing{Sides: 0.995, Corners: 0.995}},
		{belief: 0.01, Spacing: odds.Spacing{Sides: 0.995}},
		{belief: 0.01, Spacing: odds.Spacing{Sides: 0.8, Corners: 0.6}},
	}
	var mean odds.Spacing
	total := 0.0
	for _, guess := range guesses {
		evidence := 0.0
		for _, g := range seen {
			if len(g.Fleet) == len(set.Fleet) { // another fleet had other rules, which may have kept it apart
				evidence = fade*evidence + math.Log(likelihood(guess.Spacing, set, g.Fleet))
			}
		}
		belief := guess.belief * math.Exp(evidence)
		mean.Sides += belief * guess.Sides
		mean.Corners += belief * guess.Corners
		total += belief
	}
	if mean.Sides/total < 0.1 { // as it is for a stranger: too little to be worth the work
		return odds.Spacing{}
	}
	return odds.Spacing{Sides: mean.Sides / total, Corners: mean.Corners / total}
}

// likelihood is how many times likelier a fleet is with some spacing than with none.
func likelihood(spacing odds.Spacing, set rules.Set, fleet []ship.Ship) float64 {
	placements := float64(2 * set.Size.Rows * set.Size.Cols) // roughly, for one ship
	likelihood := 1.0
	for i, a := range fleet {
		for _, b := range fleet[:i] {
			// So many of one ship's placements lie beside the other, or meet it at a corner.
			beside, atCorner := float64(4*(a.Length()+b.Length())), 8.0
			likelihood /= max(0.1, 1-(spacing.Sides*beside+spacing.Corners*atCorner)/placements)
			if ship.Gap(a, b) > 1 {
				continue
			}
			if shareALine(a, b) {
				likelihood *= 1 - spacing.Sides
			} else {
				likelihood *= 1 - spacing.Corners
			}
		}
	}
	return likelihood
}

// shareALine reports whether some row or column has part of both ships.
func shareALine(a, b ship.Ship) bool {
	return a.Bow.Row <= b.Stern.Row && b.Bow.Row <= a.Stern.Row || a.Bow.Col <= b.Stern.Col && b.Bow.Col <= a.Stern.Col
}
