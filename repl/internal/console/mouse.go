package console

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/term"
)

// Offer has fullscreen show some buttons at the next prompt. A click on one enters its words.
func (c *Console) Offer(buttons ...string) {
	c.buttons = buttons
}

// OfferEntries lets the rows of a menu be clicked, for as long as they are in view. It is given the
// line to enter for the words that each row begins with.
func (c *Console) OfferEntries(lines map[string]string) {
	c.entries = lines
}

// withButtons adds as many as fit after some text.
func (c *Console) withButtons(text string, columns int) string {
	for _, button := range c.buttons {
		if longer := strings.TrimLeft(text+"  "+c.Paint(draw.Heading, "["+button+"]"),
			" "); draw.Width(longer) <= columns {
			text = longer
		}
	}
	return text
}

func (f *fullscreen) Point(g term.Gesture, typed string) (string, term.Effect) {
	if line, found := f.lineAt(g); found {
		return line, term.Entered
	}
	if f.cursor == nil || f.scene == nil {
		return typed, term.Ignored
	}
	line, taken := typed, false
	switch square, onBoard := f.picture.SquareAt(g.Row, g.Column); {
	case g.Kind == term.Arrow:
		line, taken = f.cursor.Step(typed, g.Direction)
	case g.Kind == term.Turn:
		line, taken = f.cursor.Turn(typed)
	case onBoard:
		if line, taken = f.cursor.Jump(typed, square); taken && line == typed { // it was there already
			return line, term.Entered
		}
	}
	if taken {
		return line, term.Typed
	}
	return typed, term.Ignored
}

// lineAt returns what a click on some text enters.
func (f *fullscreen) lineAt(g term.Gesture) (line string, found bool) {
	if g.Kind != term.Click || g.Row < 0 || g.Row >= len(f.frame) {
		return "", false
	}
	row := ansi.Strip(f.frame[g.Row])
	if f.nextPage > 0 && strings.Contains(row, strings.TrimSpace(more)) {
		return "", true
	}
	for _, button := range f.buttons {
		before, _, isThere := strings.Cut(row, "["+button+"]")
		if x := g.Column - draw.Width(before); isThere && x >= 0 && x < len(button)+2 {
			return button, true
		}
	}
	for words, line := range f.entries {
		if f.scene == nil && strings.HasPrefix(row, "  "+words+"  ") && g.Column < draw.Width(row) {
			return line, true
		}
	}
	return "", false
}
