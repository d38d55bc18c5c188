package term

import (
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/board"
)

// Stage fills the whole window, in fullscreen. Readline still edits the line and keeps its history,
// but the stage draws it.
type Stage interface {
	// Draw draws on empty cells, and returns where the terminal's cursor is to be.
	Draw(cells uv.ScreenBuffer, typed Typing) (cursor uv.Position)
	// Press is told of every key and click. It returns the typed text, as that leaves it.
	Press(g Gesture, typed string) (string, Effect)
	// UntilNextFrame returns how soon Draw would draw something else by itself, or 0 for never.
	UntilNextFrame() time.Duration
}

// Typing is the line that is being typed.
type Typing struct {
	Text     string
	Cursor   int  // how many characters are to the left of it
	IsSearch bool // Ctrl-R is in force, and the text is what it has found
}

// Effect is what a stage has made of a key.
type Effect int

// The effects.
const (
	Ignored Effect = iota // the key is to do what it does without a stage
	Typed
	Entered // as if Enter had been pressed after the text
)

// Gesture is what a key or a click may mean to a stage.
type Gesture struct {
	Kind        GestureKind
	Direction   board.Direction // of an Arrow or a Scroll
	Row, Column int             // of a Click, counting from 0
}

// GestureKind is what a gesture was made with. The zero value is any other key.
type GestureKind int

// The kinds.
const (
	Arrow GestureKind = iota + 1
	Click
	Turn   // Tab, or the right button
	Scroll // the wheel, Page Up or Page Down
	Enter
	Space
	Escape
)

func (e *editor) SetStage(stage Stage) {
	e.stage = stage
	e.echo.isOff.Store(stage != nil)
	e.alt.change(use{private: e.alt.current().private, fullscreen: stage != nil})
}

func (e *editor) Paint(afresh bool) {
	if afresh {
		e.alt.invalidate()
	}
	if e.stage != nil {
		columns, rows := e.terminal.Size()
		typed := Typing{Text: string(e.line.text), Cursor: e.line.cursor, IsSearch: e.line.searching()}
		e.alt.paint(e.stage, typed, columns, rows)
	}
}

// nextFrame returns a channel that says when the stage is to be drawn again, or nil.
func (e *editor) nextFrame() <-chan time.Time {
	if e.stage == nil || e.stage.UntilNextFrame() == 0 {
		return nil
	}
	return time.After(e.stage.UntilNextFrame())
}

// offerToStage lets the stage act on a key first.
func (e *editor) offerToStage(k key) Effect {
	if e.stage == nil || k.code == keyNone && k.gesture.Kind == 0 { // such as the release of a button
		return Ignored
	}
	if e.line.searching() {
		k.gesture = Gesture{}
	}
	before := string(e.line.text)
	text, effect := e.stage.Press(k.gesture, before)
	if effect != Ignored && text != before {
		e.pointed = true
		e.line.set([]rune(text), len([]rune(text)))
	}
	return effect
}

// echo is where readline draws the line. It is turned off while a stage does that.
type echo struct {
	out   io.Writer
	isOff atomic.Bool
}

func (e *echo) Write(text []byte) (int, error) {
	if e.isOff.Load() {
		return len(text), nil
	}
	return e.out.Write(text)
}

// A terminal's alternate screen has no scrollback, so what is shown there leaves
// no trace. It is also wiped, for a terminal that has only the one screen.
const (
	wipe                 = "\x1b[H\x1b[2J"
	enterAlternateScreen = "\x1b[?1049h" + wipe
	leaveAlternateScreen = wipe + "\x1b[?1049l"

	reportClicks = "\x1b[?1000h\x1b[?1006h"
	ignoreClicks = "\x1b[?1006l\x1b[?1000l"
)

// altScreen is where secrets are shown, and where fullscreen is drawn.
type altScreen struct {
	out       io.Writer
	available bool

	mu     sync.Mutex // since a signal may close it at any time
	use    use
	closed bool

	cells    uv.ScreenBuffer
	renderer *uv.TerminalRenderer // knows what is on the screen; nil if that is to be set up afresh
}

// use is why the alternate screen is needed.
type use struct {
	private, fullscreen bool
}

func (s *altScreen) current() use {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.use
}

// change leaves nothing on the screen of what was there for the last use.
func (s *altScreen) change(next use) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.available || s.closed || next == s.use {
		return
	}
	codes := ""
	if s.use.fullscreen {
		codes = ignoreClicks
	}
	switch {
	case next == use{}:
		codes += leaveAlternateScreen
	case s.use == use{}:
		codes += enterAlternateScreen
	default:
		codes += wipe
	}
	io.WriteString(s.out, codes)
	s.use = next
	s.renderer = nil
}

func (s *altScreen) setPrivate(private bool) {
	s.change(use{private: private, fullscreen: s.current().fullscreen})
}

func (s *altScreen) close() {
	s.change(use{})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
}

// invalidate notes that something else may have written to the screen.
func (s *altScreen) invalidate() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.renderer = nil
}

// paint has a stage draw the window, and sends the cells that have changed.
func (s *altScreen) paint(stage Stage, typed Typing, columns, rows int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	if s.renderer == nil || s.cells.Width() != columns || s.cells.Height() != rows {
		s.cells = uv.NewScreenBuffer(columns, rows)
		s.cells.Method = ansi.GraphemeWidth // as all our text is measured
		// It is told of a plain xterm, since every terminal in use knows those ways to move the cursor. It is
		// given a bare writer, or it would look the terminal up on the disk.
		s.renderer = uv.NewTerminalRenderer(struct{ io.Writer }{s.out}, []string{"TERM=xterm"})
		s.renderer.SetColorProfile(colorprofile.TrueColor) // the stage has already chosen colours that suit
		s.renderer.SetWidthMethod(s.cells.Method)
		s.renderer.SetFullscreen(true)
		s.renderer.SetMapNewline(true)
		s.renderer.WriteString(reportClicks)
		s.renderer.Erase()
	} else {
		s.cells.Clear()
	}
	cursor := stage.Draw(s.cells, typed)
	forbidErasingInColour(s.cells)
	s.renderer.WriteString(ansi.HideCursor) // or it would flicker across the window
	s.renderer.Render(s.cells.RenderBuffer)
	s.renderer.MoveTo(cursor.X, cursor.Y)
	s.renderer.WriteString(ansi.ShowCursor)
	s.renderer.Flush()
}

// forbidErasingInColour has coloured blanks sent as spaces. The renderer would rather erase them, which
// on some terminals leaves black gaps. It does not erase what is marked as concealed, and a
// concealed space looks like any other.
func forbidErasingInColour(cells uv.ScreenBuffer) {
	for _, line := range cells.Lines {
		for x := range line {
			if line[x].Content == " " && line[x].Style.Bg != nil {
				line[x].Style.Attrs |= uv.AttrConceal
			}
		}
	}
}
