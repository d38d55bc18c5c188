package draw

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/game"
)

// Odds maps the chances over what a view knows of the enemy's waters, above the summary.
func (sc Screen) Odds(v game.View, chances map[space.Coord]float64, summary []string) []string {
	return append(sc.heatMap("CHANCE OF A HIT, %", EnemySea(v), chances), summary...)
}

// Hiding maps the share of fleets that lay on each square, below the summary.
func (sc Screen) Hiding(size board.Size, shares map[space.Coord]float64, summary string) []string {
	sea := Sea{Size: size, Symbols: map[space.Coord]Symbol{}}
	return append([]string{summary}, sc.heatMap("SHARE OF FLEETS, %", sea, shares)...)
}

// heatMap draws a share from 0 to 1 on some squares of a sea, in percent.
func (sc Screen) heatMap(title string, sea Sea, shares map[space.Coord]float64) []string {
	sea.Latest = nil
	sea.figures = true
	sea.tones = map[space.Coord]Tone{}
	top := Highest(shares)
	for c, share := range shares {
		sea.Symbols[c] = Percent(share)
		sea.tones[c] = warmth(share, top)
	}
	lines := flow(sc.Columns, sc.bands(title, sea)...)
	if top == 1 {
		lines = append(lines, "!! is 100%")
	}
	return spaced(lines)
}

// Highest returns the largest of some shares.
func Highest(shares map[space.Coord]float64) (most float64) {
	for _, share := range shares {
		most = max(most, share)
	}
	return most
}

// Percent writes a share from 0 to 1 in two columns, and never rounds to "never" or "always".
func Percent(share float64) Symbol {
	switch {
	case share == 0:
		return "0"
	case share == 1:
		return "!!"
	case share < 0.005:
		return "<1"
	}
	return Symbol(strconv.Itoa(min(99, int(math.Round(100*share)))))
}

func warmth(share, hottest float64) Tone {
	switch {
	case share <= 0.4*hottest:
		return Quiet
	case share <= 0.75*hottest:
		return Plain
	case share <= 0.95*hottest:
		return Warm
	}
	return Hot
}

// Trend plots the latest values that fit, oldest first.
func (sc Screen) Trend(values []int) (lines []string) {
	const height, axis = 5, len("676 |")
	values = values[max(0, len(values)-max(1, (sc.Columns-axis)/2)):]
	low, high := slices.Min(values), slices.Max(values)
	step := max(1, float64(high-low)/(height-1))
	levelOf := func(value int) int { return int(math.Round(float64(value-low) / step)) }
	for level := levelOf(high); level >= 0; level-- {
		line := fmt.Sprintf("%3.0f |", float64(low)+float64(level)*step)
		for _, value := range values {
			if levelOf(value) == level {
				line += " " + sc.Paint(Splash, "*")
			} else {
				line += "  "
			}
		}
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return spaced(lines)
}

// Bar draws a share from 0 to 1. Any share above 0 shows.
func (sc Screen) Bar(share float64) string {
	const longest = 20
	return sc.Paint(Splash, strings.Repeat("*", int(math.Ceil(longest*share))))
}

// Rating is how well a shot was aimed.
type Rating int

// The ratings, best first.
const (
	Sound Rating = iota
	Fair
	Poor
)

// Misses draws a square for each rating. They are emoji, which keep their colours when pasted.
func (sc Screen) Misses(ratings []Rating) (lines []string) {
	squares := map[Rating]string{Sound: "🟩", Fair: "🟨", Poor: "🟥"}
	if sc.OnlyASCII {
		squares = map[Rating]string{Sound: "+", Fair: "-", Poor: "x"}
	}
	const perRow = 20 // so that the usual two rows fit below the board
	for row := range slices.Chunk(ratings, perRow) {
		line := ""
		for _, rating := range row {
			line += squares[rating]
		}
		lines = append(lines, line)
	}
	if len(ratings) > 0 {
		key := fmt.Sprintf("Each miss: %s well aimed, %s fair, %s poor", squares[Sound], squares[Fair], squares[Poor])
		lines = append(lines, key)
	}
	return lines
}

// QR draws a code, in which true is dark, with two of its rows to a line. It is always black on
// white, since that is what a phone can read.
func QR(code [][]bool) (lines []string) {
	const margin, blackOnWhite, reset = 2, "\x1b[30;107m", "\x1b[0m"
	isDark := func(x, y int) bool { return x >= 0 && y >= 0 && x < len(code) && y < len(code) && code[y][x] }
	blocks := map[[2]bool]string{{false, false}: "\u00a0", {true, false}: "▀", {false, true}: "▄", {true, true}: "█"}
	for y := -margin; y < len(code)+margin; y += 2 {
		line := blackOnWhite
		for x := -margin; x < len(code)+margin; x++ {
			line += blocks[[2]bool{isDark(x, y), isDark(x, y+1)}]
		}
		lines = append(lines, line+reset)
	}
	return lines
}
