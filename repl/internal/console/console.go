// Package console is the keyboard and the screen, as the other parts of the game use them.
//
// A game is shown in one of two ways. A transcript is lines that are printed once, for a pipe, a
// screen reader or anyone who prefers it. Fullscreen is a window that package screen draws afresh
// at each key. What is said goes to either, but boards are printed only in a transcript: in
// fullscreen they come with each prompt, as its screen.View.
package console

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/screen"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/repl/tty"
	"github.com/battleship/battleship/rules/prose"
)

// Options describes a console. Only Out must be set.
type Options struct {
	In       io.Reader
	Out      io.Writer
	Terminal tty.Terminal // or nil
	Colour   bool
	Theme    screen.Theme // for fullscreen
	Spoken   bool         // for a screen reader
	Dumb     bool         // the terminal understands no escape sequence
	Complete term.Completer
	Progress func(total int) (step, clear func())
}

// Console prints lines and asks for them. It is for one goroutine.
type Console struct {
	draw.Palette
	Bell    bool   // whether Ring makes a sound
	Animate bool   // whether fullscreen shows shots landing
	OnWake  func() // may be nil; see Wake

	ctx     context.Context
	options Options
	lines   term.Reader    // opened when it is first needed
	window  *screen.Window // nil in a transcript
	ended   bool           // there is no more input
	private bool
	failure error // the first write that failed
	woken   chan struct{}
}

// New returns a console that shows a transcript, and whose input ends when ctx does. It must be closed.
func New(ctx context.Context, o Options) *Console {
	return &Console{Palette: draw.Palette{Colour: o.Colour}, ctx: ctx, options: o, woken: make(chan struct{}, 1)}
}

// Close leaves the terminal as it was found, and returns the first failure to write. It may
// be called again.
func (c *Console) Close() error {
	if c.lines != nil {
		c.lines.Close()
	}
	c.SetFullscreen(false)
	return c.failure
}

// Attended reports whether there is still someone to talk to.
func (c *Console) Attended() bool {
	return !c.ended && c.failure == nil
}

// OnTerminal reports whether the output goes to a terminal.
func (c *Console) OnTerminal() bool {
	return c.options.Terminal != nil
}

// Interactive reports whether input and output are both a terminal, and so a person is
// there and not a script.
func (c *Console) Interactive() bool {
	return c.OnTerminal() && c.options.Terminal.HasKeyboard()
}

// IsListenedTo reports whether a person is there with a screen reader.
func (c *Console) IsListenedTo() bool {
	return c.Interactive() && c.options.Spoken
}

// IsWatched reports whether a person is there, and is looking at the screen.
func (c *Console) IsWatched() bool {
	return c.Interactive() && !c.options.Spoken
}

func (c *Console) size() (columns, rows int) {
	if !c.OnTerminal() {
		return 80, 24
	}
	return c.options.Terminal.Size()
}

// Display returns what lays things out as lines, for the room that there is now.
func (c *Console) Display() Display {
	if c.options.Spoken {
		return speak.Voice{}
	}
	columns, rows := c.size()
	if c.Fullscreen() {
		columns = c.window.TextWidth(columns, rows)
	}
	return draw.Screen{
		Palette: c.Palette, Columns: columns, Terminal: c.OnTerminal(), Scrolls: c.Fullscreen(),
		OnlyASCII: c.OnTerminal() && !c.options.Theme.HasUnicode,
	}
}

// Say shows lines. On a terminal, those that are too long are broken at a space.
func (c *Console) Say(lines ...string) {
	if c.Fullscreen() && len(lines) > 0 {
		c.window.Say(lines...)
	}
	c.Transcribe(lines...)
}

// Transcribe is Say, for what fullscreen shows in its own way. So in fullscreen it does nothing.
func (c *Console) Transcribe(lines ...string) {
	if c.Fullscreen() || c.failure != nil || len(lines) == 0 {
		return
	}
	columns, _ := c.size()
	var text strings.Builder
	for _, line := range lines {
		if c.OnTerminal() {
			line = strings.Join(draw.Wrap(line, columns, 2), "\n")
		}
		text.WriteString(line + "\n")
	}
	_, c.failure = io.WriteString(c.options.Out, text.String())
}

// Boards prints the boards of a scene, in a transcript.
func (c *Console) Boards(s scene.Scene) {
	c.Transcribe(c.Display().Boards(s)...)
}

// Warn is Say, for a line that must not be missed.
func (c *Console) Warn(line string) {
	if c.Fullscreen() {
		c.window.Warn(line)
	}
	c.Transcribe(line)
}

// Refuse tells the person why something was not done, in one line.
func (c *Console) Refuse(err error) {
	c.Warn(prose.Sentence(prose.Plain(err.Error())))
}

// Heading returns text that stands out.
func (c *Console) Heading(text string) string {
	return c.Paint(draw.Heading, text)
}

// Ring rings the terminal's bell, if that is on and a person is there to hear it.
func (c *Console) Ring() {
	if c.Bell && c.Interactive() {
		io.WriteString(c.options.Out, "\a")
	}
}

// Progress shows a bar, if there is anywhere to. Any goroutine may step it, and it must be cleared.
func (c *Console) Progress(total int) (step, clear func()) {
	if c.options.Progress == nil || c.options.Spoken {
		return func() {}, func() {}
	}
	step, clearBar := c.options.Progress(total)
	return step, func() {
		clearBar()
		if c.Fullscreen() && c.lines != nil {
			c.lines.Paint(true) // the bar has written over the prompt
		}
	}
}

// Ask shows a prompt, and returns the next line that is fit to be read. A line that is not is
// refused here. At the end of input it returns io.EOF.
//
// In fullscreen the boards stay as they were, with a button for each of some answers.
func (c *Console) Ask(prompt string, answers ...string) (string, error) {
	view := screen.View{Buttons: screen.Buttons(answers...)}
	if c.Fullscreen() {
		view.Scene = c.window.View().Scene
	}
	return c.AskAt(view, prompt, nil)
}

// AskAt is Ask, with what fullscreen is to show. It returns term.ErrInterrupted if news, which
// may be nil, is closed first. The next prompt then carries on with what was being typed.
func (c *Console) AskAt(view screen.View, prompt string, news <-chan struct{}) (string, error) {
	for !c.ended {
		shown := c.Display().Prompt(prompt)
		c.show(view, shown)
		line, err := c.readLine(shown, news)
		var redraw term.Redraw
		if errors.As(err, &redraw) {
			if redraw.Words != "" {
				c.Say(redraw.Words)
			}
			continue
		}
		if err == term.ErrInterrupted {
			return line, err
		}
		if c.Fullscreen() {
			c.window.Clear()
		}
		if !term.IsRefusal(err) {
			c.ended = err != nil
			return line, err
		}
		c.Refuse(err)
	}
	return "", io.EOF
}

// Confirm asks a question, and reports whether the answer is yes.
func (c *Console) Confirm(question string) bool {
	c.Say(question)
	line, _ := c.Ask("Yes or no", "no", "yes")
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
	if !c.private {
		return
	}
	c.private = false
	if c.Fullscreen() {
		c.window.Forget()
	}
	c.lines.SetPrivate(false)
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
			Terminal: o.Terminal,
			Edit:     !o.Spoken && !o.Dumb,
			CanClear: !o.Dumb,
			Complete: o.Complete,
		})
	}
	return c.lines
}
