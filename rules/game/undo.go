package game

import "slices"

// After returns a new game: this one as it stood after its first n moves.
func (g *Game) After(n int) *Game {
	past := New(g.id, g.rules, g.first)
	past.solo = g.solo
	for _, side := range []Side{One, Two} {
		*past.navy(side) = newNavy(g.rules.Size, g.navy(side).fleet)
	}
	for _, move := range g.Moves()[:n] {
		enemy := past.navy(move.Side.Other())
		past.note(move.Volley, enemy.receive(move.Side, move.Volley, g.rules.Announce))
	}
	return past
}

// Clone returns a copy of the game that can be played on separately.
func (g *Game) Clone() *Game {
	clone := *g
	clone.shots = append(make([]Shot, 0, len(g.shots)+len(g.rules.Fleet)), g.shots...) // with room for a volley
	clone.volleys = slices.Clone(g.volleys)
	clone.unfired = slices.Clone(g.unfired)
	for _, side := range []Side{One, Two} {
		*clone.navy(side) = newNavy(g.rules.Size, g.navy(side).fleet)
	}
	for _, shot := range g.shots {
		clone.navy(shot.By.Other()).waters.Attack(shot.At)
	}
	return &clone
}

// Undo takes back a side's last volley and whatever followed it.
func (g *Game) Undo(side Side) error {
	if g.Over() {
		return ErrOver
	}
	for i, move := range slices.Backward(g.Moves()) {
		if move.Side == side {
			*g = *g.After(i)
			return nil
		}
	}
	return ErrNoMove
}
