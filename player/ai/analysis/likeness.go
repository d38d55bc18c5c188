package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules/game"
)

// manner is how some shots were fired: the share that made each mistake, and under "" what they lost.
type manner map[Mistake]float64

func (m manner) add(losses []Loss, weight float64) {
	const lossWeight = 2 // since it is what matters, and the differences in it are small
	for _, l := range losses {
		m[""] += lossWeight * weight * l.Expected
		if l.Mistake != "" {
			m[l.Mistake] += weight
		}
	}
}

func (m manner) distance(other manner) (squared float64) {
	for _, kind := range []Mistake{"", NoRoom, LeftWounded, WrongSide, OffNet, Cramped} {
		squared += (m[kind] - other[kind]) * (m[kind] - other[kind])
	}
	return squared
}

// MostLike puts each level in the positions that a side was in, and returns the one that shot
// most as that side did. It fails only if ctx ends.
func (c Coach) MostLike(ctx context.Context, g *game.Game, side game.Side) (ai.Level, error) {
	const tries = 2 // by each level, in each position
	set, turns := g.Rules(), turnsOf(g, side)
	most := max(4, 30_000/(set.Size.Rows*set.Size.Cols*len(set.Fleet))) // positions, so that it is quick
	as := c.assessorFor(set)
	own, manners := manner{}, map[ai.Level]manner{ai.Easy: {}, ai.Medium: {}, ai.Hard: {}, ai.Expert: {}}
	for i := 0; i < len(turns) && ctx.Err() == nil; i += 1 + len(turns)/(most+1) {
		t := turns[i]
		own.add(as.losses(t.view, t.Volley), 1)
		for _, level := range []ai.Level{ai.Easy, ai.Medium, ai.Hard} { // expert is the yardstick, and loses nothing
			for try := range tries {
				volley, _ := ai.New(level, game.Seed(try), ai.Habits{}).Aim(t.view)
				manners[level].add(as.losses(t.view, volley), 1.0/tries)
			}
		}
	}
	nearer := func(a, b ai.Level) int { return cmp.Compare(own.distance(manners[a]), own.distance(manners[b])) }
	strongestFirst := []ai.Level{ai.Expert, ai.Hard, ai.Medium, ai.Easy} // so that a tie goes to the stronger
	return slices.MinFunc(strongestFirst, nearer), ctx.Err()
}
