// Package draw turns what a player may see into the lines of a
// transcript. It prints nothing. Every state has a symbol of its own, and colour
// only repeats what the symbols say.
package draw

import (
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// Symbol is what is drawn on a square.
type Symbol string

// The symbols. An unhit square of one's own ship shows the ship's letter.
const (
	Water Symbol = "."
	Miss  Symbol = "o"
	Hit   Symbol = "X"
	Wreck Symbol = "#"
	Empty Symbol = "~"

	aimed  Symbol = "*"
	misfit Symbol = "!"
)

// Sea is one board, ready to be drawn.
type Sea struct {
	Size    board.Size
	Symbols map[space.Coord]Symbol // for every square
	Latest  []space.Coord          // the shots to put in brackets

	tones   map[space.Coord]Tone // for the squares whose symbol does not decide their colour
	figures bool                 // the symbols take two columns, as on a heat map
}

func (s Sea) tone(c space.Coord) Tone {
	if tone, ok := s.tones[c]; ok {
		return tone
	}
	return toneOf(s.Symbols[c])
}

func toneOf(symbol Symbol) Tone {
	switch {
	case symbol == Water, symbol == Empty:
		return Quiet
	case symbol == Miss:
		return Splash
	case symbol == Hit:
		return Bad
	case symbol == Wreck, isNamedWreck(symbol):
		return sunken
	}
	return hull
}

// areOneShip reports whether the gap between two neighbours is to be filled with their colour.
func (s Sea) areOneShip(a, b space.Coord) bool {
	isSolid := s.tone(b) == hull || s.tone(b) == sunken
	return isSolid && s.Symbols[a] == s.Symbols[b]
}

// pitch is the columns that a square takes: 2, or 3 where figures need them.
func (s Sea) pitch() int {
	if s.Size.Cols > 10 || s.figures {
		return 3
	}
	return 2
}

// letters gives each ship a letter of its own: from its name if one is free, and
// never one that looks like a hit or a miss.
func letters(set rules.Set) map[ship.Name]Symbol {
	letters := map[ship.Name]Symbol{}
	taken := "OX"
	for _, class := range set.Fleet {
		for _, r := range strings.ToUpper(string(class.Name)) + "ABCDEFGHIJKLMNPQRSTUVWYZ" {
			if 'A' <= r && r <= 'Z' && !strings.ContainsRune(taken, r) {
				letters[class.Name] = Symbol(r)
				taken += string(r)
				break
			}
		}
	}
	return letters
}

// latest lists the squares of one side's last turn.
func latest(v game.View, by game.Side) (squares []space.Coord) {
	for i, shot := range v.Shots {
		if shot.By == by {
			if i > 0 && v.Shots[i-1].By != by || v.Rules.Firing == rules.Single {
				squares = nil
			}
			squares = append(squares, shot.At)
		}
	}
	return squares
}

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

// Latest lists the squares of one side's last turn, for a caller outside this package.
func Latest(v game.View, by game.Side) []space.Coord {
	return latest(v, by)
}
