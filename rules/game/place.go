package game

import (
	"github.com/battleship/battleship/ship"
)

// Place puts one ship on a side's board, or moves it if it is there already.
func (g *Game) Place(side Side, s ship.Ship) error {
	others := ship.Without(g.Fleet(side), s.Name)
	return g.Arrange(side, append(others, s))
}

// Arrange takes a side's ships off its board, and puts these there instead. They need not be
// the whole fleet yet. A refusal changes nothing.
func (g *Game) Arrange(side Side, fleet []ship.Ship) error {
	switch {
	case !side.exists():
		return ErrNoSide
	case g.Over():
		return ErrOver
	case g.Started():
		return ErrStarted
	}
	for i, s := range fleet {
		// Each ship is judged against those before it.
		if err := g.rules.CheckShip(fleet[:i], s); err != nil {
			return err
		}
	}
	g.navies.Set(side, newNavy(g.rules.Size, fleet))
	return nil
}
