// Package speak says in short sentences what package draw shows in grids. It
// serves screen readers, and the questions that any player may ask of a board.
package speak

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules/prose"
)

// Squares lists squares: "A1, B2 and C3".
func Squares(squares []space.Coord) string {
	return prose.List(strings.Fields(space.Join(squares)), "and")
}

// Percent writes a share from 0 to 1, and never rounds to "never" or "always".
func Percent(share float64) string {
	if share == 0 || share == 1 {
		return fmt.Sprintf("%.0f%%", 100*share)
	}
	return fmt.Sprintf("%.1f%%", min(99.9, max(0.1, 100*share)))
}

// Thousands writes a whole number with commas.
func Thousands(n float64) string {
	digits := strconv.FormatFloat(n, 'f', 0, 64)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Duration writes a time in minutes and seconds.
func Duration(d time.Duration) string {
	seconds := int(d.Seconds())
	if seconds < 60 {
		return prose.Count(seconds, "second")
	}
	return prose.Count(seconds/60, "minute") + " " + prose.Count(seconds%60, "second")
}
