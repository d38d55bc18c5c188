package term

import (
	"fmt"
	"slices"

	"github.com/battleship/battleship/board"
)

var arrows = map[rune]board.Direction{'A': board.Up, 'B': board.Down, 'C': board.Right, 'D': board.Left}

// gestureOf reads an escape sequence as a plain arrow key, or the press of a mouse button.
func gestureOf(parameters string, final rune) Gesture {
	if d, isArrow := arrows[final]; isArrow && parameters == "" {
		return Gesture{Kind: Arrow, Direction: d}
	}
	var button, x, y int
	if _, err := fmt.Sscanf(parameters, "<%d;%d;%d", &button, &x, &y); err != nil || final != 'M' {
		return Gesture{}
	}
	return clickOf(button, x, y)
}

// oldClick reads the three bytes in which a terminal that knows no other way reports the mouse.
func (k *keyboard) oldClick() Gesture {
	report, _ := k.in.Peek(min(3, k.in.Buffered()))
	if len(report) < 3 || slices.Min(report) < ' ' {
		return Gesture{}
	}
	defer k.in.Discard(3)
	return clickOf(int(report[0]-' '), int(report[1]-' '), int(report[2]-' '))
}

func clickOf(button, x, y int) Gesture {
	const left, right = 0, 2
	switch button {
	case left:
		return Gesture{Kind: Click, Row: y - 1, Column: x - 1}
	case right:
		return Gesture{Kind: Turn}
	}
	return Gesture{}
}
