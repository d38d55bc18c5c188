package screen

import (
	"slices"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/term"
)

// Cursor turns pointing into typing. Its methods are given the line so far, and those that
// return a line report false if that is no move to point with.
type Cursor interface {
	// Preview draws the line on a scene, and says what can be done next, or what is wrong.
	Preview(s scene.Scene, typed string) (_ scene.Scene, hint string)
	// Step moves the cursor one square.
	Step(typed string, d board.Direction) (string, bool)
	// Jump moves it to a square.
	Jump(typed string, to space.Coord) (string, bool)
	// PickUp begins to move the player's own ship that lies on a square.
	PickUp(at space.Coord) (string, bool)
	// Turn turns the ship that is being placed.
	Turn(typed string) (string, bool)
	// Resting returns the move that Preview shows while nothing is typed, if it shows one.
	Resting() string
}

// UntilNextFrame implements term.Stage.
func (w *Window) UntilNextFrame() time.Duration {
	_, left := w.animation.current()
	if left == 0 && w.beat.length > 0 { // the animation has ended since the window was drawn
		return time.Nanosecond
	}
	if len(w.menus) == 1 && slices.ContainsFunc(w.menus[0].Items, Item.isLive) {
		return time.Second
	}
	return left
}

// Press implements term.Stage. Any key ends an animation, and then does what it always does.
func (w *Window) Press(g term.Gesture, typed string) (string, term.Effect) {
	wasAnimating := w.beat.length > 0
	w.animation = animation{}
	switch {
	case g.Kind == term.Click:
		return w.click(uv.Pos(g.Column, g.Row), typed)
	case g.Kind == term.Scroll:
		w.scrollBy(g.Direction, 3)
		return typed, term.Typed
	case typed == "" && (g.Kind == term.Enter || g.Kind == term.Space):
		if wasAnimating && w.view.Next == "" {
			return "", term.Typed
		}
		return w.goOn(g.Kind)
	case g.Kind == term.Enter:
		return w.pressByName(typed)
	case g.Kind == term.Escape && w.page != "":
		w.Clear()
	case g.Kind == term.Escape && slices.Contains(w.view.Buttons, Close):
		return Close.Line, term.Entered
	case g.Kind == term.Escape:
		w.closeMenu()
	case g.Kind == term.Arrow:
		return w.arrow(g.Direction, typed)
	case g.Kind == term.Turn && w.view.Cursor != nil:
		return typedIf(w.view.Cursor.Turn(typed))
	}
	return typed, term.Ignored
}

func typedIf(line string, isMove bool) (string, term.Effect) {
	if isMove {
		return line, term.Typed
	}
	return line, term.Ignored
}

// enteredIfAny enters a line, unless it is empty.
func enteredIfAny(line string) (string, term.Effect) {
	if line == "" {
		return "", term.Typed
	}
	return line, term.Entered
}

// goOn is Enter or Space, with nothing typed.
func (w *Window) goOn(key term.GestureKind) (string, term.Effect) {
	switch {
	case w.hasMore:
		w.scrollBy(board.Down, max(1, w.textRows-1))
	case w.page != "":
		w.Clear()
	case w.view.Next != "":
		return w.view.Next, term.Entered
	case len(w.menus) > 0:
		return enteredIfAny(w.choose(w.menus[len(w.menus)-1].Selected))
	case key == term.Enter && w.view.Cursor != nil:
		return w.view.Cursor.Resting(), term.Entered
	case key == term.Enter:
		return "", term.Entered
	}
	return "", term.Typed
}

func (w *Window) scrollBy(d board.Direction, lines int) {
	if d == board.Up {
		lines = -lines
	}
	w.scroll += lines // drawText keeps that within the text
}

func (w *Window) arrow(d board.Direction, typed string) (string, term.Effect) {
	isForward := d == board.Down || d == board.Right
	isVertical := d == board.Up || d == board.Down
	switch {
	case typed == "" && w.page != "" && isVertical && (w.hasMore || w.scroll > 0):
		w.scrollBy(d, 1)
		return "", term.Typed
	case w.view.Cursor != nil:
		return typedIf(w.view.Cursor.Step(typed, d))
	case typed == "" && w.view.Next != "" && isForward:
		return w.view.Next, term.Entered
	case typed == "" && w.view.Next != "":
		return w.view.Previous, term.Entered
	case typed == "" && len(w.menus) > 0 && w.page == "":
		w.moveInMenu(d)
		return "", term.Typed
	}
	return w.nextButton(typed, isForward)
}

func (w *Window) moveInMenu(d board.Direction) {
	menu := &w.menus[len(w.menus)-1]
	switch {
	case d == board.Down:
		menu.Selected = (menu.Selected + 1) % len(menu.Items)
	case d == board.Up:
		menu.Selected = (menu.Selected + len(menu.Items) - 1) % len(menu.Items)
	case d == board.Left:
		w.closeMenu()
	case menu.Items[menu.Selected].Open != nil:
		w.choose(menu.Selected)
	}
}

// nextButton writes the line of the button after the one whose line is typed, or of the one before.
func (w *Window) nextButton(typed string, isForward bool) (string, term.Effect) {
	buttons := slices.DeleteFunc(w.buttons(), func(b Button) bool { return b.Line == "" })
	i := slices.IndexFunc(buttons, func(b Button) bool { return b.Line == typed })
	switch {
	case len(buttons) == 0 || i < 0 && typed != "":
		return typed, term.Ignored
	case isForward:
		i = min(i+1, len(buttons)-1)
	default:
		i = max(i-1, 0)
	}
	return buttons[i].Line, term.Typed
}

func (w *Window) pressButton(b Button) (string, term.Effect) {
	switch {
	case b == closePage:
		w.Clear()
		return "", term.Typed
	case b.Line == "":
		return w.goOn(term.Enter)
	}
	return b.Line, term.Entered
}

// pressByName lets the words on a button or in the menu be typed, where they are not a command already.
func (w *Window) pressByName(typed string) (string, term.Effect) {
	name := strings.ToLower(strings.TrimSpace(typed))
	for _, b := range w.buttons() {
		if b.Label == name && b.Line != name {
			return w.pressButton(b)
		}
	}
	if len(w.menus) > 0 {
		for i, item := range w.menus[len(w.menus)-1].Items {
			if item.Name == name && item.Line != name {
				return enteredIfAny(w.choose(i))
			}
		}
	}
	return typed, term.Ignored
}

func (w *Window) click(at uv.Position, typed string) (string, term.Effect) {
	for _, t := range w.targets {
		if at.In(t.area) && t.item > 0 {
			return enteredIfAny(w.choose(t.item - 1))
		}
		if at.In(t.area) {
			return w.pressButton(t.button)
		}
	}
	if w.view.Cursor == nil {
		return typed, term.Ignored
	}
	if square, isOnBoard := w.other.squareAt(at); isOnBoard && typed == "" {
		return typedIf(w.view.Cursor.PickUp(square))
	}
	square, isOnBoard := w.focus.squareAt(at)
	if !isOnBoard {
		return typed, term.Ignored
	}
	line, isMove := w.view.Cursor.Jump(typed, square)
	if !isMove && typed == "" {
		return typedIf(w.view.Cursor.PickUp(square))
	}
	if isMove && line == typed { // the cursor was there already
		return line, term.Entered
	}
	return typedIf(line, isMove)
}
