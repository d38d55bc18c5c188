// Package console is the keyboard and the screen, as the other parts of the game use them.
//
// To a pipe or a screen reader, each line goes out as it is said. In a window, all that is
// said waits for the next prompt, and is then fitted around the boards: by appending it, so
// that the scrollback is the game's history, or in fullscreen by drawing over what was there.
package console

import (
	"context"
	"io"
	"time"

	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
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
	Spoken   bool // for a screen reader
	Dumb     bool // the terminal understands no escape sequence
	FarAway  bool // the person may be in another time zone
	Complete term.Completer
	Progress func(total int) (step, clear func())
}

// Console prints lines and asks for them. It is for one goroutine.
type Console struct {
	draw.Palette
	ctx     context.Context
	options Options
	lines   term.Reader // opened when it is first needed
	ended   bool        // there is no more input
	private bool
	bell    bool
	failure error // the first write that failed

	windowed bool // a person is looking at a terminal. The rest is only for then
	window
}

// window is what is in view, and what is about to be.
type window struct {
	scene       *scene.Scene // to be kept in view
	said        batch        // since the last prompt
	latest      batch        // before that
	hadBoards   bool         // with the latest
	interrupted bool         // no line has been typed since then
	pageFrom    int          // the first of its lines on the page in view
	nextPage    int          // the first on the next, or 0
	scroll      scroll

	wantsFullscreen bool
	full            *fullscreen // nil while the game scrolls
	cursor          Cursor
	buttons         []string // the lines that a click can give, at the next prompt
	entries         map[string]string
}

// size is a window's.
type size struct {
	columns, rows int
}

// New returns a console whose input ends when ctx does. It must be closed.
func New(ctx context.Context, o Options) *Console {
	c := &Console{Palette: draw.Palette{Colour: o.Colour}, ctx: ctx, options: o}
	c.windowed = c.Interactive() && !o.Spoken
	return c
}

// Close leaves the terminal as it was found, and returns the first failure to write. It may
// be called again.
func (c *Console) Close() error {
	if c.lines != nil {
		c.lines.Close()
	}
	c.printWhole()
	return c.failure
}

// printWhole prints what has been said, when no prompt is to follow it in this window.
func (c *Console) printWhole() {
	if c.said.isEmpty() {
		return
	}
	window := c.size()
	c.write(c.said.before.lines(inFull, window.columns))
	if c.said.shown {
		c.write(c.screen(window).Pictures(*c.scene)[0].Lines)
	}
	c.write(append(c.said.after, c.said.warnings...).lines(inFull, window.columns))
	c.said = batch{}
}

// Attended reports whether there is still someone to talk to.
func (c *Console) Attended() bool {
	return !c.ended && c.failure == nil
}

// Interactive reports whether input and output are both a terminal, and so a person is
// there and not a script.
func (c *Console) Interactive() bool {
	return c.OnTerminal() && c.options.Terminal.HasKeyboard()
}

// IsListenedTo reports whether a person is there with a screen reader.
func (c *Console) IsListenedTo() bool {
	return c.options.Spoken && c.Interactive()
}

// OnTerminal reports whether the output goes to a terminal.
func (c *Console) OnTerminal() bool {
	return c.options.Terminal != nil
}

func (c *Console) size() size {
	if !c.OnTerminal() {
		return size{80, 24}
	}
	columns, rows := c.options.Terminal.Size()
	return size{columns, rows}
}

// Display returns the display for the window as it is now.
func (c *Console) Display() Display {
	if c.options.Spoken {
		return speak.Voice{}
	}
	return c.screen(c.size())
}

func (c *Console) screen(window size) draw.Screen {
	return draw.Screen{Palette: c.Palette, Columns: window.columns, Terminal: c.OnTerminal(), Paged: c.windowed}
}

// Progress shows a bar, if there is anywhere to. Any goroutine may step it, and it must be cleared.
func (c *Console) Progress(total int) (step, clear func()) {
	if c.options.Progress == nil || c.options.Spoken {
		return func() {}, func() {}
	}
	return c.options.Progress(total)
}

// Heading returns text that stands out.
func (c *Console) Heading(text string) string {
	return c.Paint(draw.Heading, text)
}

// Time writes a time of day.
func (c *Console) Time(t time.Time, layout string) string {
	if c.options.FarAway {
		layout += " MST"
	}
	return t.Local().Format(layout)
}

// Say prints lines. On a terminal it breaks those that are too long at a space.
func (c *Console) Say(lines ...string) {
	c.Tell(Message{lines})
}

// Tell is Say, for something that can be said more briefly.
func (c *Console) Tell(p Message) {
	switch {
	case len(p[0]) == 0:
	case c.windowed:
		c.said.after = append(c.said.after, p)
	case c.OnTerminal():
		c.write(text{p}.lines(inFull, c.size().columns))
	default:
		c.write(p[0])
	}
}

// Warn is Say, for a line that must be in view at the next prompt, whatever else is not.
func (c *Console) Warn(line string) {
	if !c.windowed {
		c.Say(line)
		return
	}
	c.said.warnings = append(c.said.warnings, Message{{line}})
}

// SetBell turns the bell on or off.
func (c *Console) SetBell(on bool) {
	c.bell = on
}

// HasBell reports whether it is on.
func (c *Console) HasBell() bool {
	return c.bell
}

// Ring rings it, if a person is there to hear.
func (c *Console) Ring() {
	if c.bell && c.Interactive() {
		io.WriteString(c.options.Out, "\a")
	}
}

// Refuse tells the person why something was not done, in one line.
func (c *Console) Refuse(err error) {
	c.Say(prose.Sentence(prose.Plain(err.Error())))
}

func (c *Console) write(lines []string) {
	c.scroll.depth += len(lines)
	if c.failure == nil && len(lines) > 0 {
		_, c.failure = io.WriteString(c.options.Out, joined(lines))
	}
}

// BeginPrivate starts a time whose output and typed lines are secret.
func (c *Console) BeginPrivate() {
	if c.full == nil && !c.wantsFullscreen {
		c.printWhole()
	}
	c.forgetScreen()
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
	c.said = batch{}
	c.forgetScreen()
	c.lines.SetPrivate(false)
}

func (c *Console) forgetScreen() {
	c.scene = nil
	c.said.shown = false
	c.latest = batch{}
	c.hadBoards = true
	c.pageFrom = 0
	c.nextPage = 0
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
