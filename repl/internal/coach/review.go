package coach

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// Review judges the person's shots, or both sides' between friends or programs. It gives its
// verdict, and then with everyShot a table.
func Review(ctx context.Context, c *console.Console, r record.Record, everyShot bool) error {
	studies, err := studyGame(ctx, c, r)
	for _, s := range studies {
		who := narrate.New(c, r.Players).Actor(s.Side)
		if len(s.reviews) == 0 {
			c.Say(who.Name + " fired no shots, so there is nothing to review.")
			continue
		}
		c.Say("", c.Heading("Review of "+who.Whose+" shots"))
		s.showVerdict(c, r.Game, who)
		if everyShot {
			s.showTable(c)
		} else {
			s.showExample(c, r.Game)
			c.Transcribe("For a table of every shot, add --shots to review.")
		}
	}
	return err
}

func (s study) showVerdict(c *console.Console, g *game.Game, who narrate.Actor) {
	lost := fmt.Sprintf("Shots lost: %.1f of %d", s.Lost, len(s.reviews))
	switch {
	case !s.Enough:
		c.Say(lost + ". That is too few shots for a verdict.")
	case s.Habit == "":
		c.Say(fmt.Sprintf("Skill: most like the level %s.", s.Like), "No bad habit shows.")
	default:
		times := len(s.habitShots())
		c.Say(fmt.Sprintf("Skill: most like the level %s.", s.Like),
			fmt.Sprintf("The habit to change: %s, %d times. %s", habits[s.Habit].name, times, Cure(s.Habit)))
	}
	if s.Enough {
		c.Say(lost+", beside expert with the same luck.", s.luck(g))
	}
	if !g.Over() {
		c.Say(narrate.StaysHidden)
		return
	}
	c.Say(s.besideExpert(g, who))
	if s.OwnFleet != nil {
		c.Say(s.hiding(who))
	}
}

func (s study) showTable(c *console.Console) {
	c.Say(c.Display().Table(s.rows())...)
	c.Say("BEST is expert's choice. LOST is how much of a shot a miss wasted, beside that.")
	if slices.ContainsFunc(s.reviews, func(v analysis.ShotReview) bool { return !v.Exact }) {
		c.Say("Where there were many layouts, the chances are estimates.")
	}
}

// habitShots lists the shots that show the habit, by their indexes, the costliest first.
func (s study) habitShots() (indexes []int) {
	for i, v := range s.reviews {
		if v.Mistake == s.Habit {
			indexes = append(indexes, i)
		}
	}
	slices.SortStableFunc(indexes, func(a, b int) int { return cmp.Compare(s.reviews[b].Lost, s.reviews[a].Lost) })
	return indexes
}

// showExample shows the board before the worst shot of the habit, with the squares that were better.
func (s study) showExample(c *console.Console, g *game.Game) {
	if s.Habit == "" {
		return
	}
	worst := s.habitShots()[0]
	v := s.reviews[worst]
	c.Example(g.After(v.Move).View(s.Side), v.Shot.At, v.Better)
	c.Say(fmt.Sprintf("For example, shot %d was at %v. %s would have been better.",
		worst+1, v.Shot.At, prose.List(squareNames(v.Better), "or")))
}

func squareNames(squares []space.Coord) []string {
	return strings.Fields(space.Join(squares))
}

func (s study) rows() [][]string {
	const leastShown = 0.05 // anything less would be written as 0.0
	rows := [][]string{{"SHOT", "RESULT", "CHANCE", "BEST", "LOST"}}
	for i, v := range s.reviews {
		var best, lost string
		if v.Lost >= leastShown {
			best = v.Choice.String()
			lost = fmt.Sprintf("%.1f", v.Lost)
		}
		if v.Lost >= RealMistake {
			lost += " bad"
		}
		result := v.Shot.At.String() + " " + v.Shot.Outcome.String()
		rows = append(rows, []string{strconv.Itoa(i + 1), result, speak.Percent(v.Chance), best, lost})
	}
	return rows
}

// luck is what the shots lost do not explain. Short of a whole fleet, there are only the hits to go by.
func (s study) luck(g *game.Game) string {
	if len(g.View(s.Side).Afloat()) == 0 {
		usual := s.Expert.Mean + s.Lost
		word := luckWord(usual-float64(len(s.reviews)), s.Expert.Spread)
		return fmt.Sprintf("Luck: %s. Such play usually takes %.0f shots against that fleet.", word, usual)
	}
	sum := analysis.Summarise(s.reviews)
	return fmt.Sprintf("Luck: %s. Those squares were worth %.1f hits on average, and gave %d.",
		luckWord(float64(sum.Hits)-sum.Expected, sum.Deviation), sum.Expected, sum.Hits)
}

func luckWord(gain, deviation float64) string {
	ordinary := max(0.5, deviation)
	switch {
	case gain > ordinary:
		return "good"
	case gain < -ordinary:
		return "bad"
	}
	return "ordinary"
}

func (s study) besideExpert(g *game.Game, who narrate.Actor) string {
	text := fmt.Sprintf("Expert needs %.0f shots against the same fleet, give or take %.0f. %s fired %d",
		s.Expert.Mean, s.Expert.Spread, who.Name, len(s.reviews))
	if left := len(g.View(s.Side).Afloat()); left > 0 {
		return text + ", and left " + prose.Count(left, "ship") + " afloat."
	}
	return text + "."
}

func (s study) hiding(who narrate.Actor) string {
	text := fmt.Sprintf("Hiding: expert needs %.0f shots against %s fleet", s.OwnFleet.Mean, who.Whose)
	if s.AnyFleet == nil {
		return fmt.Sprintf("%s, give or take %.0f.", text, s.OwnFleet.Spread)
	}
	lead := s.OwnFleet.lead(*s.AnyFleet)
	switch {
	case lead > 1:
		return fmt.Sprintf("%s, and %.0f against a random one. It was well hidden.", text, s.AnyFleet.Mean)
	case lead < -1:
		return fmt.Sprintf("%s, and %.0f against a random one. It was easy to find.", text, s.AnyFleet.Mean)
	}
	return text + ", much as against a random one."
}
