package match

import (
	"fmt"
	"math"
	"time"

	"github.com/battleship/battleship/repl/internal/speak"
)

// This file shows a server's clock.

// timeLeft returns false unless a clock is running that the person need think about.
func (m *Match) timeLeft() (time.Duration, bool) {
	if m.remote == nil || !m.In(InGame) {
		return 0, false
	}
	deadline, _ := m.remote.Clock()
	left := max(0, time.Until(deadline))
	return left, !deadline.IsZero() && (left < time.Hour || m.AgainstRemotePerson())
}

// clock ends the prompt. It counts down where it can be redrawn, and otherwise gives a time of day.
func (m *Match) clock() string {
	left, isRunning := m.timeLeft()
	if !isRunning {
		return ""
	}
	if seconds := int(left.Seconds()); left < time.Hour && m.console.IsFullscreenNow() {
		return fmt.Sprintf(", %d:%02d left", seconds/60, seconds%60)
	}
	word, layout := " until ", time.TimeOnly
	if m.state.MustMove {
		word = " by "
	}
	if left >= time.Hour {
		layout = "Mon 15:04"
	}
	deadline, _ := m.remote.Clock()
	return word + m.console.Time(deadline, layout)
}

// shortTime is how little is left when the person is warned.
func (m *Match) shortTime() time.Duration {
	_, pace := m.remote.Clock()
	return min(max(pace/6, 7*time.Second), pace/2, time.Hour)
}

// untilTick returns how long it is until the prompt changes, or a warning is due.
func (m *Match) untilTick() time.Duration {
	wait := time.Duration(math.MaxInt64)
	left, isRunning := m.timeLeft()
	if !isRunning || left == 0 || !m.console.Interactive() {
		return wait
	}
	if m.state.MustMove && !m.hurried {
		wait = left - m.shortTime()
	}
	if m.console.IsFullscreenNow() {
		wait = min(wait, max(left-time.Hour, left%time.Second)+time.Millisecond)
	}
	return wait
}

func (m *Match) warnIfTimeIsShort() {
	if left, isRunning := m.timeLeft(); isRunning && m.state.MustMove && !m.hurried && left <= m.shortTime() {
		m.hurried = true
		m.console.Warn("Your time is nearly up: " + speak.Duration(left.Round(time.Second)) + " left.")
		m.console.Ring()
	}
}
