package speak

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Enemy says what a side knows of some squares of its enemy's waters.
func Enemy(v game.View, squares []space.Coord) string {
	words := map[game.Mark]string{game.Untried: "untried", game.Missed: "miss", game.Damaged: "hit", game.Wrecked: "sunk", game.Empty: "empty"}
	chart := v.Chart()
	return describe(squares, "untried", func(c space.Coord) string { return words[chart.At(c)] })
}

// Own says what lies on some squares of a side's own waters.
func Own(v game.View, squares []space.Coord) string {
	waters := v.Waters()
	return describe(squares, "water", func(c space.Coord) string {
		i := slices.IndexFunc(v.Fleet, func(s ship.Ship) bool { return s.Covers(c) })
		switch here := waters.At(c); {
		case here.Occupied && v.Fleet[i].Sunk(waters):
			return string(v.Fleet[i].Name) + " sunk"
		case here.Hit():
			return string(v.Fleet[i].Name) + " hit"
		case here.Occupied:
			return string(v.Fleet[i].Name)
		case here.Attacked:
			return "miss"
		}
		return "water"
	})
}

// describe groups squares by what is on them, with the usual thing last.
func describe(squares []space.Coord, usual string, what func(space.Coord) string) string {
	var kinds, sentences []string
	where := map[string][]space.Coord{}
	for _, c := range squares {
		kind := what(c)
		if where[kind] = append(where[kind], c); len(where[kind]) == 1 && kind != usual {
			kinds = append(kinds, kind)
		}
	}
	for _, kind := range kinds {
		sentences = append(sentences, prose.Sentence(kind+" at "+Squares(where[kind])))
	}
	switch rest := where[usual]; {
	case len(kinds) == 0:
		return "All " + usual + "."
	case len(rest) > 8:
		sentences = append(sentences, "The rest is "+usual+".")
	case len(rest) > 0:
		sentences = append(sentences, prose.Sentence(usual+" at "+Squares(rest)))
	}
	return strings.Join(sentences, " ")
}
