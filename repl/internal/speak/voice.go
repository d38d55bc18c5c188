package speak

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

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
