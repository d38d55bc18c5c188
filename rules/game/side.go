package game

import "errors"

// Side is one of the two sides of a game.
type Side int

// The sides.
const (
	One Side = 1
	Two Side = 2
)

// ErrNoSide is the error for a side other than One and Two.
var ErrNoSide = errors.New("a side is 1 or 2")

// Sides lists both sides.
func Sides() []Side {
	return []Side{One, Two}
}

// Other returns the opposing side.
func (s Side) Other() Side {
	if s == One {
		return Two
	}
	return One
}

func (s Side) exists() bool {
	return s == One || s == Two
}

// PerSide holds one value for each side. T stands for the type of those values, so
// a PerSide[string] holds two strings.
type PerSide[T any] struct {
	One, Two T
}

// Of returns the value for a side.
func (p PerSide[T]) Of(side Side) T {
	if side == One {
		return p.One
	}
	return p.Two
}

// Set changes the value for a side.
func (p *PerSide[T]) Set(side Side, value T) {
	if side == One {
		p.One = value
	} else {
		p.Two = value
	}
}
