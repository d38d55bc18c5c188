package console

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/repl/internal/draw"
)

// Message is something to say, in one or more versions, the fullest first. The others are for
// a window that has no room for that.
type Message [][]string

// brevity is how far some passages have been shortened.
type brevity int

const (
	inFull   brevity = iota
	closeSet         // without blank lines
	brief
	briefer
	briefest
)

// text is some passages, in order.
type text []Message

// lines wraps the text for some width.
func (t text) lines(b brevity, columns int) (lines []string) {
	for _, p := range t {
		for _, line := range p[min(max(0, int(b-closeSet)), len(p)-1)] {
			if b == inFull || line != "" {
				lines = append(lines, draw.Wrap(line, columns, 2)...)
			}
		}
	}
	return lines
}

// fitted returns the fullest lines that fit some rows. If none do, it returns the briefest.
func (t text) fitted(rows, columns int) (lines []string, fits bool) {
	for b := inFull; b <= briefest; b++ {
		lines = t.lines(b, columns)
		if len(lines) <= rows {
			return lines, true
		}
	}
	return lines, false
}

// batch is what has been said since the last prompt.
type batch struct {
	before   text // the boards, if they have been shown
	after    text
	warnings text // which go last, and are never left for a later page
	shown    bool
}

func (b batch) isEmpty() bool {
	return !b.shown && len(b.all()) == 0
}

func (b batch) all() text {
	return slices.Concat(b.before, b.after, b.warnings)
}

const more = " Press Enter for more. "

// page returns some of the lines that are too many for some rows, from a line on. It also
// returns where the next page begins, or 0 if there is none.
func (c *Console) page(lines []string, from, rows, columns int) (page []string, next int) {
	lines = lines[min(from, len(lines)):]
	if len(lines) <= rows {
		return lines, 0
	}
	offer := draw.Wrap(c.Paint(draw.Warm, more), columns, 0)[:1]
	shown := max(1, rows-1)
	return slices.Concat(lines[:shown], offer)[:max(0, rows)], from + shown
}

func joined(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}
