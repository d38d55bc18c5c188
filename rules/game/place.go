package game

import (
	"slices"

	"github.com/battleship/battleship/ship"
)

// Place puts one ship on a side's board, or moves it if it is there already.
func (g *Game) Place(side Side, s ship.Ship) error {
	n := g.navy(side)
	if i := slices.IndexFunc(n.fleet, func(old ship.Ship) bool { return old.Name == s.Name }); i >= 0 {
		return g.Arrange(side, append(slices.Delete(g.Fleet(side), i, i+1), s))
	}
	if err := g.checkPlacing(); err != nil {
		return err
	}
	if err := g.rules.CheckShip(n.fleet, s); err != nil {
		return err
	}
	n.launch(s)
	return nil
}

// Arrange replaces all of a side's ships with some or all of its fleet.
func (g *Game) Arrange(side Side, fleet []ship.Ship) error {
	if err := g.checkPlacing(); err != nil {
		return err
	}
	for i, s := range fleet {
		if err := g.rules.CheckShip(fleet[:i], s); err != nil {
			return err
		}
	}
	*g.navy(side) = newNavy(g.rules.Size, fleet)
	return nil
}

func (g *Game) checkPlacing() error {
	switch {
	case g.Over():
		return ErrOver
	case g.Started():
		return ErrStarted
	}
	return nil
}
