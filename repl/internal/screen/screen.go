// Package screen is fullscreen. A Window holds what is to be shown, and Draw draws all of it afresh at
// each key. Package term then sends the terminal only the cells that have changed.
//
// The arrows and the mouse only write lines at the prompt, so the loop gets the same lines as ever.
package screen

import (
	"slices"
	"strings"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/term"
)

// View is what lies behind a prompt: some boards, or a menu.
type View struct {
	Scene   *scene.Scene
	Cursor  Cursor // for pointing at the scene; may be nil
	Menu    *Menu
	Buttons []Button

	// Next and Previous, if set, are the lines that the arrows enter. Space enters Next too.
	Next, Previous string
	Hint           string // says which keys work, unless the cursor does
}

// Button enters a line at the prompt when it is clicked. One that has no line stands for Enter.
type Button struct {
	Label, Line string
}

var (
	// Close leaves a replay or a round of practice. Esc presses it.
	Close = Button{Label: "close", Line: "quit"}

	closePage = Button{Label: "back"}
)

// Buttons returns a button for each of some lines, with that line as its label.
func Buttons(lines ...string) []Button {
	var buttons []Button
	for _, line := range lines {
		buttons = append(buttons, Button{Label: line, Line: line})
	}
	return buttons
}

// Window is all that fullscreen shows. It is a term.Stage.
type Window struct {
	Animates bool

	theme     Theme
	view      View
	prompt    string
	menus     []Menu // those that are open, the innermost last
	animation animation

	// These answer the last line, and go when the next is entered.
	text      []string
	isTextOld bool // it has been shown, so whatever is said next replaces it
	scroll    int  // how many of its lines have been scrolled past
	page      string
	example   *scene.Scene
	chances   map[space.Coord]float64
	offered   []Button

	// These are as the window was last drawn.
	beat     beat
	focus    grid
	other    grid // the board that is not in focus, if it is shown
	targets  []target
	textRows int
	hasMore  bool             // some of the text is below those rows
	known    map[int][]square // of each board, since proving wrecks can be slow
}

// target is a part of the window that can be clicked.
type target struct {
	area   uv.Rectangle
	button Button
	item   int // of the open menu, counting from 1
}

// New returns an empty window.
func New(theme Theme) *Window {
	return &Window{theme: theme, known: map[int][]square{}}
}

// Show puts a view behind a prompt. If its boards are one turn on from the last, that turn is animated.
func (w *Window) Show(v View, prompt string) {
	if beats := beatsBetween(w.view.Scene, v.Scene); beats != nil {
		if w.isTextOld {
			w.Clear() // it is about the position before
		}
		if w.Animates {
			shots := v.Scene.Boards[0].View.Shots
			w.animation = animation{before: w.view, prompt: w.prompt, shots: shots, beats: beats, began: time.Now()}
		}
	}
	if v.Menu != w.view.Menu {
		w.menus = nil
	}
	if v.Menu != nil && w.menus == nil {
		w.menus = []Menu{*v.Menu}
	}
	w.view, w.prompt = v, prompt
	w.isTextOld = true
	clear(w.known)
}

// SetPrompt changes the prompt, and nothing else.
func (w *Window) SetPrompt(prompt string) {
	w.prompt = prompt
}

// View returns what Show was last given.
func (w *Window) View() View {
	return w.view
}

// Say adds lines to the text.
func (w *Window) Say(lines ...string) {
	if w.isTextOld {
		w.Clear()
	}
	for _, line := range lines {
		isAfterBlank := len(w.text) == 0 || w.text[len(w.text)-1] == ""
		if line != "" || w.page != "" && !isAfterBlank { // only a page has room for blank lines
			w.text = append(w.text, line)
		}
	}
}

// Warn adds a line at the top of the text, where it is sure to be seen.
func (w *Window) Warn(line string) {
	w.Say()
	words := strings.Split(line, " ")
	for i, word := range words { // one by one, since the line may be broken between any two
		words[i] = w.theme.paint(alarm, word)
	}
	w.text = slices.Insert(w.text, 0, strings.Join(words, " "))
}

// Unshown returns the text that has been said since the last Show.
func (w *Window) Unshown() []string {
	if w.isTextOld {
		return nil
	}
	return w.text
}

// Clear removes the text, and all that came with it.
func (w *Window) Clear() {
	w.text, w.isTextOld, w.scroll = nil, false, 0
	w.page, w.example, w.chances, w.offered = "", nil, nil, nil
}

// Forget removes the boards too.
func (w *Window) Forget() {
	w.Clear()
	w.view, w.animation = View{}, animation{}
}

