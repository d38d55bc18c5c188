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
	Choice   space.Coord // Expert's
}

// worthNaming is the least loss that is blamed. Below it, what looks like a fault has a good reason.
const worthNaming = 0.05

// assessor judges the volleys of one game. It is for one goroutine.
type assessor struct {
	Coach
	shooter aim.Shooter
	guarded aim.Style
	tangle  []float64 // the odds in the last position, if its hits were too tangled to list
}

func (c Coach) assessorFor(set rules.Set) *assessor {
	return &assessor{Coach: c, guarded: ai.Habits{Expect: ai.ExpectPeople}.Style(set)}
}

// losses judges the squares of a volley, as if each missed. A shot is blamed only as far as it
// is wrong both for a random fleet and for a chosen one, so the coach's own view of the opponent
// decides only whose choice is named. A tangle is weighed once, since that is slow, and its hits
// say far more than any leaning of the opponent's.
func (as *assessor) losses(v game.View, volley []space.Coord) (losses []Loss) {
	s := &as.shooter
	s.Study(v, aim.Style{})
	as.tangle = nil
	if !s.WasListed() {
		as.tangle = s.CalibratedChances()
	}
	plain := s.Appraise(volley)
	guarded := plain
	if as.tangle == nil {
		s.Study(v, as.guarded)
		guarded = s.Appraise(volley)
	}
	seen := sightOf(v)
	for i, a := range plain {
		l := Loss{Choice: a.Instead}
		if as.Expect == ai.ExpectPeople {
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

// odds follows losses. It does not try to count a tangle on a large board.
func (as *assessor) odds(v game.View, e effort) Odds {
	if as.tangle != nil && !as.shooter.IsSmall() {
		return Odds{size: v.Rules.Size, chances: as.tangle, untried: v.Untried()}
	}
	return oddsWithin(v, e)
}

// Losses is the quick part of a Review: what each shot of one side lost.
func (c Coach) Losses(g *game.Game, side game.Side) (losses []Loss) {
	as := c.assessorFor(g.Rules())
	for _, t := range turnsOf(g, side) {
		losses = append(losses, asFired(as.losses(t.view, t.Volley), t.Move)...)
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
	losses := c.assessorFor(v.Rules).losses(v, volley)
	o := OddsOf(v)
	for i, at := range volley {
		losses[i].settle(o, at)
	}
	return losses
}

// settle has the odds overrule the estimate, where they prove that no ship fits.
func (l *Loss) settle(o Odds, at space.Coord) {
	if o.At(at) == 0 && o.At(l.Choice) > 0 {
		l.Expected, l.Lost = 1, 1
	}
}
