package coach

import (
	"context"
	"fmt"
	"slices"
	"strconv"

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
	c.Say(fmt.Sprintf("Shots lost: %.1f of %d. %s", s.Lost, len(s.reviews), LostMeans))
	if s.Enough {
		c.Say(fmt.Sprintf("Skill: about as good as the computer's %s level.", s.Like), s.habit(), s.luck(g))
	} else {
		c.Say("There are too few shots to judge skill or luck.")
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
	c.Say("CHANCE is the chance of a hit. BEST is where expert would have fired.",
		"LOST goes from 0, for a shot as good as that, to 1 for a useless one.")
	if slices.ContainsFunc(s.reviews, func(v analysis.ShotReview) bool { return !v.Exact }) {
		c.Say("Some of the chances are estimates.")
	}
}

func (s study) habit() string {
	if s.Habit == "" {
		return "Habits: no mistake was made often."
	}
	times := 0
	for _, v := range s.reviews {
		if v.Mistake == s.Habit {
			times++
		}
	}
	return fmt.Sprintf("The habit to change: %s, %d times. %s", habits[s.Habit].name, times, Cure(s.Habit))
}

// costliest returns the index of the shot that lost most. If there is a habit, it is one that shows that.
func (s study) costliest() int {
	worst := -1
	for i, v := range s.reviews {
		if (s.Habit == "" || v.Mistake == s.Habit) && (worst < 0 || v.Lost > s.reviews[worst].Lost) {
			worst = i
		}
	}
	return worst
}

// showExample shows the board before the costliest shot, with the squares that were better.
func (s study) showExample(c *console.Console, g *game.Game) {
	worst := s.costliest()
	v := s.reviews[worst]
	before := g.After(v.Move).View(s.Side)
	switch {
	case s.Habit != "":
		c.Example(before, v.Shot.At, v.Better)
		c.Say(fmt.Sprintf("Shot %d, at %v, shows that habit. %s would have been better.",
			worst+1, v.Shot.At, speak.Squares(v.Better, "or")))
	case s.Shots[worst].Cost > 0:
		c.Example(before, v.Shot.At, []space.Coord{v.Choice})
		c.Say(fmt.Sprintf("The costliest shot was number %d, at %v. It lost %.2f of a shot%s. %s",
			worst+1, v.Shot.At, max(0.01, v.Lost), Blame(v.Loss), betterChoice(v)))
	default:
		c.Say("Not one shot was lost.")
	}
}

// betterChoice names expert's square, and says why it was better.
func betterChoice(v analysis.ShotReview) string {
	const clearly = 0.01
	if v.ChoiceChance < v.Chance+clearly {
		return fmt.Sprintf("%v would have done more to find the other ships.", v.Choice)
	}
	return fmt.Sprintf("%v was likelier to hit: %s against %s.",
		v.Choice, speak.Percent(v.ChoiceChance), speak.Percent(v.Chance))
}

func (s study) rows() [][]string {
	rows := [][]string{{"SHOT", "RESULT", "CHANCE", "BEST", "LOST"}}
	for i, v := range s.reviews {
		var best, lost string
		if v.Lost >= SmallMistake {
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
		return fmt.Sprintf("Luck: %s. With this skill, sinking that fleet usually takes %.0f shots.", word, usual)
	}
	sum := analysis.Summarise(s.reviews)
	return fmt.Sprintf("Luck: %s. Shots like these usually hit %.1f times, and these hit %s.",
		luckWord(float64(sum.Hits)-sum.Expected, sum.Deviation), sum.Expected, prose.Count(sum.Hits, "time"))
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
	text := fmt.Sprintf("Expert needs %.0f shots to sink the same fleet, give or take %.0f. %s fired %d",
		s.Expert.Mean, s.Expert.Spread, who.Name, len(s.reviews))
	if left := len(g.View(s.Side).Afloat()); left > 0 {
		return text + ", and left " + prose.Count(left, "ship") + " afloat."
	}
	return text + "."
}

func (s study) hiding(who narrate.Actor) string {
	text := fmt.Sprintf("Hiding: expert needs %.0f shots to sink %s fleet", s.OwnFleet.Mean, who.Whose)
	if s.AnyFleet == nil {
		return fmt.Sprintf("%s, give or take %.0f.", text, s.OwnFleet.Spread)
	}
	lead := s.OwnFleet.lead(*s.AnyFleet)
	switch {
	case lead > 1:
		return fmt.Sprintf("%s, and %.0f for a random one. It was well hidden.", text, s.AnyFleet.Mean)
	case lead < -1:
		return fmt.Sprintf("%s, and %.0f for a random one. It was easy to find.", text, s.AnyFleet.Mean)
	}
	return text + ", about the same as for a random one."
}
