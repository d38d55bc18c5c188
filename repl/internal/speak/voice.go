package speak

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Voice presents a game with no grids or symbols.
type Voice struct{}

// Placing says where a side's ships are, and which are still to place.
func (Voice) Placing(v game.View) (lines []string) {
	for _, s := range v.Fleet {
		lines = append(lines, fmt.Sprintf("Your %s is on %s.", s.Name, berth(s)))
	}
	for _, class := range v.Rules.Unplaced(v.Fleet) {
		lines = append(lines, fmt.Sprintf("Your %s, %s, is not placed.", class.Name, prose.Count(class.Length, "square")))
	}
	return lines
}

func berth(s ship.Ship) string {
	return strings.Replace(s.String(), "-", " to ", 1)
}

// Battle sums up both boards.
func (voice Voice) Battle(v game.View) []string {
	squares := v.Rules.Size.Coords()
	return append([]string{"Enemy waters: " + Enemy(v, squares)}, voice.Reveal([]string{"Your fleet"}, v)...)
}

// Reveal says where the ships of several sides lie, each after its title.
func (Voice) Reveal(titles []string, views ...game.View) (lines []string) {
	for i, v := range views {
		lines = append(lines, titles[i]+":")
		for _, s := range v.Fleet {
			lines = append(lines, fmt.Sprintf("The %s on %s, %v.", s.Name, berth(s), ownState(v, s)))
		}
	}
	return lines
}

// Fleets says how both fleets are doing.
func (Voice) Fleets(v game.View) (lines []string) {
	for _, class := range v.Rules.Fleet {
		enemy, own := States(v, class)
		lines = append(lines, fmt.Sprintf("The %s, %s: enemy %v, yours %v.", class.Name, prose.Count(class.Length, "square"), enemy, own))
	}
	return lines
}

// Table reads each row with the headings from the first.
func (Voice) Table(rows [][]string) (lines []string) {
	for _, row := range rows[1:] {
		var parts []string
		for i, cell := range row {
			if cell != "" {
				parts = append(parts, strings.TrimSpace(strings.ToLower(rows[0][i])+" "+cell))
			}
		}
		lines = append(lines, prose.Sentence(strings.Join(parts, ", ")))
	}
	return lines
}

// Heat says nothing: a heat map always comes with its best squares in words.
func (Voice) Heat(string, game.View, map[space.Coord]float64) []string {
	return nil
}

// Trend reads out the latest values, oldest first.
func (Voice) Trend(values []int) []string {
	var words []string
	for _, value := range values[max(0, len(values)-10):] {
		words = append(words, strconv.Itoa(value))
	}
	return []string{strings.Join(words, ", ") + "."}
}
