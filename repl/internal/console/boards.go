package console

import (
	"fmt"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/rules/game"
)

// These are the methods of a Display that have boards. In a window, the scene is instead
// staged: it is laid out at the next prompt, to fit with all that has been said by then, and
// is kept in view until another is staged.

func (c *Console) stage(s scene.Scene) {
	c.scene = &s
	c.said = batch{before: append(c.said.before, c.said.after...), warnings: c.said.warnings, shown: true}
}

// canHold reports whether the window has room for a scene's board in focus, and some rows more.
func (c *Console) canHold(s scene.Scene, more int) bool {
	pictures := c.screen(c.size()).Pictures(s)
	return len(pictures[len(pictures)-1].Lines)+more <= c.size().rows
}

// Unstage lets the boards go out of view.
func (c *Console) Unstage() {
	c.scene = nil
	c.said.shown = false
}

// Refocus stages a scene if there is a window, and otherwise does nothing.
func (c *Console) Refocus(s scene.Scene) {
	if c.windowed {
		c.stage(s)
	}
}

// Placing shows a fleet that is being placed.
func (c *Console) Placing(v game.View) {
	if c.windowed {
		c.stage(scene.OfPlacing(v))
		return
	}
	c.Say(c.Display().Placing(v)...)
}

// Rearranged follows a change to that fleet.
func (c *Console) Rearranged(v game.View, reports Message) {
	if c.windowed {
		c.Tell(reports)
		c.stage(scene.OfPlacing(v))
		return
	}
	c.Say(c.Display().Rearranged(v, reports[0])...)
}

// Boards shows both boards, when they have been asked for.
func (c *Console) Boards(s scene.Scene) {
	if c.windowed {
		c.stage(s)
		return
	}
	c.Say(c.Display().Boards(s)...)
}

// Moved follows shots that are fired, or taken back.
func (c *Console) Moved(s scene.Scene, reports Message) {
	c.Resumed(s, nil, reports)
}

// Resumed takes up a battle. The recap tells of its latest shots.
func (c *Console) Resumed(s scene.Scene, recap []string, reports Message) {
	if c.windowed {
		c.stage(s)
		c.Tell(reports)
		return
	}
	c.Say(c.Display().Moved(s, recap, reports[0])...)
}

// Odds shows the chance of a hit on each untried square of the board in focus.
func (c *Console) Odds(v game.View, chances map[space.Coord]float64, summary []string) {
	if c.windowed && c.scene != nil {
		mapped := *c.scene
		mapped.Chances = chances
		if c.canHold(mapped, leastPane+term.PromptRows) { // a map is wider than a board
			c.stage(mapped)
			c.Say(summary...)
			return
		}
	}
	c.Say(c.Display().Odds(v, chances, summary)...)
}

// ShowPicture shows some lines in place of the boards, if the window can hold them whole.
func (c *Console) ShowPicture(lines []string, caption string) error {
	rows, columns := len(lines)+1+term.PromptRows, draw.Width(lines[0])
	if !c.windowed || c.options.Dumb || rows > c.size().rows || columns > c.size().columns {
		return fmt.Errorf("that needs a terminal of %d columns and %d rows, and no --screen-reader", columns, rows)
	}
	c.Unstage()
	c.Say(append(lines, caption)...)
	return nil
}
