package server

import (
	"fmt"
	"math"
	"time"

	"github.com/battleship/battleship/repl/internal/speak"
)

// timeLeft returns false unless a clock is running that the person need think about.
func (g *Game) timeLeft() (time.Duration, bool) {
	if !g.match.InGame() {
		return 0, false
	}
	deadline, _ := g.seat.Clock()
	left := max(0, time.Until(deadline))
	return left, !deadline.IsZero() && (left < time.Hour || g.IsAgainstPerson())
}

// clock ends the prompt. It counts down where it can be redrawn, and otherwise gives a time of day.
func (g *Game) clock() string {
	left, isRunning := g.timeLeft()
	if !isRunning {
		return ""
	}
	if seconds := int(left.Seconds()); left < time.Hour && g.host.Console.Fullscreen() {
		return fmt.Sprintf(", %d:%02d left", seconds/60, seconds%60)
	}
	word, layout := " until ", time.TimeOnly
	if g.state.MustMove {
		word = " by "
	}
	if left >= time.Hour {
		layout = "Mon 15:04"
	}
	deadline, _ := g.seat.Clock()
	return word + g.host.Console.Time(deadline, layout)
}

// shortTime is how little is left when the person is warned.
func (g *Game) shortTime() time.Duration {
	_, pace := g.seat.Clock()
	return min(max(pace/6, 7*time.Second), pace/2, time.Hour)
}

// untilTick returns how long it is until the prompt changes, or a warning is due.
func (g *Game) untilTick() time.Duration {
	wait := time.Duration(math.MaxInt64)
	left, isRunning := g.timeLeft()
	if !isRunning || left == 0 || !g.host.Console.Interactive() {
		return wait
	}
	if g.state.MustMove && !g.isHurried {
		wait = left - g.shortTime()
	}
	if g.host.Console.Fullscreen() {
		wait = min(wait, max(left-time.Hour, left%time.Second)+time.Millisecond)
	}
	return wait
}

func (g *Game) warnIfTimeIsShort() {
	if left, isRunning := g.timeLeft(); isRunning && g.state.MustMove && !g.isHurried && left <= g.shortTime() {
		g.isHurried = true
		g.host.Console.Warn("Your time is nearly up: " + speak.Duration(left.Round(time.Second)) + " left.")
		g.host.Console.Ring()
	}
}
