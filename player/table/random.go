package table

import (
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// A person may have their ships placed at random. The table notes which were, because the expert
// level plays differently against a fleet that shows no habits.

// FleetSeed returns the seed for a person's nth random fleet. Derive cannot be worked backwards, so
// it gives away nothing of the game's own seed, from which the computer's fleet comes.
func (t *Table) FleetSeed(side game.Side, n int) game.Seed {
	firstPerson, _ := t.record.Players.Human() // there are two when friends share the keyboard
	if side == firstPerson {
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
	placedAtRandom := t.record.Random.Of(side)
	t.record.Random.Set(side, placedAtRandom.Without(s))
}

// PlacedAtRandom returns how many of a side's ships lie where chance put them.
func (t *Table) PlacedAtRandom(side game.Side) int {
	return t.record.PlacedAtRandom(side)
}

// habitLearner is a player that makes use of its opponent's habits. The AI is one: the method is in
// its expert.go. A bot is not.
type habitLearner interface {
	// SetEnemyIsRandom says whether the whole of the other fleet was placed at random.
	SetEnemyIsRandom(isRandom bool)
}

func (t *Table) tellIfFleetIsRandom() {
	// This is a type assertion. It asks whether this particular Player has habitLearner's method too,
	// and if so gives us the same player with that method in view.
	learner, isLearner := t.computer.(habitLearner)
	if isLearner {
		ships := len(t.record.Game.Rules().Fleet)
		learner.SetEnemyIsRandom(t.PlacedAtRandom(t.computerSide.Other()) == ships)
	}
}
