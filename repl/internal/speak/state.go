package speak

import (
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Health is how a ship is doing, as far as is known.
type Health int

// The kinds of health.
const (
	Afloat Health = iota
	Damaged
	Sunk
)

// State is a ship's health and its known hits.
type State struct {
	Health Health
	hits   int
}

// String returns "afloat", "2 hits" or "sunk".
func (s State) String() string {
	return [...]string{Afloat: "afloat", Damaged: prose.Count(s.hits, "hit"), Sunk: "sunk"}[s.Health]
}

// States returns what a side knows of one ship in each fleet.
func States(v game.View, class ship.Class) (enemy, own State) {
	for _, shot := range v.By(v.Side) {
		if shot.Ship == class.Name {
			enemy = State{Damaged, enemy.hits + 1}
			if shot.Outcome == game.Sunk {
				enemy.Health = Sunk
			}
		}
	}
	for _, s := range v.Fleet {
		if s.Name == class.Name {
			own = ownState(v, s)
		}
	}
	return enemy, own
}

func ownState(v game.View, s ship.Ship) State {
	switch damage := s.Damage(v.Waters()); damage {
	case 0:
		return State{}
	case s.Length():
		return State{Sunk, damage}
	default:
		return State{Damaged, damage}
	}
}
