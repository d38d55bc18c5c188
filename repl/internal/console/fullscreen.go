package console

import (
	"errors"
	"fmt"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/screen"
	"github.com/battleship/battleship/rules/game"
)

// ErrNoFullscreen is the refusal of a console that has no window to fill.
var ErrNoFullscreen = errors.New("fullscreen needs a terminal that can move its cursor, and no --screen-reader")

// SetFullscreen chooses between fullscreen and a transcript. What has been said and not yet
// shown is not lost.
func (c *Console) SetFullscreen(on bool) error {
	switch {
	case on == c.Fullscreen():
	case on && (!c.IsWatched() || c.options.Dumb):
		return ErrNoFullscreen
	case on:
		c.window = screen.New(c.options.Theme)
	default:
		unshown := c.window.Unshown()
		c.window = nil
		if c.lines != nil {
			c.lines.SetStage(nil)
		}
		c.Say(unshown...)
	}
	return nil
}

// Fullscreen reports whether the game fills the window.
func (c *Console) Fullscreen() bool {
	return c.window != nil
}

// show readies the window for a prompt.
func (c *Console) show(view screen.View, prompt string) {
	if c.Fullscreen() {
		c.window.Animates = c.Animate
		c.window.Show(view, prompt)
		c.reader().SetStage(c.window)
	}
}

// Flush shows what has been said, before a wait in which there will be no prompt.
func (c *Console) Flush() {
	if c.Fullscreen() {
		c.show(c.window.View(), "")
		c.lines.Paint(false)
	}
}

// Wait says why there will be no prompt for a while. In fullscreen that stands in the prompt's place.
func (c *Console) Wait(why string) {
	c.Transcribe(why)
	if c.Fullscreen() {
		c.window.SetPrompt(why)
		c.reader().SetStage(c.window)
		c.lines.Paint(false)
	}
}

// Page gives what is said next a page of its own, in fullscreen. With no title it closes that page.
func (c *Console) Page(title string) {
	if c.Fullscreen() {
		c.window.OpenPage(title)
	}
}

// Offer adds a button to the next prompt, in fullscreen.
func (c *Console) Offer(label, line string) {
	if c.Fullscreen() {
		c.window.Offer(screen.Button{Label: label, Line: line})
	}
}

// Odds shows the chance of a hit on each untried square.
func (c *Console) Odds(v game.View, chances map[space.Coord]float64, summary []string) {
	if !c.Fullscreen() {
		c.Say(c.Display().Odds(v, chances, summary)...)
		return
	}
	c.window.Say(summary...)
	c.window.ShowChances(chances)
}

// Example shows the enemy's waters before a shot, with some squares that would have been better.
func (c *Console) Example(v game.View, fired space.Coord, better []space.Coord) {
	waters := scene.Enemy(v)
	example := scene.Scene{Boards: [2]scene.Board{waters, waters}}
	example.Pointer = scene.Pointer{Aimed: better, Squares: []space.Coord{fired}}
	if columns, rows := c.size(); !c.Fullscreen() || !c.window.ShowExample(example, columns, rows) {
		c.Say(c.Display().Example(v, fired, better)...)
	}
}

// ShowPicture shows some lines on a page, if the window can hold them whole.
func (c *Console) ShowPicture(title string, lines []string) error {
	const around = 5 // rows and columns
	columns, rows := c.size()
	wantedRows, wantedColumns := len(lines)+around, draw.Width(lines[0])+around
	if !c.IsWatched() || c.options.Dumb || wantedRows > rows || wantedColumns > columns {
		const need = "that needs a terminal of %d columns and %d rows, and no --screen-reader"
		return fmt.Errorf(need, wantedColumns, wantedRows)
	}
	c.Page(title)
	c.Say(lines...)
	return nil
}
