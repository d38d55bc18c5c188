package term

import "io"

// A terminal's alternate screen has no scrollback, so what is shown there leaves
// no trace. It is also wiped, for a terminal that has only the one screen.
const (
	enterAlternateScreen = "\x1b[?1049h\x1b[H\x1b[2J"
	leaveAlternateScreen = "\x1b[H\x1b[2J\x1b[?1049l"
)

// privateScreen is where secrets are shown.
type privateScreen struct {
	out       io.Writer
	available bool
	shown     bool
}

func (s *privateScreen) show(on bool) {
	if !s.available || on == s.shown {
		return
	}
	s.shown = on
	if on {
		io.WriteString(s.out, enterAlternateScreen)
	} else {
		io.WriteString(s.out, leaveAlternateScreen)
	}
}
