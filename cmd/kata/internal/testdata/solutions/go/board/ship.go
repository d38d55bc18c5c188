package board

import (
	"errors"
	"fmt"
)

// Kind is a sort of ship.
type Kind struct {
	Name   string
	Length int
}

// The kinds of ship.
var (
	Destroyer = Kind{Name: "Destroyer", Length: 2}
	Submarine = Kind{Name: "Submarine", Length: 3}
)

// Fleet lists the ships that each side has, in the order that they are placed.
func Fleet() []Kind {
	return []Kind{Destroyer, Submarine}
}

// The ways in which a ship's shape can be wrong.
var (
	ErrNotStraight = errors.New("a ship must lie along one row or down one column")
	ErrLength      = errors.New("wrong length")
)

// Ship is a kind of ship, lying on some squares.
type Ship struct {
	Kind
	squares []Square // from the top or left end
}

// NewShip lays a ship between two ends, given in either order.
func NewShip(kind Kind, a, b Square) (Ship, error) {
	if !a.OnBoard() || !b.OnBoard() {
		return Ship{}, ErrOffBoard
	}
	if a.Row != b.Row && a.Col != b.Col {
		return Ship{}, ErrNotStraight
	}
	if b.Row < a.Row || b.Col < a.Col {
		a, b = b, a
	}
	squares := between(a, b)
	if len(squares) != kind.Length {
		return Ship{}, fmt.Errorf("%w: the %s needs %d squares, and %v to %v is %d",
			ErrLength, kind.Name, kind.Length, a, b, len(squares))
	}
	return Ship{Kind: kind, squares: squares}, nil
}

// Span names the two ends, such as "A1-A2".
func (s Ship) Span() string {
	return fmt.Sprintf("%v-%v", s.squares[0], s.squares[len(s.squares)-1])
}
