package stats

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/console"
)

// judge fills in the games' figures. It asks the coach only about those that are not known.
func (l *Lost) judge(ctx context.Context, c *console.Console) error {
	unknown := slices.DeleteFunc(slices.Clone(l.results), func(r *result) bool { return r.Lost != nil })
	if len(unknown) > 0 {
		step, clear := c.Progress(len(unknown))
		defer clear()
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, r := range unknown {
			group.Go(func() error {
				defer step()
				return r.judge(ctx)
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
	l.Games = []float64{}
	for _, r := range l.results {
		l.Games = append(l.Games, *r.Lost)
	}
	return nil
}

func (r *result) judge(ctx context.Context) error {
	played, err := r.game.Load()
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	you, _ := played.Players.Human()
	lost := math.Round(10*coach.ShotsLost(played.Game, you)) / 10
	r.Lost = &lost
	r.isNew = true
	return nil
}

func (l Lost) show(c *console.Console) {
	if len(l.Games) == 0 {
		return
	}
	latest := l.Games[len(l.Games)-1]
	if len(l.Games) < fewestToChart {
		c.Say(fmt.Sprintf("%s %.1f. For where, type review.", c.Heading("Shots lost in your latest game:"), latest))
		return
	}
	var rounded []int
	for _, lost := range l.Games {
		rounded = append(rounded, int(math.Round(lost)))
	}
	c.Say(c.Heading("Shots lost in your latest games, oldest first: " + l.Rules))
	c.Say(c.Display().Trend(rounded)...)
	if half := len(l.Games) / 2; half >= 3 {
		c.Say(fmt.Sprintf("You lost %.1f shots a game in the latest %d, and %.1f before. Try practice.",
			mean(l.Games[len(l.Games)-half:]), half, mean(l.Games[:len(l.Games)-half])))
	}
}

func mean(values []float64) (mean float64) {
	for _, value := range values {
		mean += value / float64(len(values))
	}
	return mean
}
