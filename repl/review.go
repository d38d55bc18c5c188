package repl

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

func (s *session) review(args string) error {
	return s.reviewFile(s.filename(args))
}

// reviewFile judges the person's shots, or both sides' if no person played.
func (s *session) reviewFile(path string) error {
	r, err := s.open(path)
	if err != nil {
		return err
	}
	side, human := r.Human()
	err = s.reviewSide(r, side)
	if err == nil && !human && r.Game.Over() {
		err = s.reviewSide(r, side.Other())
	}
	return err
}

func (s *session) reviewSide(r record.Record, side game.Side) error {
	who, verdicts := actorOf(r, side), ai.Review(r.Game, side)
	if len(verdicts) == 0 {
		s.say(who.name + " fired no shots, so there is nothing to review.")
		return nil
	}
	s.say("", s.Paint(draw.Heading, "Review of "+who.whose+" shots"))
	rows := [][]string{{"SHOT", "RESULT", "CHANCE", "BEST"}}
	for i, v := range verdicts {
		rows = append(rows, []string{strconv.Itoa(i + 1), v.Shot.At.String() + " " + v.Shot.Outcome.String(),
			speak.Percent(v.Chance), v.Best.String() + " " + speak.Percent(v.BestChance)})
	}
	s.show(s.display().Table(rows))
	if slices.ContainsFunc(verdicts, func(v ai.Verdict) bool { return !v.Exact }) {
		s.say("Where there were many layouts, the chances are estimates.")
	}
	s.say(costliest(verdicts)...)
	s.say(skill(who, verdicts), luck(verdicts))
	if !r.Game.Over() {
		// Even expert's number of shots would say something about the fleet.
		s.say(staysHidden)
		return nil
	}
	expert := ai.New(ai.Expert, r.Seed, ai.Habits{})
	v, err := player.Shoot(expert, r.Game.Rules(), r.Game.Fleet(side.Other()))
	if err == nil {
		s.say(fmt.Sprintf("Expert needs %s against the same fleet. %s fired %d.", prose.Count(len(v.Shots), "shot"), who.name, len(verdicts)))
	}
	return err
}

func costliest(verdicts []ai.Verdict) []string {
	order := make([]int, len(verdicts))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(verdicts[b].Cost(), verdicts[a].Cost()) })
	lines := []string{"The costliest shots:"}
	for _, i := range order[:min(3, len(order))] {
		// An estimate can be off by this much, so a smaller cost is no mistake.
		if v := verdicts[i]; v.Cost() > 0.005 {
			lines = append(lines, fmt.Sprintf("  Shot %d at %v had %s, when %v had %s.", i+1, v.Shot.At, speak.Percent(v.Chance), v.Best, speak.Percent(v.BestChance)))
		}
	}
	if len(lines) == 1 {
		return []string{"No shot was costly: each was as good as the best."}
	}
	return lines
}

// skill compares the squares chosen with the best on offer, whatever came of them.
func skill(who actor, verdicts []ai.Verdict) string {
	var chosen, best float64
	for _, v := range verdicts {
		chosen, best = chosen+v.Chance, best+v.BestChance
	}
	share := chosen / best
	word := "far from the best"
	for _, grade := range []struct {
		least float64
		word  string
	}{{0.6, "fair"}, {0.8, "good"}, {0.95, "excellent"}} {
		if share >= grade.least {
			word = grade.word
		}
	}
	return fmt.Sprintf("Skill: %s. On average %s squares had %.0f%% of the best chance on offer.", word, who.whose, 100*share)
}

// luck compares the hits with what the squares chosen were worth.
func luck(verdicts []ai.Verdict) string {
	var hits, expected, variance float64
	for _, v := range verdicts {
		if v.Shot.Outcome != game.Miss {
			hits++
		}
		expected, variance = expected+v.Chance, variance+v.Chance*(1-v.Chance)
	}
	word := "ordinary"
	if surplus := hits - expected; math.Abs(surplus) > max(0.5, math.Sqrt(variance)) {
		word = map[bool]string{true: "good", false: "bad"}[surplus > 0]
	}
	return fmt.Sprintf("Luck: %s. Those squares were worth %.1f hits on average, and gave %.0f.", word, expected, hits)
}
