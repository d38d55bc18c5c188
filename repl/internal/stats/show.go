package stats

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/prose"
)

// WriteJSON writes the report for another program.
func (r Report) WriteJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// Show presents the report to the person.
func (r Report) Show(c *console.Console) {
	for _, damage := range r.Damaged {
		c.Say("Cannot open " + prose.Plain(damage))
	}
	if len(r.Groups) == 0 && r.Friends.Games == 0 && r.Daily.Days == 0 {
		c.Say("There is no finished game that counts yet.")
		return
	}
	var unhelped, helped []Group
	for _, g := range r.Groups {
		if g.Helped {
			helped = append(helped, g)
		} else {
			unhelped = append(unhelped, g)
		}
	}
	showTally(c, "Without help:", r.Tally, unhelped)
	showTally(c, "With undo, hint, odds or a chosen seed:", r.Helped, helped)
	showFriends(c, r.Friends)
	r.Daily.show(c)
	if len(r.Trend.Shots) >= fewestToChart {
		c.Say(c.Heading("Shots in your latest wins, oldest first: " + r.Trend.Rules))
		c.Say(c.Display().Trend(r.Trend.Shots)...)
	}
	r.Lost.show(c)
	if len(r.Hiding) > 0 && r.Hiding[0].Fleets >= fewestToMap {
		showHiding(c, r.Hiding[0])
	} else if len(r.Hiding) > 0 {
		more := prose.Count(fewestToMap-r.Hiding[0].Fleets, "more fleet")
		c.Say("Place " + more + " by hand, and you will see a map of where you hide ships.")
	}
}

// fewestToChart is how many games it takes for a chart to have a shape.
const fewestToChart = 4

// fewestToMap is how many fleets it takes to tell a habit from chance. With fewer, a square
// that was used only twice would stand out.
const fewestToMap = 5

func showTally(c *console.Console, title string, total Tally, groups []Group) {
	if total.Games == 0 {
		return
	}
	c.Say(fmt.Sprintf("%s %s, %s, %s. Streak %d, best %d.", c.Heading(title),
		prose.Count(total.Games, "game"), prose.Count(total.Wins, "win"), prose.Count(total.Losses, "loss"),
		total.Streak, total.BestStreak))
	rows := [][]string{{"RULES", "LEVEL", "WON", "LOST", "STREAK", "MEAN SHOTS", "BEST"}}
	for _, g := range groups {
		var mean, best string
		if g.BestShots != nil {
			mean = fmt.Sprintf("%.1f", *g.MeanShots)
			best = strconv.Itoa(*g.BestShots)
		}
		streak := fmt.Sprintf("%d (best %d)", g.Streak, g.BestStreak)
		won, lost := strconv.Itoa(g.Wins), strconv.Itoa(g.Losses)
		rows = append(rows, []string{g.Rules, g.Level, won, lost, streak, mean, best})
	}
	c.Say(c.Display().Table(rows)...)
}

func showFriends(c *console.Console, f Friends) {
	if f.Games == 0 {
		return
	}
	c.Say(fmt.Sprintf("%s %s.", c.Heading("Between friends:"), prose.Count(f.Games, "game")))
	rows := [][]string{{"WON", "LOST", "PLAYER"}} // no line begins with a name
	for _, p := range f.Players {
		rows = append(rows, []string{strconv.Itoa(p.Wins), strconv.Itoa(p.Losses), p.Name})
	}
	c.Say(c.Display().Table(rows)...)
}

func showHiding(c *console.Console, h Hiding) {
	size := board.Size{Rows: h.Rows, Cols: h.Cols}
	squares := size.Coords()
	shares := map[space.Coord]float64{}
	for _, square := range squares {
		shares[square] = float64(h.Squares[square.Row-1][square.Col-1]) / float64(h.Fleets)
	}
	slices.SortStableFunc(squares, func(a, b space.Coord) int { return cmp.Compare(shares[b], shares[a]) })
	const named = 3
	summary := fmt.Sprintf("%s most often %s, in %s.",
		c.Heading("Where you hide ships:"), speak.Squares(squares[:named], "and"), prose.Count(h.Fleets, "fleet"))
	c.Say(c.Display().Hiding(size, shares, summary)...)
}

func (l Lost) show(c *console.Console) {
	if len(l.Games) == 0 {
		return
	}
	latest := l.Games[len(l.Games)-1]
	if len(l.Games) < fewestToChart {
		c.Say(fmt.Sprintf("%s %.1f. %s", c.Heading("Shots lost in your latest game:"), latest, coach.LostMeans))
		return
	}
	var rounded []int
	for _, lost := range l.Games {
		rounded = append(rounded, int(math.Round(lost)))
	}
	c.Say(c.Heading("Shots lost in your latest games, oldest first: " + l.Rules))
	c.Say(c.Display().Trend(rounded)...)
	c.Say("Shots lost are those that better aim would have saved.")
	const fewestToCompare = 3
	if half := len(l.Games) / 2; half >= fewestToCompare {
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
