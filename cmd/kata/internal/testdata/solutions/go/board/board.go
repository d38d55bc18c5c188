package board

import (
	"errors"
	"fmt"
	"slices"
)

// ErrOverlap means that a ship was placed across another.
var ErrOverlap = errors.New("ships may not overlap")

// ErrRepeat means that a square was fired at for a second time.
var ErrRepeat = errors.New("choose a new square")

// Board is one side's sea. The zero value is an empty board.
type Board struct {
	ships []Ship
	shots []Square
}

// Place adds a ship, unless another is in its way.
func (b *Board) Place(ship Ship) error {
	for _, s := range ship.squares {
		if other, taken := b.ShipAt(s); taken {
			return fmt.Errorf("the %s is already on %v: %w", other.Name, s, ErrOverlap)
		}
	}
	b.ships = append(b.ships, ship)
	return nil
}

// ShipAt finds the ship that covers a square, if any does.
func (b *Board) ShipAt(s Square) (Ship, bool) {
	for _, ship := range b.ships {
		if slices.Contains(ship.squares, s) {
			return ship, true
		}
	}
	return Ship{}, false
}

// Fire takes a shot at the board, and tells what it found.
func (b *Board) Fire(s Square) (Result, error) {
	if b.FiredAt(s) {
		return "", fmt.Errorf("%v has been tried already: %w", s, ErrRepeat)
	}
	b.shots = append(b.shots, s)
	ship, found := b.ShipAt(s)
	if !found {
		return Miss, nil
	}
	if b.IsSunk(ship) {
		return Sunk, nil
	}
	return Hit, nil
}

// FiredAt reports whether a square has been shot at.
func (b *Board) FiredAt(s Square) bool {
	return slices.Contains(b.shots, s)
}

// IsSunk reports whether every square of a ship has been hit.
func (b *Board) IsSunk(ship Ship) bool {
	for _, s := range ship.squares {
		if !b.FiredAt(s) {
			return false
		}
	}
	return true
}

// Afloat lists the ships that have not been sunk.
func (b *Board) Afloat() []Ship {
	var afloat []Ship
	for _, ship := range b.ships {
		if !b.IsSunk(ship) {
			afloat = append(afloat, ship)
		}
	}
	return afloat
}

// AllSunk reports whether the board has no ship left.
func (b *Board) AllSunk() bool {
	return len(b.Afloat()) == 0
}
