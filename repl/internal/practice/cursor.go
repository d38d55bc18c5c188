package practice

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/notation"
)

// cursor is a screen.Cursor for an answer. It moves the last square of the line.
type cursor struct {
	size board.Size
	due  int
}

func (c cursor) squares(typed string) []space.Coord {
	squares, _ := notation.ReadVolley(typed)
	return slices.DeleteFunc(squares, func(at space.Coord) bool { return !c.size.Contains(at) })
}

func (c cursor) Preview(s scene.Scene, typed string) (scene.Scene, string) {
	s.Pointer.Squares = c.squares(typed)
	return s, "Arrows or a click aim. Enter or a second click answers."
}

func (c cursor) Step(typed string, d board.Direction) (string, bool) {
	squares := c.squares(typed)
	if len(squares) == 0 {
		return "A1", true
	}
	if len(squares) < c.due && strings.HasSuffix(typed, " ") {
		squares = append(squares, squares[len(squares)-1])
	}
	if last := &squares[len(squares)-1]; c.size.Contains(d.From(*last, 1)) {
		*last = d.From(*last, 1)
	}
	return space.Join(squares), true
}

// Jump adds a square, and drops the oldest if there are then too many.
func (c cursor) Jump(typed string, to space.Coord) (string, bool) {
	squares := c.squares(typed)
	if !slices.Contains(squares, to) {
		squares = append(squares, to)
	}
	return space.Join(squares[max(0, len(squares)-c.due):]), true
}

func (c cursor) Turn(typed string) (string, bool) {
	return typed, false
}

func (c cursor) Resting() string {
	return ""
}
