package term

import "github.com/battleship/battleship/board"

// Stage is what fills the screen above the prompt, in fullscreen.
type Stage interface {
	// Frame returns its lines, while some text is typed at the prompt.
	Frame(typed string, columns, rows int) []string
	// Point returns that text as a gesture changes it, or false if it has no use for the gesture.
	Point(g Gesture, typed string) (string, bool)
}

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

// point reports whether the stage has taken a gesture.
func (e *editor) point(g Gesture) bool {
	if e.stage == nil || g.Kind == 0 || e.line.searching() {
		return false
	}
	text, taken := e.stage.Point(g, string(e.line.text))
	if taken {
		e.pointed = true
		e.line.set([]rune(text), len([]rune(text)))
	}
	return taken
}
