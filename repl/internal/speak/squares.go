package speak

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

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