// OpenPage has the text that follows fill the window, or stand beside the board of a game in play.
// With no title, the text goes back under the boards.
func (w *Window) OpenPage(title string) {
	w.page = title
}

// ShowExample sets a board beside a page. It reports false if there is no room for it.
func (w *Window) ShowExample(s scene.Scene, columns, rows int) bool {
	if w.page == "" || w.example != nil || boardBeside(&s, uv.Rect(0, 0, columns, rows)) == nil {
		return false
	}
	w.example = &s
	return true
}

// ShowChances draws the chance of a hit on the squares of the board in focus.
func (w *Window) ShowChances(chances map[space.Coord]float64) {
	w.chances = chances
}

// Offer adds a button to those of the view, for as long as the text is shown.
func (w *Window) Offer(b Button) {
	w.offered = append(w.offered, b)
}

// TextWidth returns how many columns the text has, in a window of some size.
func (w *Window) TextWidth(columns, rows int) int {
	window := uv.Rect(0, 0, columns, rows)
	if w.page == "" {
		return columns - 2*labelWidth - 2
	}
	return pageArea(window, boardBeside(w.pageScene(), window)).Dx() - 1
}

// Draw implements term.Stage.
func (w *Window) Draw(cells uv.ScreenBuffer, typed term.Typing) (cursor uv.Position) {
	c := canvas{Theme: &w.theme, cells: cells}
	w.targets, w.hasMore = nil, false
	w.focus, w.other = grid{first: w.focus.first}, grid{}
	w.beat, _ = w.animation.current()
	if w.beat.length > 0 {
		before := New(w.theme)
		before.view, before.beat, before.focus = w.animation.before, w.beat, w.focus
		before.drawScene(c, before.view.Scene.WithShots(w.animation.shots[:w.beat.shown]), "")
		return c.prompt(w.animation.prompt, typed)
	}
	s, hint := w.previewed(w.view.Scene, typed.Text)
	switch {
	case w.page != "" && (s == nil || len(s.Pointer.Squares) == 0 || typed.Text == ""):
		w.drawPage(c)
	case s != nil:
		w.drawScene(c, *s, hint)
	case len(w.menus) > 0:
		w.drawMenu(c)
	default:
		w.drawPage(c)
	}
	return c.prompt(w.prompt, typed)
}

// previewed returns a scene with any chances, and with the move that is being given.
func (w *Window) previewed(base *scene.Scene, typed string) (_ *scene.Scene, hint string) {
	if base == nil {
		return nil, ""
	}
	s := *base
	s.Chances = w.chances
	hint = w.view.Hint
	if w.view.Cursor != nil {
		s, hint = w.view.Cursor.Preview(s, typed)
	}
	return &s, hint
}

func (w *Window) squares(s scene.Scene, board int) []square {
	if w.example != nil {
		return squaresOf(s.Boards[board])
	}
	if w.known[board] == nil {
		w.known[board] = squaresOf(s.Boards[board])
	}
	return w.known[board]
}

// pageScene returns the scene whose board is to stand beside the page, if there is one.
func (w *Window) pageScene() *scene.Scene {
	if w.example != nil {
		return w.example
	}
	if w.view.Cursor != nil {
		return w.view.Scene
	}
	return nil
}

// boardBeside returns where a scene's board in focus goes beside a page, or nil if there is no room.
func boardBeside(s *scene.Scene, window uv.Rectangle) *grid {
	const leastForText, above, below = 40, 4, 2
	if s == nil {
		return nil
	}
	alone := *s
	alone.IsSolo = true
	g := gridsFor(alone, uv.Rect(0, 0, min(window.Dx()/2, window.Dx()-leastForText), window.Dy()))[0]
	g.top = above
	if g.size != s.Rules().Size || g.area().Max.Y > window.Dy()-below {
		return nil
	}
	return &g
}

// pageArea returns where the text of a page goes.
func pageArea(window uv.Rectangle, beside *grid) uv.Rectangle {
	const widest = 84
	area := uv.Rect(0, 1, window.Dx(), window.Dy()-3)
	if window.Dy() >= 20 {
		area.Min.Y++
	}
	if beside != nil {
		area.Min.X = beside.area().Max.X + 4
	} else if window.Dx() > 40 {
		area.Min.X = max(1, (window.Dx()-widest)/2)
	}
	return area
}

func (w *Window) drawPage(c canvas) {
	c.titleBar(w.page)
	s := w.pageScene()
	g := boardBeside(s, c.cells.Bounds())
	if g != nil {
		w.drawBoard(c, *s, g, true)
	}
	hint := ""
	if w.page != "" {
		hint = "Enter goes back."
	}
	w.drawButtons(c, w.drawText(c, pageArea(c.cells.Bounds(), g)), true, hint, false)
}

