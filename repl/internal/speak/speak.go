// Package speak says in short sentences what package draw shows in grids. It
// serves screen readers, and the questions that any player may ask of a board.
package speak

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Squares lists squares: "A1, B2 and C3", if the conjunction is "and".
func Squares(squares []space.Coord, conjunction string) string {
	return prose.List(strings.Fields(space.Join(squares)), conjunction)
}

// Percent writes a share from 0 to 1, and never rounds to "never" or "always".
func Percent(share float64) string {
	if share == 0 || share == 1 {
		return fmt.Sprintf("%.0f%%", 100*share)
	}
	return fmt.Sprintf("%.1f%%", min(99.9, max(0.1, 100*share)))
}

// Thousands writes a whole number with commas.
func Thousands(n float64) string {
	digits := strconv.FormatFloat(n, 'f', 0, 64)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Duration writes a time in minutes and seconds.
func Duration(d time.Duration) string {
	seconds := int(d.Seconds())
	if seconds < 60 {
		return prose.Count(seconds, "second")
	}
	return prose.Count(seconds/60, "minute") + " " + prose.Count(seconds%60, "second")
}

// Describe says what a board shows on some of its squares.
func Describe(b scene.Board, squares []space.Coord) string {
	if b.Open {
		waters := b.View.Waters()
		return group(squares, "water", func(c space.Coord) string { return contents(b.View.Fleet, waters, c) })
	}
	words := map[game.Mark]string{
		game.Untried: "untried", game.Missed: "miss", game.Damaged: "hit", game.Wrecked: "sunk", game.Empty: "empty",
	}
	chart := b.Attacker().Chart()
	return group(squares, "untried", func(c space.Coord) string { return words[chart.At(c)] })
}

// contents says what lies on one square of a side's own waters.
func contents(fleet []ship.Ship, waters *board.Board, c space.Coord) string {
	for _, s := range fleet {
		switch {
		case !s.Covers(c):
		case s.Sunk(waters):
			return string(s.Name) + " sunk"
		case waters.At(c).Attacked:
			return string(s.Name) + " hit"
		default:
			return string(s.Name)
		}
	}
	if waters.At(c).Attacked {
		return "miss"
	}
	return "water"
}

// group lists squares by what is on them, with the usual thing last.
func group(squares []space.Coord, usual string, what func(space.Coord) string) string {
	var kinds []string
	where := map[string][]space.Coord{}
	for _, c := range squares {
		kind := what(c)
		if kind != usual && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
		where[kind] = append(where[kind], c)
	}
	if len(kinds) == 0 {
		return "All " + usual + "."
	}
	slices.SortStableFunc(kinds, func(a, b string) int { return rank(a) - rank(b) })
	var sentences []string
	for _, kind := range kinds {
		sentences = append(sentences, prose.Sentence(kind+" at "+Squares(where[kind], "and")))
	}
	if rest := where[usual]; len(rest) > 8 {
		sentences = append(sentences, "The rest is "+usual+".")
	} else if len(rest) > 0 {
		sentences = append(sentences, prose.Sentence(usual+" at "+Squares(rest, "and")))
	}
	return strings.Join(sentences, " ")
}

// rank puts first what a listener most needs to know.
func rank(kind string) int {
	switch {
	case strings.HasSuffix(kind, "hit"):
		return 0
	case kind == "miss" || kind == "empty":
		return 2
	}
	return 1
}

// Voice presents a game with no grids or symbols. Its methods are those of
// console.Display.
type Voice struct{}

// Prompt ends a prompt with a colon, which is not read aloud.
func (Voice) Prompt(text string) string {
	return text + ": "
}

// Entry says a word and its meaning.
func (Voice) Entry(_ int, word, meaning string) []string {
	return []string{word + ": " + meaning + "."}
}

// Table reads each row with the headings from the first.
func (Voice) Table(rows [][]string) []string {
	return prose.Table(rows)
}

// Placing says where a side's ships are, and which are still to place.
func (Voice) Placing(v game.View) (lines []string) {
	for _, s := range v.Fleet {
		lines = append(lines, fmt.Sprintf("Your %s is on %s.", s.Name, placement(s)))
	}
	for _, class := range v.Rules.Unplaced(v.Fleet) {
		length := prose.Count(class.Length, "square")
		lines = append(lines, fmt.Sprintf("Your %s, %s, is not placed.", class.Name, length))
	}
	return lines
}

// Rearranged says only what the reports of the ships placed do not.
func (Voice) Rearranged(v game.View, reports []string) []string {
	switch len(v.Fleet) {
	case 0:
		return append(reports, "Your board is clear.")
	case len(v.Rules.Fleet):
		return append(reports, "Your fleet is complete.")
	}
	return reports
}

// Boards sums up both boards.
func (Voice) Boards(s scene.Scene) (lines []string) {
	if s.Title != "" {
		lines = []string{"", s.Title}
	}
	for _, b := range s.Shown() {
		if !b.Open {
			lines = append(lines, b.Title()+": "+Describe(b, s.Rules().Size.Coords()))
			continue
		}
		lines = append(lines, b.Title()+":")
		for _, own := range b.View.Fleet {
			lines = append(lines, fmt.Sprintf("The %s on %s, %v.", own.Name, placement(own), b.Condition(own.Name)))
		}
	}
	return lines
}

// Moved gives any recap and the reports alone, since they say all that is new.
func (Voice) Moved(_ scene.Scene, recap, reports []string) []string {
	return append(recap, reports...)
}

// Fleets says how both fleets are doing.
func (Voice) Fleets(s scene.Scene) (lines []string) {
	for _, class := range s.Rules().Fleet {
		var conditions []string
		for _, b := range s.Shown() {
			owner := b.Owner
			if b.Open {
				owner = "yours"
			}
			conditions = append(conditions, owner+" "+b.Condition(class.Name).String())
		}
		length := prose.Count(class.Length, "square")
		lines = append(lines, fmt.Sprintf("The %s, %s: %s.", class.Name, length, strings.Join(conditions, ", ")))
	}
	return lines
}

// Badge is empty, since the words have said it.
func (Voice) Badge(game.Outcome, bool) string {
	return ""
}

// Banner is empty too.
func (Voice) Banner(bool) []string {
	return nil
}

// Odds gives the summary, which names the best squares.
func (Voice) Odds(_ game.View, _ map[space.Coord]float64, summary []string) []string {
	return summary
}

// Example is empty, since the words that go with it name the squares.
func (Voice) Example(game.View, space.Coord, []space.Coord) []string {
	return nil
}

// Hiding gives the summary, which names the favourite squares.
func (Voice) Hiding(_ board.Size, _ map[space.Coord]float64, summary string) []string {
	return []string{summary}
}

// Bar is empty, since the figure beside it says the same.
func (Voice) Bar(float64) string {
	return ""
}

// Misses counts the misses with each rating.
func (Voice) Misses(ratings []draw.Rating) []string {
	count := map[draw.Rating]int{}
	for _, rating := range ratings {
		count[rating]++
	}
	const words = "Misses: %d well aimed, %d fair, %d poor."
	return []string{fmt.Sprintf(words, count[draw.Sound], count[draw.Fair], count[draw.Poor])}
}

// Trend reads out the latest values, oldest first.
func (Voice) Trend(values []int) []string {
	var words []string
	for _, value := range values[max(0, len(values)-10):] {
		words = append(words, strconv.Itoa(value))
	}
	return []string{strings.Join(words, ", ") + "."}
}

func placement(s ship.Ship) string {
	return strings.Replace(s.String(), "-", " to ", 1)
}
