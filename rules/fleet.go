package rules

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// Class finds a ship of the fleet by its name, in any letter case.
func (s Set) Class(name ship.Name) (ship.Class, error) {
	for _, class := range s.Fleet {
		if strings.EqualFold(string(class.Name), string(name)) {
			return class, nil
		}
	}
	return ship.Class{}, &Refusal{Err: ErrUnknownShip, Ship: name}
}

// Unplaced lists the ships of the fleet that are not among placed.
func (s Set) Unplaced(placed []ship.Ship) []ship.Class {
	return slices.DeleteFunc(slices.Clone(s.Fleet), func(class ship.Class) bool {
		return contains(placed, class.Name)
	})
}

// CheckShip judges one more ship by every rule: it belongs to the fleet, has
// the right shape, and may lie beside those already placed.
func (s Set) CheckShip(placed []ship.Ship, next ship.Ship) error {
	i := slices.IndexFunc(s.Fleet, func(class ship.Class) bool { return class.Name == next.Name })
	if i < 0 {
		return &Refusal{Err: ErrUnknownShip, Ship: next.Name}
	}
	if contains(placed, next.Name) {
		return &Refusal{Err: ErrTwice, Ship: next.Name}
	}
	shaped, err := Shape(s.Fleet[i], []space.Coord{next.Bow, next.Stern})
	if err != nil {
		return err
	}
	if shaped != next {
		return &Refusal{Err: ErrBackwards, Ship: next.Name}
	}
	return s.CheckPlacement(placed, next)
}

// CheckFleet judges a whole fleet, given in any order.
func (s Set) CheckFleet(fleet []ship.Ship) error {
	for i, next := range fleet {
		if err := s.CheckShip(fleet[:i], next); err != nil {
			return err
		}
	}
	if missing := s.Unplaced(fleet); len(missing) > 0 {
		return &Refusal{Err: ErrMissingShip, Ship: missing[0].Name}
	}
	return nil
}

func contains(fleet []ship.Ship, name ship.Name) bool {
	return slices.ContainsFunc(fleet, func(s ship.Ship) bool { return s.Name == name })
}
