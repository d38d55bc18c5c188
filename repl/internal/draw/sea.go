package draw

import (
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/game"
)

// EnemySea shows what a side has learned of its enemy's waters.
func EnemySea(v game.View) Sea {
	symbols := map[game.Mark]Symbol{
		game.Untried: Water, game.Missed: Miss, game.Damaged: Hit, game.Wrecked: Wreck, game.Empty: Empty,
	}
	sea := Sea{Size: v.Rules.Size, Symbols: map[space.Coord]Symbol{}, Latest: latest(v, v.Side)}
	chart := v.Chart()
	for _, c := range sea.Size.Coords() {
		sea.Symbols[c] = symbols[chart.At(c)]
	}
	return sea
}

// OwnSea shows a side's own ships, and the enemy's shots at them.
func OwnSea(v game.View) Sea {
	sea := Sea{Size: v.Rules.Size, Symbols: map[space.Coord]Symbol{}, Latest: latest(v, v.Side.Other())}
	waters := v.Waters()
	letters := letters(v.Rules)
	for _, c := range sea.Size.Coords() {
		sea.Symbols[c] = Water
		if waters.At(c).Attacked {
			sea.Symbols[c] = Miss
		}
	}
	for _, s := range v.Fleet {
		for _, c := range s.Squares() {
			switch {
			case s.Sunk(waters):
				sea.Symbols[c] = Wreck
			case waters.At(c).Attacked:
				sea.Symbols[c] = Hit
			default:
				sea.Symbols[c] = letters[s.Name]
			}
		}
	}
	return sea
}