func (c canvas) titleBar(title string) {
	bar := pen{fg: foam, bg: sky}
	name := c.paint(pen{fg: gold, bg: sky, attrs: uv.AttrBold}, " BATTLESHIP  ")
	if title != "" && draw.Width(name+title) >= c.cells.Width() {
		name = ""
	}
	if comma := strings.LastIndex(title, ","); comma > 0 && draw.Width(title) >= c.cells.Width() {
		title = title[:comma]
	}
	x := c.write(0, 0, name)
	c.write(x, 0, c.paint(bar, draw.PadRight(" "+title, c.cells.Width()-x)))
}

// wrappedText returns the lines of the text, broken to fit an area. Until something is said
// after the end of a game, the text is the notes on its result.
func (w *Window) wrappedText(area uv.Rectangle) []string {
	text := w.text
	if s := w.view.Scene; len(text) == 0 && s != nil && s.Result != nil {
		text = s.Result.Notes
	}
	if len(text) > 0 && text[len(text)-1] == "" {
		text = text[:len(text)-1]
	}
	indent := 0
	if w.page != "" {
		indent = 2 // so that each of its many sentences stands out
	}
	return wrapped(text, area.Dx()-1, indent) // the last column is for the sign that there is more
}

func wrapped(text []string, width, indent int) []string {
	var lines []string
	for _, line := range text {
		lines = append(lines, draw.Wrap(line, max(1, width), indent)...)
	}
	return lines
}

// drawText draws as much of the text as an area holds, and returns the rest of the area.
func (w *Window) drawText(c canvas, area uv.Rectangle) uv.Rectangle {
	lines := w.wrappedText(area)
	w.textRows = max(1, area.Dy())
	w.scroll = max(0, min(w.scroll, len(lines)-w.textRows))
	w.hasMore = w.scroll+w.textRows < len(lines)
	rest := c.writeLines(area, lines[w.scroll:])
	if w.hasMore {
		c.put(area.Max.X-1, area.Max.Y-1, c.more, bold)
	}
	return rest
}

// buttons lists those to show.
func (w *Window) buttons() []Button {
	buttons := slices.Concat(w.offered, w.view.Buttons)
	if w.page != "" {
		buttons = append([]Button{closePage}, w.offered...)
	}
	if w.hasMore {
		buttons = slices.DeleteFunc(buttons, func(b Button) bool { return b.Line == "" && b != closePage })
		buttons = append([]Button{{Label: "more"}}, buttons...)
	}
	return buttons
}

// drawButtons draws the buttons and a hint, on the row above the prompt. If the hint does not fit
// there, it goes in what is left of the pane.
func (w *Window) drawButtons(c canvas, pane uv.Rectangle, hasRow bool, hint string, isWarning bool) {
	width, y := c.cells.Width(), c.cells.Height()-2
	if w.hasMore && !isWarning {
		hint = "Enter shows more."
	}
	x := 0
	for _, b := range w.buttons() {
		label := c.paint(pen{fg: white, bg: sea}, " "+b.Label+" ")
		if !c.hasColour() {
			label = "[" + b.Label + "]"
		}
		area := uv.Rect(x, y, draw.Width(label), 1)
		if hasRow && area.Max.X <= width {
			x = c.write(x, y, label) + 1
			w.targets = append(w.targets, target{area: area, button: b})
		}
	}
	p := faint
	if isWarning {
		p = alarm
	}
	if hasRow && x+draw.Width(hint) < width {
		c.write(width-1-draw.Width(hint), y, c.paint(p, hint))
		return
	}
	lines := wrapped([]string{hint}, width, 0)
	if len(lines) <= pane.Dy() || isWarning {
		for i, line := range lines {
			c.write(0, pane.Max.Y-len(lines)+i, c.paint(p, draw.PadRight(line, width)))
		}
	}
}

// prompt draws the last row, and returns where the terminal's own cursor goes. A line that is too
// long for the row slides to the left.
func (c canvas) prompt(prompt string, typed term.Typing) uv.Position {
	y := c.cells.Height() - 1
	c.cells.ClearArea(uv.Rect(0, y, c.cells.Width(), 1)) // in a tiny window, something else may be there
	if typed.IsSearch {
		prompt = "Search> "
	}
	x := draw.Width(prompt + string([]rune(typed.Text)[:typed.Cursor]))
	hidden := max(0, x-(c.cells.Width()-2))
	c.write(0, y, ansi.Cut(prompt+typed.Text, hidden, hidden+c.cells.Width()-1))
	return uv.Pos(max(0, x-hidden), y)
}
