package table

import (
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// A person may have their ships placed at random. The table notes which were, because the expert
// level plays differently against a fleet that shows no habits.

// FleetSeed returns the seed for a person's nth random fleet. It says nothing of the
// game's own seed, from which the computer's fleet comes.
func (t *Table) FleetSeed(side game.Side, n int) game.Seed {
	if first, _ := t.record.Players.Human(); side == first {
		return t.record.Seed.Derive("you", n)
	}
	return t.record.Seed.Derive("friend", n)
}

// NoteRandom records that some placements were chosen at random. Call it before they are made.
func (t *Table) NoteRandom(side game.Side, ships []ship.Ship) {
	t.record = t.record.WithRandom(side, ships...)
}

// NoteByHand records that the person chose a placement. Call it before that is made.
func (t *Table) NoteByHand(side game.Side, s ship.Ship) {
	t.record.Random.Set(side, t.record.Random.Of(side).Without(s))
}

// habitLearner is a player that makes use of its opponent's habits.
type habitLearner interface {
	// SetEnemyIsRandom says whether the whole of the other fleet was placed at random.
	SetEnemyIsRandom(isRandom bool)
}

func (t *Table) tellIfFleetIsRandom() {
	if learner, ok := t.computer.(habitLearner); ok {
		ships := len(t.record.Game.Rules().Fleet)
		learner.SetEnemyIsRandom(t.record.PlacedAtRandom(t.computerSide.Other()) == ships)
	}
}
