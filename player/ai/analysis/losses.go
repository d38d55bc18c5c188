package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/internal/aim"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// Loss is what a shot costs. The hits that a fleet takes are fixed, so only misses can be lost:
// a shot where no ship fits loses one, and the order of sure hits loses nothing.
type Loss struct {
	Expected float64     // on average, as it seemed when the shot was fired
	Lost     float64     // as it turned out: nothing for a hit, and so a little more for a miss
	Fault                // if it is one that a person could see
	Choice   space.Coord // the square that Expert would have fired at
}

// worthNaming is the least loss that is blamed. Below it, what looks like a fault has a good reason.
const worthNaming = 0.05

// judge judges the volleys of one game. It is for one goroutine.
type judge struct {
	Coach
	shooter  aim.Shooter
	guarded  aim.Style
	estimate []float64 // the odds in the last position, if it had too many covers to list
}

func (c Coach) judgeFor(set rules.Set) *judge {
	habits := ai.Habits{Expect: ai.ExpectPeople}
	return &judge{Coach: c, guarded: habits.Style(set)}
}

// losses judges the squares of a volley, as if each missed. A shot is blamed only as far as it
// is wrong both for a random fleet and for a chosen one, so the coach's own view of the opponent
// decides only whose choice is named. A position with too many covers to list is weighed only
// once, since that is slow, and its hits say far more than any leaning of the opponent's.
func (j *judge) losses(v game.View, volley []space.Coord) (losses []Loss) {
	s := &j.shooter
	s.Study(v, aim.Style{})
	j.estimate = nil
	if !s.WasListed() {
		j.estimate = s.CalibratedChances()
	}
	plain := s.Appraise(volley)
	guarded := plain
	if j.estimate == nil {
		s.Study(v, j.guarded)
		guarded = s.Appraise(volley)
	}
	seen := factsOf(v)
	for i, a := range plain {
		l := Loss{Choice: a.Instead}
		if j.Expect == ai.ExpectPeople {
			l.Choice = guarded[i].Instead
		}
		if guarded[i].Loss < a.Loss {
			a = guarded[i]
		}
		if a.Loss > 0 {
			l.Expected, l.Lost = a.Loss, a.Loss/(1-a.Chance)
		}
		if a.Loss >= worthNaming {
			l.Fault = seen.faultOf(volley[i], volley)
		}
		losses = append(losses, l)
	}
	return losses
}

// odds returns the odds in the position that losses has just judged. On a large board it reuses
// the estimate that was made then, if there is one.
func (j *judge) odds(v game.View, e effort) Odds {
	if j.estimate != nil && !j.shooter.IsSmall() {
		return Odds{size: v.Rules.Size, chances: j.estimate, untried: v.Untried()}
	}
	return oddsWithin(v, e)
}

// Losses is the quick part of a Review: what each shot of one side lost.
func (c Coach) Losses(g *game.Game, side game.Side) (losses []Loss) {
	j := c.judgeFor(g.Rules())
	for _, t := range turnsOf(g, side) {
		losses = append(losses, asFired(j.losses(t.view, t.Volley), t.Move)...)
	}
	return losses
}

// asFired keeps the losses of the shots that were fired, which a win may cut short, and waives
// those of the hits.
func asFired(losses []Loss, move game.Move) (fired []Loss) {
	for _, shot := range move.Shots {
		l := losses[slices.Index(move.Volley, shot.At)]
		if shot.Outcome != game.Miss {
			l.Lost = 0
		}
		fired = append(fired, l)
	}
	return fired
}

// Judge says what each square of a legal volley would lose, if it missed.
func (c Coach) Judge(v game.View, volley []space.Coord) []Loss {
	losses := c.judgeFor(v.Rules).losses(v, volley)
	o := OddsOf(v)
	for i, at := range volley {
		losses[i].correctByOdds(o, at)
	}
	return losses
}

// correctByOdds has the odds overrule the estimate, where they prove that no ship fits.
func (l *Loss) correctByOdds(o Odds, at space.Coord) {
	if o.At(at) == 0 && o.At(l.Choice) > 0 {
		l.Expected, l.Lost = 1, 1
	}
}

// profile sums up how some shots were fired: how often each mistake was made, and under the key
// shotsLost, what they lost.
type profile map[Mistake]float64

// shotsLost is a key of a profile that is no mistake.
const shotsLost Mistake = ""

func (p profile) add(losses []Loss, weight float64) {
	const lossWeight = 2 // since it is what matters, and the differences in it are small
	for _, l := range losses {
		p[shotsLost] += lossWeight * weight * l.Expected
		if l.Mistake != "" {
			p[l.Mistake] += weight
		}
	}
}

func (p profile) distance(other profile) (squared float64) {
	for _, kind := range []Mistake{shotsLost, NoRoom, LeftWounded, WrongSide, OffNet, Cramped} {
		squared += (p[kind] - other[kind]) * (p[kind] - other[kind])
	}
	return squared
}

// MostLike puts each level in the positions that a side was in, and returns the one that shot
// most as that side did. It fails only if ctx ends.
func (c Coach) MostLike(ctx context.Context, g *game.Game, side game.Side) (ai.Level, error) {
	const tries = 2 // by each level, in each position
	set := g.Rules()
	turns := turnsOf(g, side)
	most := max(4, 30_000/(set.Size.Rows*set.Size.Cols*len(set.Fleet))) // positions, so that it is quick
	j := c.judgeFor(set)
	own := profile{}
	profiles := map[ai.Level]profile{ai.Easy: {}, ai.Medium: {}, ai.Hard: {}, ai.Expert: {}}
	for i := 0; i < len(turns) && ctx.Err() == nil; i += 1 + len(turns)/(most+1) {
		t := turns[i]
		own.add(j.losses(t.view, t.Volley), 1)
		for _, level := range []ai.Level{ai.Easy, ai.Medium, ai.Hard} { // expert is the yardstick, and loses nothing
			for try := range tries {
				volley, _ := ai.New(level, game.Seed(try), ai.Habits{}).Aim(t.view)
				profiles[level].add(j.losses(t.view, volley), 1.0/tries)
			}
		}
	}
	nearer := func(a, b ai.Level) int { return cmp.Compare(own.distance(profiles[a]), own.distance(profiles[b])) }
	strongestFirst := []ai.Level{ai.Expert, ai.Hard, ai.Medium, ai.Easy} // so that a tie goes to the stronger
	return slices.MinFunc(strongestFirst, nearer), ctx.Err()
}
