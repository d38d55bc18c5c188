package draw

import (
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/ship"
)

// tellWrecksApart gives each sunk ship that touches another its own letter, in lower case.
func tellWrecksApart(sea Sea, b scene.Board) {
	owners := ownersOf(b)
	touching := map[ship.Name]bool{}
	for c, name := range owners {
		for _, d := range board.Directions() {
			next := d.From(c, 1)
			if sea.Symbols[c] == Wreck && sea.Symbols[next] == Wreck && owners[next] != name {
				touching[name] = true
			}
		}
	}
	symbols := letters(b.View.Rules)
	for c, name := range owners {
		if touching[name] && sea.Symbols[c] == Wreck {
			sea.Symbols[c] = Symbol(strings.ToLower(string(symbols[name])))
		}
	}
}

// ownersOf names the ship on each square, as far as the board may show it.
func ownersOf(b scene.Board) map[space.Coord]ship.Name {
	if !b.Open {
		return b.Attacker().SunkShips()
	}
	owners := map[space.Coord]ship.Name{}
	for _, s := range b.View.Fleet {
		for _, c := range s.Squares() {
			owners[c] = s.Name
		}
	}
	return owners
}

func isNamedWreck(symbol Symbol) bool {
	return symbol != Miss && "a" <= symbol && symbol <= "z"
}
