package repl

import (
	"io"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// display presents what is not already a sentence: draw.Screen in grids, or
// speak.Voice in words.
type display interface {
	Placing(v game.View) []string
	Battle(v game.View) []string
	Reveal(titles []string, views ...game.View) []string
	Fleets(v game.View) []string
	Table(rows [][]string) []string
	Heat(title string, v game.View, shares map[space.Coord]float64) []string
	Trend(values []int) []string
}

// console is the output. It is only ever appended to, so the scrollback is the
// history of the game.
type console struct {
	draw.Palette
	out     io.Writer
	spoken  bool
	failure error // the first write that failed
}

func newConsole(c Config) *console {
	_, terminal := term.Width(c.Out)
	auto := terminal && !c.ScreenReader && c.Getenv("NO_COLOR") == "" && c.Getenv("TERM") != "dumb"
	colour := c.Color == ColorAlways || c.Color != ColorNever && auto
	return &console{Palette: draw.Palette{Colour: colour}, out: c.Out, spoken: c.ScreenReader}
}

// display asks for the width each time, since the window may have been resized.
func (c *console) display() display {
	if c.spoken {
		return speak.Voice{}
	}
	columns, _ := term.Width(c.out)
	return draw.Screen{Palette: c.Palette, Columns: columns}
}

// say prints lines. On a terminal it breaks those that are too long at a space.
func (c *console) say(lines ...string) {
	c.sayIndented(2, lines...)
}

func (c *console) sayIndented(indent int, lines ...string) {
	var text strings.Builder
	columns, terminal := term.Width(c.out)
	for _, line := range lines {
		if terminal {
			line = strings.Join(draw.Wrap(line, columns, indent), "\n")
		}
		text.WriteString(line + "\n")
	}
	if c.failure == nil {
		_, c.failure = io.WriteString(c.out, text.String())
	}
}

// show prints a drawing with space around it.
func (c *console) show(lines []string) {
	if c.spoken || len(lines) == 0 {
		c.say(lines...)
		return
	}
	c.say(append(append([]string{""}, lines...), "")...)
}

// refuseIf tells the person why something was not done, in one line.
func (c *console) refuseIf(err error) {
	if err != nil {
		c.say(prose.Sentence(prose.Plain(err.Error())))
	}
}

// decorate ends a prompt. A long one is cut to its first word, because readline
// loses its place in one that wraps.
func (c *console) decorate(prompt string) string {
	if c.spoken {
		return prompt + ": "
	}
	if columns, terminal := term.Width(c.out); terminal && draw.Width(prompt) > columns*3/4 {
		prompt, _, _ = strings.Cut(prompt, " ")
	}
	return c.Paint(draw.Heading, prompt+">") + " "
}
