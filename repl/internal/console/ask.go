package console

import (
	"errors"
	"io"
	"strings"

	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/term"
)

// Ask shows a prompt, and returns the next line that is fit to be read. A line
// that is not is refused here. At the end of input it returns io.EOF.
func (c *Console) Ask(prompt string) (string, error) {
	return c.AskUntil(prompt, nil, nil)
}

// AskUntil is Ask, but returns term.ErrInterrupted if news is closed first. The next prompt
// then carries on with what was being typed. The cursor, which may be nil, is for fullscreen.
func (c *Console) AskUntil(prompt string, news <-chan struct{}, cursor Cursor) (string, error) {
	c.cursor = cursor
	defer func() { c.cursor = nil }()
	for !c.ended {
		shown := c.Display().Prompt(prompt)
		c.present()
		line, err := c.reader().ReadLine(c.ctx, shown, news)
		var redraw term.Redraw
		switch {
		case errors.As(err, &redraw):
			c.noteRedraw(redraw)
			continue
		case err == term.ErrInterrupted:
			c.interrupted = true
			return line, err
		}
		c.scroll.depth += 1 + draw.Width(shown+line)/c.size().columns
		switch {
		case term.IsRefusal(err):
			c.scroll.depth = outOfView // such a line may have been very long
			c.Refuse(err)
		case err == nil && strings.TrimSpace(line) == "" && c.nextPage > 0:
			c.turnPage()
		default:
			c.ended = err != nil
			return line, err
		}
	}
	return "", io.EOF
}

// Confirm asks a question, and reports whether the answer is yes.
func (c *Console) Confirm(question string) bool {
	c.Say(question)
	c.Offer("yes", "no")
	line, _ := c.Ask("Yes or no")
	answer, _ := input.Command(line)
	return answer == "y" || answer == "yes"
}

func (c *Console) noteRedraw(redraw term.Redraw) {
	c.scroll.depth += redraw.Rows
	if redraw.Words != "" {
		c.Say(redraw.Words)
	}
	if redraw.ScreenLost {
		c.lose()
	}
}

// lose has the boards, and what was said with them, printed again.
func (c *Console) lose() {
	c.scroll.depth = outOfView
	if c.scene != nil && c.full == nil && c.said.isEmpty() {
		c.said = c.latest
	}
}

func (c *Console) turnPage() {
	c.pageFrom = c.nextPage
	if c.full == nil {
		c.printSaid(batch{after: c.latest.after})
	}
}

// present puts all that has been said in the window, as it is to be at a prompt.
func (c *Console) present() {
	if !c.windowed {
		return
	}
	c.switchScreen(c.IsFullscreenNow())
	said := c.said
	if !said.isEmpty() {
		c.adopt(said)
	}
	if c.full == nil && (c.pageFrom == 0 || c.scroll.depth >= c.size().rows) {
		c.printSaid(said)
	}
}

// adopt makes a batch the latest.
func (c *Console) adopt(said batch) {
	if c.full != nil {
		c.full.keep(c.latest, c.hadBoards)
		// News would otherwise hide the answer to the person's own shot.
		if c.interrupted && c.scene != nil && len(c.latest.after) > 0 {
			said.before = append(text{c.latest.after[len(c.latest.after)-1]}, said.before...)
		}
	}
	c.latest = said
	c.hadBoards = c.scene != nil
	c.said = batch{}
	c.pageFrom = 0
	c.nextPage = 0
	c.interrupted = false
}

func (c *Console) switchScreen(full bool) {
	switch {
	case full && c.full == nil:
		c.full = &fullscreen{Console: c}
		c.reader().SetStage(c.full)
	case !full && c.full != nil:
		c.full = nil
		c.pageFrom = 0
		c.lines.SetStage(nil)
		c.lose()
	}
}

// Flush shows what has been said, before a wait in which there will be no prompt.
func (c *Console) Flush() {
	if c.said.isEmpty() {
		return
	}
	c.present()
	c.interrupted = true
	if c.full != nil {
		c.lines.SetStage(c.full)
	}
}
