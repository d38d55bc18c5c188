package coach

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// Review judges the person's shots, or both sides' between friends or programs.
// It says nothing that would give away a fleet that is still hidden.
func Review(c *console.Console, r record.Record) error {
	narrator := narrate.New(c, r.Players)
	first, hasYou := narrator.You()
	sides := []game.Side{first}
	if r.BetweenFriends() || !hasYou && r.Game.Over() {
		sides = append(sides, first.Other())
	}
	for _, side := range sides {
		if err := reviewSide(c, r, side, narrator.Actor(side)); err != nil {
			return err
		}
	}
	return nil
}

func reviewSide(c *console.Console, r record.Record, side game.Side, who narrate.Actor) error {
	verdicts := ai.Review(r.Game, side)
	if len(verdicts) == 0 {
		c.Say(who.Name + " fired no shots, so there is nothing to review.")
		return nil
	}
	c.Say("", c.Heading("Review of "+who.Whose+" shots"))
	c.Say(c.Display().Table(verdictRows(verdicts))...)
	if slices.ContainsFunc(verdicts, func(v ai.Verdict) bool { return !v.Exact }) {
		c.Say("Where there were many layouts, the chances are estimates.")
	}
	c.Say(costliest(verdicts)...)
	summary := ai.Summarise(verdicts)
	c.Say(skill(who, summary), luck(summary))
	if !r.Game.Over() {
		// Even expert's number of shots would say something about the fleet.
		c.Say(narrate.StaysHidden)
		return nil
	}
	v, err := player.Shoot(ai.New(ai.Expert, r.Seed, ai.Habits{}), r.Game.Rules(), r.Game.Fleet(side.Other()))
	if err != nil {
		return err
	}
	needed := prose.Count(len(v.Shots), "shot")
	c.Say(fmt.Sprintf("Expert needs %s against the same fleet. %s fired %d.", needed, who.Name, len(verdicts)))
	return nil
}

func verdictRows(verdicts []ai.Verdict) [][]string {
	rows := [][]string{{"SHOT", "RESULT", "CHANCE", "BEST"}}
	for i, v := range verdicts {
		rows = append(rows, []string{
			strconv.Itoa(i + 1),
			v.Shot.At.String() + " " + v.Shot.Outcome.String(),
			speak.Percent(v.Chance),
			v.Best.String() + " " + speak.Percent(v.BestChance),
		})
	}
	return rows
}

func costliest(verdicts []ai.Verdict) []string {
	const noise = 0.005 // an estimate can be off by this much, so a smaller cost is no mistake
	var costly []int
	for i, v := range verdicts {
		if v.Cost() > noise {
			costly = append(costly, i)
		}
	}
	if len(costly) == 0 {
		return []string{"No shot was costly: each was as good as the best."}
	}
	slices.SortStableFunc(costly, func(a, b int) int { return cmp.Compare(verdicts[b].Cost(), verdicts[a].Cost()) })
	lines := []string{"The costliest shots:"}
	for _, i := range costly[:min(3, len(costly))] {
		v := verdicts[i]
		lines = append(lines, fmt.Sprintf("  Shot %d at %v had %s, when %v had %s.",
			i+1, v.Shot.At, speak.Percent(v.Chance), v.Best, speak.Percent(v.BestChance)))
	}
	return lines
}

func skill(who narrate.Actor, s ai.Summary) string {
	word := "far from the best"
	switch {
	case s.Skill >= 0.95:
		word = "excellent"
	case s.Skill >= 0.8:
		word = "good"
	case s.Skill >= 0.6:
		word = "fair"
	}
	return fmt.Sprintf("Skill: %s. On average %s squares had %.0f%% of the best chance on offer.",
		word, who.Whose, 100*s.Skill)
}

func luck(s ai.Summary) string {
	surplus := float64(s.Hits) - s.Expected
	ordinary := max(0.5, s.Deviation)
	word := "ordinary"
	switch {
	case surplus > ordinary:
		word = "good"
	case surplus < -ordinary:
		word = "bad"
	}
	return fmt.Sprintf("Luck: %s. Those squares were worth %.1f hits on average, and gave %d.",
		word, s.Expected, s.Hits)
}
