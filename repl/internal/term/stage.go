package term

import "github.com/battleship/battleship/board"

// Stage is what fills the screen above the prompt, in fullscreen.
type Stage interface {
	// Frame returns its lines, while some text is typed at the prompt.
	Frame(typed string, columns, rows int) []string
	// Point returns that text as a gesture changes it.
	Point(g Gesture, typed string) (string, Effect)
}

// Effect is what comes of a gesture.
type Effect int

// The effects.
const (
	Ignored Effect = iota // the stage has no use for it
	Typed
	Entered // as if Enter had been pressed after the text
)

// Gesture is a key or a click that may move a stage's cursor.
type Gesture struct {
	Kind        GestureKind
	Direction   board.Direction // of an Arrow
	Row, Column int             // of a Click, counting from 0
}

// GestureKind is what a gesture was made with. The zero value is no gesture.
type GestureKind int

// The kinds.
const (
	Arrow GestureKind = iota + 1
	Click
	Turn // Tab, or the right button
)

func (e *editor) SetStage(stage Stage) {
	e.stage = stage
	e.alt.change(use{e.alt.current().private, stage != nil})
	e.paint()
}

// paint brings the frame up to date, if there is one.
func (e *editor) paint() {
	if e.stage != nil {
		columns, rows := e.terminal.Size()
		e.alt.paint(e.stage.Frame(string(e.line.text), columns, max(1, rows-PromptRows)), columns, rows)
	}
}

// point offers a gesture to the stage.
func (e *editor) point(g Gesture) Effect {
	if e.stage == nil || g.Kind == 0 || e.line.searching() {
		return Ignored
	}
	text, effect := e.stage.Point(g, string(e.line.text))
	if effect != Ignored {
		e.pointed = true
		e.line.set([]rune(text), len([]rune(text)))
	}
	return effect
}
