package repl

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/repl/internal/stats"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

func (s *session) report() (stats.Report, error) {
	paths, err := s.home.Finished()
	report, cache := stats.Of(paths, s.home.Cache())
	if cache != nil && !s.NoSave {
		s.home.KeepCache(cache)
	}
	return report, err
}

func (s *session) statsJSON() error {
	report, err := s.report()
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(s.Out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}

func (s *session) stats(string) error {
	report, err := s.report()
	if err != nil {
		return err
	}
	for _, damage := range report.Damaged {
		s.say("Cannot open " + prose.Plain(damage))
	}
	if len(report.Groups) == 0 {
		s.say("There is no finished game yet.")
		return nil
	}
	s.showTally("Without help", report.Tally, report.Groups, false)
	s.showTally("With undo, hint or odds", report.Helped, report.Groups, true)
	if trend := report.Trend; len(trend.Shots) > 1 {
		s.say(s.Paint(draw.Heading, "Shots in your latest wins, oldest first: "+trend.Rules))
		s.show(s.display().Trend(trend.Shots))
	}
	if len(report.Hiding) > 0 {
		s.showHiding(report.Hiding[0])
	}
	return nil
}

func (s *session) showTally(title string, total stats.Tally, groups []stats.Group, helped bool) {
	if total.Games == 0 {
		return
	}
	s.say(fmt.Sprintf("%s %s, %s, %s. Streak %d, best %d.", s.Paint(draw.Heading, title+":"), prose.Count(total.Games, "game"),
		prose.Count(total.Wins, "win"), prose.Count(total.Losses, "loss"), total.Streak, total.BestStreak))
	rows := [][]string{{"RULES", "LEVEL", "WON", "LOST", "STREAK", "MEAN SHOTS", "BEST"}}
	for _, g := range groups {
		mean, best := "", ""
		if g.BestShots != nil {
			mean, best = fmt.Sprintf("%.1f", *g.MeanShots), strconv.Itoa(*g.BestShots)
		}
		if g.Helped == helped {
			rows = append(rows, []string{g.Rules, g.Level, strconv.Itoa(g.Wins), strconv.Itoa(g.Losses), fmt.Sprintf("%d (best %d)", g.Streak, g.BestStreak), mean, best})
		}
	}
	s.show(s.display().Table(rows))
}

func (s *session) showHiding(h stats.Hiding) {
	size, shares := board.Size{Rows: h.Rows, Cols: h.Cols}, map[space.Coord]float64{}
	squares := size.Coords()
	for _, c := range squares {
		shares[c] = float64(h.Squares[c.Row-1][c.Col-1]) / float64(h.Fleets)
	}
	slices.SortStableFunc(squares, func(a, b space.Coord) int { return cmp.Compare(shares[b], shares[a]) })
	s.say(fmt.Sprintf("%s most often %s, in %s.", s.Paint(draw.Heading, "Where you hide ships:"), speak.Squares(squares[:3]), prose.Count(h.Fleets, "fleet")))
	s.show(s.display().Heat("Share of fleets, %", game.View{Rules: rules.Set{Size: size}}, shares))
}
