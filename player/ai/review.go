package ai

import (
	"cmp"
	"math"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/game"
)

// reviewBudget is the work that a review may spend on exact counts, in all.
const reviewBudget = 1_200_000_000

// Verdict sets one shot beside the best that could have been fired instead.
type Verdict struct {
	Shot       game.Shot
	Chance     float64 // of a hit, as far as the shooter could know
	Best       space.Coord
	BestChance float64
	Exact      bool // the chances were counted, not estimated
}

// Cost is the chance of a hit that the shot gave up.
func (v Verdict) Cost() float64 {
	return max(0, v.BestChance-v.Chance)
}

// Summary sums up the verdicts on one side's shots.
type Summary struct {
	// Skill is the chances of the squares chosen, as a share of the best on offer.
	Skill float64
	// Hits is how many shots hit, and Expected how many those squares were worth.
	Hits     int
	Expected float64
	// Deviation is how far chance alone usually moves Hits from Expected.
	Deviation float64
}

// Summarise tells the skill in some shots from the luck.
func Summarise(verdicts []Verdict) Summary {
	var s Summary
	var best, variance float64
	for _, v := range verdicts {
		if v.Shot.Outcome != game.Miss {
			s.Hits++
		}
		s.Expected += v.Chance
		best += v.BestChance
		variance += v.Chance * (1 - v.Chance)
	}
	if best > 0 {
		s.Skill = s.Expected / best
	}
	s.Deviation = math.Sqrt(variance)
	return s
}

// Review judges each shot of one side, from only what that side had seen when
// it fired.
func Review(g *game.Game, side game.Side) (verdicts []Verdict) {
	moves := slices.DeleteFunc(g.Moves(), func(m game.Move) bool { return m.Side != side })
	v := game.View{Rules: g.Rules(), Side: side}
	for _, move := range moves {
		verdicts = append(verdicts, judge(oddsWithin(v, effort{min(fullEffort.count, reviewBudget/len(moves)), 400}), move)...)
		v.Shots = append(v.Shots, move.Shots...)
	}
	return verdicts
}

// judge pairs each square of a volley that is not among the best with one of
// the best that the volley left out.
func judge(o Odds, move game.Move) (verdicts []Verdict) {
	best := o.Best(len(move.Volley))
	left := slices.DeleteFunc(slices.Clone(best), func(c space.Coord) bool { return slices.Contains(move.Volley, c) })
	wasted := slices.DeleteFunc(slices.Clone(move.Volley), func(c space.Coord) bool { return slices.Contains(best, c) })
	slices.SortStableFunc(wasted, func(a, b space.Coord) int { return cmp.Compare(o.At(b), o.At(a)) })
	for _, shot := range move.Shots {
		instead := shot.At
		if i := slices.Index(wasted, shot.At); i >= 0 && o.At(left[i]) > o.At(shot.At) {
			instead = left[i]
		}
		verdicts = append(verdicts, Verdict{
			Shot:       shot,
			Chance:     o.At(shot.At),
			Best:       instead,
			BestChance: o.At(instead),
			Exact:      o.Exact,
		})
	}
	return verdicts
}
