// Package console is the keyboard and the screen, as the other parts of the game
// use them. Output is only ever appended, so the scrollback is the game's history.
package console

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/rules/prose"
)

// Options describes a console. Only Out must be set.
type Options struct {
	In       io.Reader
	Out      io.Writer
	Colour   bool
	Spoken   bool // for a screen reader
	Dumb     bool // the terminal understands no escape sequence
	Complete term.Completer
}

// Console prints lines and asks for them. It is for one goroutine.
type Console struct {
	draw.Palette
	ctx     context.Context
	options Options
	lines   term.Reader // opened when it is first needed
	ended   bool        // there is no more input
	private bool
	failure error // the first write that failed
}

// New returns a console whose input ends when ctx does. It must be closed.
func New(ctx context.Context, o Options) *Console {
	return &Console{Palette: draw.Palette{Colour: o.Colour}, ctx: ctx, options: o}
}

// Close leaves the terminal as it was found, and returns the first failure to write.
func (c *Console) Close() error {
	if c.lines != nil {
		c.lines.Close()
	}
	return c.failure
}

// Attended reports whether there is still someone to talk to.
func (c *Console) Attended() bool {
	return !c.ended && c.failure == nil
}

// Interactive reports whether input and output are both a terminal, and so a person is
// there and not a script.
func (c *Console) Interactive() bool {
	in, _ := c.options.In.(*os.File)
	out, _ := c.options.Out.(*os.File)
	return term.IsTerminal(in) && term.IsTerminal(out)
}

// OnTerminal reports whether the output goes to a terminal.
func (c *Console) OnTerminal() bool {
	_, terminal := term.Width(c.options.Out)
	return terminal
}

// Display returns the display for the window as it is now.
func (c *Console) Display() Display {
	if c.options.Spoken {
		return speak.Voice{}
	}
	columns, terminal := term.Width(c.options.Out)
	return draw.Screen{Palette: c.Palette, Columns: columns, Terminal: terminal}
}

// Heading returns text that stands out.
func (c *Console) Heading(text string) string {
	return c.Paint(draw.Heading, text)
}

// Say prints lines. On a terminal it breaks those that are too long at a space.
func (c *Console) Say(lines ...string) {
	columns, terminal := term.Width(c.options.Out)
	var text strings.Builder
	for _, line := range lines {
		if terminal {
			line = strings.Join(draw.Wrap(line, columns, 2), "\n")
		}
		text.WriteString(line + "\n")
	}
	if c.private {
		c.lines.NoteSecret(text.String())
	}
	if c.failure == nil {
		_, c.failure = io.WriteString(c.options.Out, text.String())
	}
}

// Refuse tells the person why something was not done, in one line.
func (c *Console) Refuse(err error) {
	c.Say(prose.Sentence(prose.Plain(err.Error())))
}

// Ask shows a prompt, and returns the next line that is fit to be read. A line
// that is not is refused here. At the end of input it returns io.EOF.
func (c *Console) Ask(prompt string) (string, error) {
	return c.AskUntil(prompt, nil)
}

// AskUntil is Ask, but returns term.ErrInterrupted if news is closed first. The
// next prompt then carries on with what was being typed.
func (c *Console) AskUntil(prompt string, news <-chan struct{}) (string, error) {
	for !c.ended {
		line, err := c.reader().ReadLine(c.ctx, c.Display().Prompt(prompt), news)
		if !term.IsRefusal(err) {
			c.ended = err != nil && err != term.ErrInterrupted
			return line, err
		}
		c.Refuse(err)
	}
	return "", io.EOF
}

// Confirm asks a question, and reports whether the answer is yes.
func (c *Console) Confirm(question string) bool {
	c.Say(question)
	line, _ := c.Ask("Yes or no")
	answer, _ := input.Command(line)
	return answer == "y" || answer == "yes"
}

// BeginPrivate starts a time whose output and typed lines are secret.
func (c *Console) BeginPrivate() {
	c.reader().SetPrivate(true)
	c.private = true
	if c.options.Dumb && c.OnTerminal() {
		c.Say("This terminal cannot be cleared, so what follows will stay in view.")
	}
}

// EndPrivate wipes the secrets from the screen, the scrollback and the history.
func (c *Console) EndPrivate() {
	c.private = false
	if c.lines != nil {
		c.lines.SetPrivate(false)
	}
}

// InPrivate reports whether what is said now will be wiped.
func (c *Console) InPrivate() bool {
	return c.private
}

func (c *Console) reader() term.Reader {
	if c.lines == nil {
		o := c.options
		c.lines = term.Open(c.ctx, term.Options{
			In:       o.In,
			Out:      o.Out,
			Edit:     !o.Spoken && !o.Dumb,
			CanClear: !o.Dumb,
			Complete: o.Complete,
		})
	}
	return c.lines
}
