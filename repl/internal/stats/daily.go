package stats

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/daily"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/prose"
)

// Daily is the days whose fleet was sunk at the first try. Only those without help have a score.
type Daily struct {
	Days       int       `json:"days"`
	Streak     int       `json:"streak"`
	BestStreak int       `json:"best_streak"`
	BestScore  *float64  `json:"best_score"`
	Scores     []float64 `json:"scores"` // the shots lost, oldest first
}

func sumUpDaily(
	ctx context.Context, c *console.Console, a *archive.Archive, results []*result, now time.Time,
) (d Daily, err error) {
	var scored []*result
	streaks := map[time.Time]int{} // that each day ended
	for _, r := range results {
		// A try may turn into practice after its record is begun, so the archive has the last word.
		if r.Day.IsZero() || streaks[r.Day] > 0 || a.Try(r.Day) != store.Finished {
			continue
		}
		streaks[r.Day] = streaks[r.Day.AddDate(0, 0, -1)] + 1
		d.BestStreak = max(d.BestStreak, streaks[r.Day])
		if !r.Helped {
			scored = append(scored, r)
		}
	}
	d.Streak = a.Streak(daily.Day(now)) // which may include days that have no record here
	d.BestStreak = max(d.BestStreak, d.Streak)
	d.Days = max(len(streaks), d.Streak)
	d.Scores, err = shotsLost(ctx, c, scored)
	if len(d.Scores) > 0 {
		d.BestScore = new(slices.Min(d.Scores))
	}
	return d, err
}

func (d Daily) show(c *console.Console) {
	if d.Days == 0 {
		return
	}
	c.Say(fmt.Sprintf("%s sunk on %s. Streak %d, best %d.",
		c.Heading("The daily fleet:"), prose.Count(d.Days, "day"), d.Streak, d.BestStreak))
	if d.BestScore == nil {
		return
	}
	c.Say(fmt.Sprintf("Your best score is %.1f shots lost, and your latest is %.1f.",
		*d.BestScore, d.Scores[len(d.Scores)-1]))
	rows := [][]string{{"SHOTS LOST", "DAYS", ""}}
	for _, band := range []struct {
		name      string
		from, end float64
	}{
		{"0 to 1.9", 0, 2}, {"2 to 4.9", 2, 5}, {"5 to 9.9", 5, 10},
		{"10 to 19.9", 10, 20}, {"20 or more", 20, math.Inf(1)},
	} {
		days := 0
		for _, score := range d.Scores {
			if band.from <= score && score < band.end {
				days++
			}
		}
		bar := c.Display().Bar(float64(days) / float64(len(d.Scores)))
		rows = append(rows, []string{band.name, strconv.Itoa(days), bar})
	}
	c.Say(c.Display().Table(rows)...)
}
