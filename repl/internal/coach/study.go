package coach

import (
	"context"
	"encoding/json"
	"io"
	"math"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// study is the figures for one side of a game. The field names in its JSON are a promise.
type study struct {
	Side     game.Side        `json:"side"`
	Name     string           `json:"name"`
	Lost     float64          `json:"shots_lost"`
	Enough   bool             `json:"enough_shots"` // for a verdict
	Habit    analysis.Mistake `json:"habit"`        // the one to change, if any
	Like     ai.Level         `json:"plays_like"`   // if there are enough shots
	Shots    []shot           `json:"shots"`
	Expert   *trial           `json:"expert"`       // on the fleet that this side fired at
	OwnFleet *trial           `json:"own_fleet"`    // expert on this side's
	AnyFleet *trial           `json:"random_fleet"` // and on random ones, unless that would be slow
	reviews  []analysis.ShotReview
}

type shot struct {
	Square     string           `json:"square"`
	Result     string           `json:"result"`
	Chance     float64          `json:"chance"`
	Best       string           `json:"best"`
	Cost       float64          `json:"cost"`
	BestChance float64          `json:"best_chance"`
	Exact      bool             `json:"exact"`
	Mistake    analysis.Mistake `json:"mistake"` // if it is a real one
}

// WriteJSON writes a review for another program.
func WriteJSON(ctx context.Context, c *console.Console, r record.Record, out io.Writer) error {
	studies, err := studyGame(ctx, c, r)
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(map[string][]study{"sides": studies})
}

// studyGame studies the person's side, or both between friends or programs. It works out nothing
// that would give away a fleet that is still hidden, as even expert's number of shots would.
func studyGame(ctx context.Context, c *console.Console, r record.Record) (studies []study, err error) {
	narrator := narrate.New(c, r.Players)
	first, hasYou := narrator.You()
	sides := []game.Side{first}
	if r.Players.BetweenFriends() || (!hasYou && r.Game.Over()) {
		sides = append(sides, first.Other())
	}
	owners, withRandomFleets := fleetsToTry(r.Game)
	steps := len(owners) * trialGames(r.Game.Rules())
	if withRandomFleets {
		steps += trialGames(r.Game.Rules())
	}
	for _, side := range sides {
		steps += r.Game.Fired(side)
	}
	step, clear := c.Progress(steps)
	defer clear()
	// All of these are worked out at once, so that no core waits for another.
	var onFleet game.PerSide[*trial]
	var onRandomFleets *trial
	var reviews game.PerSide[[]analysis.ShotReview]
	var scales game.PerSide[analysis.Scale]
	var group errgroup.Group
	for _, owner := range owners {
		group.Go(func() error {
			t, err := runTrial(ctx, r.Game, r.Game.Fleet(owner), step)
			onFleet.Set(owner, t)
			return err
		})
	}
	if withRandomFleets {
		group.Go(func() (err error) {
			onRandomFleets, err = sharedTrial(ctx, r.Game, nil, step)
			return err
		})
	}
	for _, side := range sides {
		group.Go(func() error {
			shots, err := Against(r.Players.Of(side.Other())).Review(ctx, r.Game, side, step)
			reviews.Set(side, shots)
			return err
		})
		if IsEnough(r.Game.Fired(side), r.Game.Rules()) {
			group.Go(func() error {
				scale, err := analysis.ScaleFor(ctx, r.Game, side)
				scales.Set(side, scale)
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, side := range sides {
		s := study{Side: side, Name: narrator.Actor(side).Name, Enough: IsEnough(r.Game.Fired(side), r.Game.Rules())}
		s.Expert = onFleet.Of(side.Other())
		s.OwnFleet = onFleet.Of(side)
		s.AnyFleet = onRandomFleets
		s.add(reviews.Of(side), scales.Of(side))
		studies = append(studies, s)
	}
	return studies, nil
}

// fleetsToTry says whose fleets expert is to be tried on, and whether on random ones too.
func fleetsToTry(g *game.Game) (owners []game.Side, withRandomFleets bool) {
	const enoughToCompare = 20
	if !g.Over() || !g.Started() {
		return nil, false
	}
	if isSolo(g) {
		return []game.Side{game.Two}, false
	}
	return game.Sides(), trialGames(g.Rules()) >= enoughToCompare
}

func (s *study) add(reviews []analysis.ShotReview, scale analysis.Scale) {
	s.reviews = reviews
	s.Shots = []shot{}
	var losses []analysis.Loss
	for _, v := range reviews {
		row := shot{
			Square: v.Shot.At.String(), Result: v.Shot.Outcome.String(), Chance: v.Chance, Exact: v.Exact,
			Best: v.Choice.String(), BestChance: v.ChoiceChance, Cost: toThousandths(v.Lost),
		}
		if v.Lost >= RealMistake {
			row.Mistake = v.Mistake
		}
		s.Shots = append(s.Shots, row)
		s.Lost += row.Cost
		losses = append(losses, v.Loss)
	}
	s.Lost = toThousandths(s.Lost)
	if s.Enough {
		s.Habit = analysis.HabitIn(losses)
		s.Like = scale.MostLike(s.Lost)
	}
}

func toThousandths(x float64) float64 {
	return math.Round(1000*x) / 1000
}
