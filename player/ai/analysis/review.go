package analysis

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/game"
)

// reviewEffort is the work that a review may spend on the odds, in all.
var reviewEffort = effort{count: 1_200_000_000, walk: 40_000}

// ShotReview sets one shot beside the likeliest square, and beside Expert's choice.
type ShotReview struct {
	Shot       game.Shot
	Chance     float64     // of a hit, as far as the shooter could know
	Best       space.Coord // the likeliest square
	BestChance float64
	Exact      bool // the chances were counted, not estimated

	Loss
	ChoiceChance float64
	Move         int // how many of the game's moves came before the shot
}

// Summary sums up the reviews of one side's shots.
type Summary struct {
	// Hits is how many shots hit, and Expected how many those squares were worth.
	Hits     int
	Expected float64
	// Deviation is how far chance alone usually moves Hits from Expected.
	Deviation float64
}

// Summarise measures the luck in some shots.
func Summarise(reviews []ShotReview) Summary {
	var s Summary
	var variance float64
	for _, v := range reviews {
		if v.Shot.Outcome != game.Miss {
			s.Hits++
		}
		s.Expected += v.Chance
		variance += v.Chance * (1 - v.Chance)
	}
	s.Deviation = math.Sqrt(variance)
	return s
}

// Review judges each shot of one side, from only what that side had seen when it fired. It uses
// all cores, calls step from any of them after each shot, and fails only if ctx ends.
func (c Coach) Review(ctx context.Context, g *game.Game, side game.Side, step func()) ([]ShotReview, error) {
	turns := turnsOf(g, side)
	each := effort{
		count: min(fullEffort.count, reviewEffort.count/max(1, len(turns))),
		walk:  reviewEffort.walk / max(10, len(turns)),
	}
	reviews := make([][]ShotReview, len(turns))
	cores := runtime.GOMAXPROCS(0)
	var group errgroup.Group
	for core := range cores {
		group.Go(func() error {
			j := c.judgeFor(g.Rules())
			for i := core; i < len(turns) && ctx.Err() == nil; i += cores {
				t := turns[i]
				losses := j.withFaults(t.view, t.Volley)
				reviews[i] = t.review(j.odds(t.view, each), losses)
				for range t.Shots {
					step()
				}
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	return slices.Concat(reviews...), err
}

// turn is a move, and what its side had seen before it.
type turn struct {
	game.Move
	number int
	view   game.View
}

func turnsOf(g *game.Game, side game.Side) (turns []turn) {
	v := game.View{Rules: g.Rules(), Side: side}
	for number, move := range g.Moves() {
		if move.Side == side {
			v.Due = len(move.Volley)
			turns = append(turns, turn{Move: move, number: number, view: v})
			v.Shots = append(v.Shots, move.Shots...)
		}
	}
	return turns
}

func (t turn) review(o Odds, losses []Loss) []ShotReview {
	reviews := besideLikeliest(o, t.Move)
	for i, l := range asFired(losses, t.Move) {
		l.correctByOdds(o, t.Shots[i].At)
		reviews[i].Loss = l
		reviews[i].ChoiceChance = o.At(l.Choice)
		reviews[i].Move = t.number
	}
	return reviews
}

// besideLikeliest pairs each square of a volley that is not among the best with one of
// the best that the volley left out.
func besideLikeliest(o Odds, move game.Move) (reviews []ShotReview) {
	best := o.Best(len(move.Volley))
	left := slices.DeleteFunc(slices.Clone(best), func(c space.Coord) bool { return slices.Contains(move.Volley, c) })
	wasted := slices.DeleteFunc(slices.Clone(move.Volley), func(c space.Coord) bool { return slices.Contains(best, c) })
	slices.SortStableFunc(wasted, func(a, b space.Coord) int { return cmp.Compare(o.At(b), o.At(a)) })
	for _, shot := range move.Shots {
		instead := shot.At
		if i := slices.Index(wasted, shot.At); i >= 0 && o.At(left[i]) > o.At(shot.At) {
			instead = left[i]
		}
		reviews = append(reviews, ShotReview{
			Shot:       shot,
			Chance:     o.At(shot.At),
			Best:       instead,
			BestChance: o.At(instead),
			Exact:      o.Exact,
		})
	}
	return reviews
}
