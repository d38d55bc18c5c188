package game

import (
	"slices"

	"github.com/battleship/battleship/ship"
)

// Place puts one ship on a side's board, or moves it if it is there already.
func (g *Game) Place(side Side, s ship.Ship) error {
	if err := g.checkPlacing(side); err != nil {
		return err
	}
	own := g.navy(side)
	hasSameName := func(old ship.Ship) bool { return old.Name == s.Name }
	if slices.ContainsFunc(own.fleet, hasSameName) {
		others := slices.DeleteFunc(g.Fleet(side), hasSameName)
		return g.Arrange(side, append(others, s))
	}
	if err := g.rules.CheckShip(own.fleet, s); err != nil {
		return err
	}
	own.add(s)
	return nil
}

// Arrange replaces all of a side's ships with some or all of its fleet.
func (g *Game) Arrange(side Side, fleet []ship.Ship) error {
	if err := g.checkPlacing(side); err != nil {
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

func (g *Game) checkPlacing(side Side) error {
	switch {
	case !side.exists():
		return ErrNoSide
	case g.Over():
		return ErrOver
	case g.Started():
		return ErrStarted
	}
	return nil
}
