// Package draw turns what a player may see into lines of text that fit the
// terminal. It prints nothing. Every state has a symbol of its own, and colour
// only repeats what the symbols say.
package draw

import (
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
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
	cursor Symbol = "+"
	misfit Symbol = "!"
)

// Sea is one board, ready to be drawn.
type Sea struct {
	Size    board.Size
	Symbols map[space.Coord]Symbol // for every square
	Latest  []space.Coord          // the shots to put in brackets

	tones   map[space.Coord]Tone // for the squares whose symbol does not decide their colour
	figures bool                 // the symbols take two columns, as on a heat map
	narrow  bool                 // column numbers are written downwards, to save room
	large   bool                 // a square takes four columns and two lines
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
	isSolid := s.tone(b) == hull || s.tone(b) == sunken || s.Symbols[b] == cursor || s.Symbols[b] == misfit
	return isSolid && s.Symbols[a] == s.Symbols[b]
}

// pitch is the columns that a square takes: 2, or 3 where figures need them.
func (s Sea) pitch() int {
	if s.large {
		return 4
	}
	if s.Size.Cols > 10 && !s.narrow || s.figures {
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
