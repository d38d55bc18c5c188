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
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Squares lists squares: "A1, B2 and C3".
func Squares(squares []space.Coord) string {
	return prose.List(strings.Fields(space.Join(squares)), "and")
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
		sentences = append(sentences, prose.Sentence(kind+" at "+Squares(where[kind])))
	}
	if rest := where[usual]; len(rest) > 8 {
		sentences = append(sentences, "The rest is "+usual+".")
	} else if len(rest) > 0 {
		sentences = append(sentences, prose.Sentence(usual+" at "+Squares(rest)))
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
