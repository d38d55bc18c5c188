package stats

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/rules/game/record"
)

// judge fills in the games' figures. It judges only those that a cache does not know, and returns
// a new cache if there were any.
func (l *Lost) judge(ctx context.Context, c *console.Console, cache []byte) (newCache []byte, err error) {
	known := decodeCache(cache)
	l.Games = make([]float64, len(l.files))
	var unknown []int
	for i, f := range l.files {
		if l.Games[i], err = strconv.ParseFloat(known[f.stamp], 64); err != nil {
			unknown = append(unknown, i)
		}
	}
	if len(unknown) == 0 {
		return nil, nil
	}
	step, clear := c.Progress(len(unknown))
	defer clear()
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, i := range unknown {
		group.Go(func() error {
			defer step()
			r, err := record.Load(l.files[i].path)
			if err := cmp.Or(ctx.Err(), err); err != nil {
				return err
			}
			you, _ := r.Human()
			l.Games[i] = math.Round(10*coach.ShotsLost(r.Game, you)) / 10
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var body []byte
	for i, f := range l.files {
		body = fmt.Appendf(body, "%s\t%v\n", f.stamp, l.Games[i])
	}
	return slices.Concat([]byte(heading(body)), body), nil
}

func (l Lost) show(c *console.Console) {
	if len(l.Games) == 0 {
		return
	}
	latest := l.Games[len(l.Games)-1]
	if len(l.Games) == 1 {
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
