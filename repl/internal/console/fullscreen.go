package console

import (
	"errors"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/term"
)

// Cursor turns pointing into typing. Its methods are given the line so far, and those that
// return one report false if it is no move to point with.
type Cursor interface {
	// Preview draws the line on a scene, and says what can be done next, or what is wrong.
	Preview(s scene.Scene, typed string) (_ scene.Scene, hint string)
	// Step moves the cursor one square.
	Step(typed string, d board.Direction) (string, bool)
	// Jump moves it to a square.
	Jump(typed string, to space.Coord) (string, bool)
	// Turn turns the ship that is being placed.
	Turn(typed string) (string, bool)
}

// The rows for messages, and the hint below them.
const (
	roomyPane = 7 // for which the picture gives up what matters less
	leastPane = 3 // without which the game scrolls instead
)

// The least frame that has large squares.
const (
	largeColumns = 100
	largeRows    = 30
)

// ErrNoFullscreen is the refusal of a console that has no window to fill.
var ErrNoFullscreen = errors.New("fullscreen needs a terminal that can move its cursor, and no --screen-reader")

// SetFullscreen chooses between fixed boards and scrolling, from the next prompt on.
func (c *Console) SetFullscreen(on bool) error {
	if on && (!c.windowed || c.options.Dumb) {
		return ErrNoFullscreen
	}
	c.wantsFullscreen = on
	return nil
}

// Fullscreen reports whether that has been chosen.
func (c *Console) Fullscreen() bool {
	return c.wantsFullscreen
}

// IsFullscreenNow reports whether the next prompt will be in fullscreen.
func (c *Console) IsFullscreenNow() bool {
	return c.wantsFullscreen && c.fitsFullscreen()
}

// fitsFullscreen is false for a window that is too small for the board.
func (c *Console) fitsFullscreen() bool {
	const besides = leastPane + term.PromptRows
	if c.scene == nil {
		return besides <= c.size().rows
	}
	return c.canHold(*c.scene, besides)
}

// fullscreen is a term.Stage: the boards, and below them what was said last.
type fullscreen struct {
	*Console
	earlier []string     // said before that, which stays in view while there are no boards
	picture draw.Picture // as it was last drawn
	frame   []string     // the same
}

// keep is told of a batch that a new one has replaced.
func (f *fullscreen) keep(old batch, hadBoards bool) {
	const most = 200
	f.earlier = slices.Concat(f.earlier, old.all().lines(inFull, f.size().columns), []string{""})
	f.earlier = f.earlier[max(0, len(f.earlier)-most):]
	if hadBoards || f.scene != nil || old.isEmpty() {
		f.earlier = nil
	}
}

func (f *fullscreen) Frame(typed string, columns, rows int) []string {
	f.picture = draw.Picture{}
	if f.scene == nil {
		f.frame = f.textFrame(columns, rows)
	} else {
		f.frame = f.boardsFrame(typed, columns, rows)
	}
	return f.frame
}

func (f *fullscreen) textFrame(columns, rows int) []string {
	bar := f.withButtons("", columns)
	if bar != "" {
		rows--
	}
	pane := f.pane(rows, columns)
	return append(slices.Concat(f.earlier[max(0, len(f.earlier)+len(pane)-rows):], pane), bar)
}

func (f *fullscreen) boardsFrame(typed string, columns, rows int) []string {
	s, hint := *f.scene, ""
	if f.cursor != nil {
		s, hint = f.cursor.Preview(s, typed)
	}
	screen := f.screen(size{columns, rows})
	screen.Large = columns >= largeColumns && rows >= largeRows
	pictures := screen.Pictures(s)
	if !slices.ContainsFunc(pictures, func(p draw.Picture) bool { return len(p.Lines)+leastPane <= rows }) {
		return draw.Wrap("This window is too small for fullscreen. Make it larger, or press Enter.", columns, 0)
	}
	// The choice does not depend on what was said, so the boards stay where they are.
	smallest := len(pictures[len(pictures)-2].Lines)
	f.picture, _ = firstWithin(pictures, max(rows-roomyPane, min(smallest, rows-leastPane)))
	if f.cursor == nil && f.withButtons("", columns) == "" {
		return slices.Concat(f.picture.Lines, f.pane(rows-len(f.picture.Lines), columns))
	}
	frame := make([]string, rows)
	copy(frame, slices.Concat(f.picture.Lines, f.pane(rows-len(f.picture.Lines)-1, columns)))
	if f.nextPage == 0 || typed != "" { // or Enter would seem to have two meanings
		frame[rows-1] = hint
	}
	// Where there is no room for both, the buttons show until something is typed.
	if typed == "" && draw.Width(hint+"  "+f.withButtons("", columns)) > columns {
		frame[rows-1] = ""
	}
	frame[rows-1] = f.withButtons(frame[rows-1], columns)
	return frame
}

// pane fits what was said last to some rows, a page at a time if need be.
func (f *fullscreen) pane(rows, columns int) []string {
	f.nextPage = 0
	lines, fits := f.latest.all().fitted(rows, columns)
	if !fits {
		warnings := f.latest.warnings.lines(inFull, columns)
		lines = slices.Concat(f.latest.before, f.latest.after).lines(briefest, columns)
		lines, f.nextPage = f.page(lines, f.pageFrom, rows-len(warnings), columns)
		lines = append(lines, warnings...)
	}
	if f.scene != nil && len(lines) > 0 && len(lines) < rows && lines[0] != "" {
		return append([]string{""}, lines...)
	}
	return lines[:min(len(lines), rows)]
}
