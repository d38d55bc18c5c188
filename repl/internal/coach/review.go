package coach

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// Review judges the person's shots, or both sides' between friends or programs.
func Review(ctx context.Context, c *console.Console, r record.Record) error {
	studies, err := studyGame(ctx, c, r)
	for _, s := range studies {
		s.show(c, r.Game, narrate.New(c, r.Players).Actor(s.Side))
	}
	return err
}

func (s study) show(c *console.Console, g *game.Game, who narrate.Actor) {
	if len(s.verdicts) == 0 {
		c.Say(who.Name + " fired no shots, so there is nothing to review.")
		return
	}
	c.Say("", c.Heading("Review of "+who.Whose+" shots"))
	c.Say(c.Display().Table(s.rows())...)
	c.Say("A miss is lost as far as it did less for you than expert's choice would have.")
	if slices.ContainsFunc(s.verdicts, func(v ai.Verdict) bool { return !v.Exact }) {
		c.Say("Where there were many layouts, the chances are estimates.")
	}
	s.showMistakes(c, g)
	c.Say(s.judgement(g)...)
	if !g.Over() {
		c.Say(narrate.StaysHidden)
		return
	}
	c.Say(s.besideExpert(g, who), s.hiding(who))
}

func (s study) rows() [][]string {
	rows := [][]string{{"SHOT", "RESULT", "CHANCE", "BEST", "LOST"}}
	for i, v := range s.verdicts {
		var best, lost string
		if v.Lost >= 0.05 {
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

// showMistakes lists the worst few, below the board as it was before the worst of all.
func (s study) showMistakes(c *console.Console, g *game.Game) {
	var worst []int
	for i, v := range s.verdicts {
		if v.Lost >= RealMistake {
			worst = append(worst, i)
		}
	}
	if len(worst) == 0 {
		c.Say("No shot was a real mistake.")
		return
	}
	slices.SortStableFunc(worst, func(a, b int) int { return cmp.Compare(s.verdicts[b].Lost, s.verdicts[a].Lost) })
	lines := []string{fmt.Sprintf("The costliest shots (%s in all):", prose.Count(len(worst), "mistake"))}
	for _, i := range worst[:min(3, len(worst))] {
		v := s.verdicts[i]
		lines = append(lines, fmt.Sprintf("  Shot %d at %v lost %.1f, by %s. Expert picks %v.",
			i+1, v.Shot.At, v.Lost, Blame(v.Loss), v.Choice))
	}
	v := s.verdicts[worst[0]]
	then := g.After(v.Move).View(s.Side)
	odds := ai.OddsOf(then) // with more effort than the table's, which may be estimates
	c.Say(fmt.Sprintf("Before shot %d, %v had %s and %v had %s.",
		worst[0]+1, v.Shot.At, speak.Percent(odds.At(v.Shot.At)), v.Choice, speak.Percent(odds.At(v.Choice))))
	c.Say(c.Display().Odds(then, chancesOf(then, odds), lines)...)
}

func (s study) judgement(g *game.Game) []string {
	lost := fmt.Sprintf("Shots lost: %.1f of %d.", s.Lost, len(s.verdicts))
	if !s.Enough {
		return []string{lost + " That is too few shots for a verdict."}
	}
	lines := []string{lost, skill(s.Lost / float64(len(s.verdicts)))}
	if s.Habit != "" {
		lines = append(lines, fmt.Sprintf("The habit to change: %s, which lost %.1f. %s",
			habits[s.Habit].name, s.byMistake[s.Habit], Cure(s.Habit)))
	}
	return append(lines, s.luck(g))
}

// skill goes by the share of the shots that were lost. For hard that is a sixth, and for medium
// nearly a third.
func skill(share float64) string {
	switch {
	case share < 0.06:
		return "Skill: excellent."
	case share < 0.2:
		return "Skill: good."
	case share < 0.35:
		return "Skill: fair."
	}
	return "Skill: far from the best."
}

// luck is what the shots lost do not explain. Short of a whole fleet, there are only the hits to go by.
func (s study) luck(g *game.Game) string {
	if len(g.View(s.Side).Afloat()) == 0 {
		usual := s.Expert.Mean + s.Lost
		word := fortune(usual-float64(len(s.verdicts)), s.Expert.Spread)
		return fmt.Sprintf("Luck: %s. Such play usually takes %.0f shots against that fleet.", word, usual)
	}
	sum := ai.Summarise(s.verdicts)
	return fmt.Sprintf("Luck: %s. Those squares were worth %.1f hits on average, and gave %d.",
		fortune(float64(sum.Hits)-sum.Expected, sum.Deviation), sum.Expected, sum.Hits)
}

func fortune(gain, deviation float64) string {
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
		s.Expert.Mean, s.Expert.Spread, who.Name, len(s.verdicts))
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
	switch lead := s.OwnFleet.lead(*s.AnyFleet); {
	case lead > 1:
		return fmt.Sprintf("%s, and %.0f against a random one. It was well hidden.", text, s.AnyFleet.Mean)
	case lead < -1:
		return fmt.Sprintf("%s, and %.0f against a random one. It was easy to find.", text, s.AnyFleet.Mean)
	}
	return text + ", much as against a random one."
}
