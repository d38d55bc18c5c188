package game

import (
	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game/internal/proof"
	"github.com/battleship/battleship/ship"
)

// Mark is what is known of one square.
type Mark uint8

// The marks.
const (
	Untried Mark = iota
	Missed
	Damaged // hit, and the ship may be afloat
	Wrecked // hit, and proven to be part of a sunk ship
	Empty   // not fired at, but proven to be water
)

// Chart is a mark for every square of a board.
type Chart struct {
	size  board.Size
	marks []Mark
}

// At returns the mark on c. Everything off the board is Empty.
func (ch Chart) At(c space.Coord) Mark {
	if !ch.size.Contains(c) {
		return Empty
	}
	return ch.marks[ch.index(c)]
}

// Marked lists the squares that bear a mark, in reading order.
func (ch Chart) Marked(mark Mark) []space.Coord {
	squares := make([]space.Coord, 0, len(ch.marks))
	for i, m := range ch.marks {
		if m == mark {
			squares = append(squares, space.Coord{Row: i/ch.size.Cols + 1, Col: i%ch.size.Cols + 1})
		}
	}
	return squares
}

func (ch Chart) index(c space.Coord) int {
	return (c.Row-1)*ch.size.Cols + c.Col - 1
}

// Chart maps the enemy's waters with all that the announcements prove. Empty
// water is marked only where ships may not touch.
func (v View) Chart() Chart {
	ch := v.shotsChart()
	evidence := v.evidence(ch) // package proof works out what follows from the shots
	for _, c := range evidence.Wrecks() {
		ch.marks[ch.index(c)] = Wrecked
	}
	if v.Rules.Touch == rules.NoTouching && len(v.Shots) > 0 {
		for _, c := range evidence.Empty(ch.Marked(Untried)) {
			ch.marks[ch.index(c)] = Empty
		}
	}
	return ch
}

// SunkShips names the enemy's sunk ship on each square where the announcements prove which it is.
func (v View) SunkShips() map[space.Coord]ship.Name {
	return v.evidence(v.shotsChart()).Owners()
}

// shotsChart marks hits and misses, and deduces nothing.
func (v View) shotsChart() Chart {
	ch := Chart{size: v.Rules.Size, marks: make([]Mark, v.Rules.Size.Rows*v.Rules.Size.Cols)}
	for _, shot := range v.Shots {
		if shot.By != v.Side {
			continue
		}
		if shot.Outcome == Miss {
			ch.marks[ch.index(shot.At)] = Missed
		} else {
			ch.marks[ch.index(shot.At)] = Damaged
		}
	}
	return ch
}

// evidence hands the hits and misses to package proof, which works out what follows from them.
func (v View) evidence(ch Chart) *proof.Evidence {
	var hits []proof.Hit
	for _, shot := range v.Shots {
		if shot.By == v.Side && shot.Outcome != Miss {
			hits = append(hits, proof.Hit{At: shot.At, Ship: shot.Ship, Sank: shot.Outcome == Sunk})
		}
	}
	isWater := func(c space.Coord) bool { return !ch.size.Contains(c) || ch.marks[ch.index(c)] == Missed }
	return &proof.Evidence{Rules: v.Rules, Hits: hits, Afloat: v.Afloat(), IsWater: isWater}
}
