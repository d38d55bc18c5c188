package analysis

import (
	"context"
	"math"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
)

// Scale is how many shots each level usually loses. Expert loses none.
type Scale map[ai.Level]float64

// MostLike returns the level whose usual loss is nearest, as a ratio. Losing more never gives a stronger level.
func (s Scale) MostLike(lost float64) ai.Level {
	switch {
	case lost <= s[ai.Hard]/3:
		return ai.Expert
	case lost <= math.Sqrt(s[ai.Hard]*s[ai.Medium]):
		return ai.Hard
	case lost <= math.Sqrt(s[ai.Medium]*s[ai.Easy]):
		return ai.Medium
	}
	return ai.Easy
}

// ScaleFor measures what the levels lose under the rules of a game: in sinking a whole fleet if the
// side has done that, and otherwise in as many shots as it has fired. It fails only if ctx ends.
func ScaleFor(ctx context.Context, g *game.Game, side game.Side) (Scale, error) {
	set := g.Rules()
	shots := g.Fired(side)
	if len(g.View(side).Afloat()) == 0 {
		shots = set.Size.Rows * set.Size.Cols
	}
	scale := Scale{}
	for _, level := range []ai.Level{ai.Easy, ai.Medium, ai.Hard} {
		scale[level] = usualLoss(ctx, level, set, shots)
	}
	return scale, ctx.Err()
}

// usualLoss is what a level loses in its first shots at a random fleet. To be quick under any rules,
// it judges only a few turns of each game, and counts each of those for the turns between.
func usualLoss(ctx context.Context, level ai.Level, set rules.Set, shots int) (lost float64) {
	const judgedInAGame, mostGames = 10, 30
	games := min(mostGames, 1+15_000/(set.Size.Rows*set.Size.Cols*len(set.Fleet)))
	j := Coach{}.judgeFor(set)
	for n := range games {
		fleet, _ := placing.Random.Fleet(set, 0, n)
		g, err := solo.New("", set, fleet)
		if err != nil {
			continue // the rules leave so little room that no fleet was found
		}
		p := ai.New(level, game.Seed(n), ai.Habits{})
		for !g.Over() && g.Fired(game.One) < shots && ctx.Err() == nil {
			volley, _ := p.Aim(g.View())
			g.Fire(volley)
		}
		turns := turnsOf(g.Game, game.One)
		every := 1 + len(turns)/judgedInAGame
		for i := (every/2 + n) % every; i < len(turns) && ctx.Err() == nil; i += every {
			for _, l := range j.losses(turns[i].view, turns[i].Volley) {
				lost += l.Expected * float64(every) / float64(games)
			}
		}
	}
	return lost
}
