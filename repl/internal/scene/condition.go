package scene

import (
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Condition is how a ship is doing, as far as is known.
type Condition struct {
	Hits int
	Sunk bool
}

// String returns "afloat", "2 hits" or "sunk".
func (c Condition) String() string {
	switch {
	case c.Sunk:
		return "sunk"
	case c.Hits > 0:
		return prose.Count(c.Hits, "hit")
	}
	return "afloat"
}

// Condition returns what the board shows of one ship.
func (b Board) Condition(name ship.Name) (c Condition) {
	for _, s := range b.View.Fleet {
		if s.Name == name {
			waters := b.View.Waters()
			return Condition{Hits: s.Damage(waters), Sunk: s.Sunk(waters)}
		}
	}
	for _, shot := range b.View.By(b.View.Side.Other()) {
		if shot.Ship == name {
			c.Hits++
			c.Sunk = shot.Outcome == game.Sunk
		}
	}
	return c
}
