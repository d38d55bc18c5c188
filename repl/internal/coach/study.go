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
	"github.com/battleship/battleship/ship"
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
	verdicts []analysis.ShotReview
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
	if r.Players.BetweenFriends() || !hasYou && r.Game.Over() {
		sides = append(sides, first.Other())
	}
	fleets := fleetsToTry(r.Game)
	steps := len(fleets) * trialGames(r.Game.Rules())
	for _, side := range sides {
		steps += r.Game.Fired(side)
	}
	step, clear := c.Progress(steps)
	defer clear()
	// These are by side. They are worked out at once, so that no core waits for another.
	var trials [3]*trial
	var verdicts [3][]analysis.ShotReview
	var likes [3]ai.Level
	var group errgroup.Group
	for owner, fleet := range fleets {
		group.Go(func() (err error) {
			trials[owner], err = try(ctx, r.Game, fleet, step)
			return err
		})
	}
	for _, side := range sides {
		group.Go(func() (err error) {
			verdicts[side], err = Against(r.Players.Of(side.Other())).Review(ctx, r.Game, side, step)
			return err
		})
		group.Go(func() (err error) {
			if IsEnough(r.Game.Fired(side), r.Game.Rules()) {
				likes[side], err = analysis.Coach{}.MostLike(ctx, r.Game, side)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, side := range sides {
		s := study{Side: side, Name: narrator.Actor(side).Name, Enough: IsEnough(r.Game.Fired(side), r.Game.Rules())}
		s.Like = likes[side]
		s.Expert = trials[side.Other()]
		s.OwnFleet = trials[side]
		s.AnyFleet = trials[nobody]
		s.add(verdicts[side])
		studies = append(studies, s)
	}
	return studies, nil
}

// nobody owns the random fleets.
const nobody game.Side = 0

func fleetsToTry(g *game.Game) map[game.Side][]ship.Ship {
	const enoughToCompare = 20
	if !g.Over() || len(g.Moves()) == 0 {
		return nil
	}
	if isSolo(g) {
		return map[game.Side][]ship.Ship{game.Two: g.Fleet(game.Two)}
	}
	fleets := map[game.Side][]ship.Ship{game.One: g.Fleet(game.One), game.Two: g.Fleet(game.Two)}
	if trialGames(g.Rules()) >= enoughToCompare {
		fleets[nobody] = nil
	}
	return fleets
}

func (s *study) add(verdicts []analysis.ShotReview) {
	s.verdicts = verdicts
	s.Shots = []shot{}
	var losses []analysis.Loss
	for _, v := range verdicts {
		row := shot{
			Square: v.Shot.At.String(), Result: v.Shot.Outcome.String(), Chance: v.Chance, Exact: v.Exact,
			Best: v.Choice.String(), BestChance: v.ChoiceChance, Cost: math.Round(1000*v.Lost) / 1000,
		}
		if v.Lost >= RealMistake {
			row.Mistake = v.Mistake
		}
		s.Shots = append(s.Shots, row)
		s.Lost += row.Cost
		losses = append(losses, v.Loss)
	}
	if s.Enough {
		s.Habit = analysis.HabitIn(losses)
	}
	s.Lost = math.Round(1000*s.Lost) / 1000
}
