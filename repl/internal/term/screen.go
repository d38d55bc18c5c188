package term

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/charmbracelet/x/ansi"
)

// A terminal's alternate screen has no scrollback, so what is shown there leaves
// no trace. It is also wiped, for a terminal that has only the one screen.
const (
	wipe                 = "\x1b[H\x1b[2J"
	enterAlternateScreen = "\x1b[?1049h" + wipe
	leaveAlternateScreen = wipe + "\x1b[?1049l"

	reportClicks = "\x1b[?1000h\x1b[?1006h"
	endFrames    = "\x1b[?1006l\x1b[?1000l\x1b[r" // no more clicks, and all the rows scroll again
)

// PromptRows is how many rows a frame leaves to the prompt. Only they scroll, so nothing that
// readline does can move the frame. A terminal allows no fewer.
const PromptRows = 2

// altScreen is where secrets are shown, and where fullscreen is drawn.
type altScreen struct {
	out       io.Writer
	available bool

	mu     sync.Mutex // since a signal may close it at any time
	use    use
	closed bool

	frame         []string // as it was last painted, or nil if the screen is to be set up afresh
	columns, rows int
}

// use is why the alternate screen is needed.
type use struct {
	private, framed bool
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
	if s.use.framed {
		codes = endFrames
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
	s.frame = nil
}

func (s *altScreen) setPrivate(private bool) {
	s.change(use{private, s.current().framed})
}

func (s *altScreen) close() {
	s.change(use{})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
}

// isSetUp reports whether the screen still has the last frame, in a window of some size.
func (s *altScreen) isSetUp(columns, rows int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.frame != nil && columns == s.columns && rows == s.rows
}

// invalidate notes that something else may have written to the screen.
func (s *altScreen) invalidate() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.frame = nil
}

// paint draws the rows of a frame that have changed. It leaves the cursor where it was, or if
// the screen had to be set up, at the prompt.
func (s *altScreen) paint(frame []string, columns, rows int) {
	setUp := s.isSetUp(columns, rows)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	height := max(0, rows-PromptRows)
	frame = slices.Concat(frame, make([]string, height))[:height]
	var codes strings.Builder
	if !setUp {
		s.frame, s.columns, s.rows = make([]string, height), columns, rows
		fmt.Fprintf(&codes, "%s%s\x1b[%d;%dr%s", reportClicks, wipe, height+1, rows, toRow(height))
	}
	codes.WriteString(ansi.SaveCursor)
	for i, line := range frame {
		if line != s.frame[i] {
			codes.WriteString(toRow(i) + ansi.EraseEntireLine + ansi.Truncate(line, columns, ""))
		}
	}
	codes.WriteString(ansi.RestoreCursor)
	copy(s.frame, frame)
	io.WriteString(s.out, codes.String())
}

// clearPrompt empties the prompt's rows, and goes to the first of them.
func (s *altScreen) clearPrompt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.closed {
		io.WriteString(s.out, toRow(len(s.frame))+ansi.EraseScreenBelow)
	}
}

// toRow counts from 0.
func toRow(row int) string {
	return fmt.Sprintf("\x1b[%d;1H", row+1)
}
