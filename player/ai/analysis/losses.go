package analysis

import (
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
		losses = append(losses, l)
	}
	return losses
}

// withFaults is losses, with the mistake that each shows on the board.
func (j *judge) withFaults(v game.View, volley []space.Coord) []Loss {
	losses := j.losses(v, volley)
	seen := factsOf(v)
	for i, at := range volley {
		if losses[i].Expected >= worthNaming {
			losses[i].Fault = seen.faultOf(at, volley)
		}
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
		losses = append(losses, asFired(j.withFaults(t.view, t.Volley), t.Move)...)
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
	losses := c.judgeFor(v.Rules).withFaults(v, volley)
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
