package server

import (
	"fmt"
	"math"
	"time"

	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// timeLeft returns false unless a clock is running that the person need think about.
func timeLeft(seat online.Seat) (time.Duration, bool) {
	deadline, _ := seat.Clock()
	left := max(0, time.Until(deadline))
	return left, !deadline.IsZero() && (left < time.Hour || opponentIn(seat.Latest()).Kind == record.Human)
}

// clockOf ends a prompt or a sentence with the time that is left for a move, if there is a clock.
func clockOf(c *console.Console, seat online.Seat) string {
	left, isRunning := timeLeft(seat)
	switch seconds := int(left.Seconds()); {
	case !isRunning:
		return ""
	case left >= time.Hour:
		return ", " + prose.Count(int(left.Hours()), "hour") + " left"
	case c.Fullscreen(): // where it counts down
		return fmt.Sprintf(", %d:%02d left", seconds/60, seconds%60)
	}
	return ", " + speak.Duration(left) + " left"
}

// shortTime is how little is left when the person is warned.
func (g *Game) shortTime() time.Duration {
	_, pace := g.seat.Clock()
	return min(max(pace/6, 7*time.Second), pace/2, time.Hour)
}

// untilTick returns how long it is until the prompt changes, or a warning is due.
func (g *Game) untilTick() time.Duration {
	wait := time.Duration(math.MaxInt64)
	left, isRunning := timeLeft(g.seat)
	if !isRunning || left == 0 || !g.host.Console.Interactive() {
		return wait
	}
	if g.state.MustMove && !g.isHurried {
		wait = left - g.shortTime()
	}
	if g.host.Console.Fullscreen() {
		wait = min(wait, untilClockChanges(left)+time.Millisecond)
	}
	return wait
}

func untilClockChanges(left time.Duration) time.Duration {
	if left >= time.Hour {
		return left % time.Hour
	}
	return left % time.Second
}

func (g *Game) warnIfTimeIsShort() {
	if left, isRunning := timeLeft(g.seat); isRunning && g.state.MustMove && !g.isHurried && left <= g.shortTime() {
		g.isHurried = true
		g.host.Console.Warn("Your time is nearly up: " + speak.Duration(left.Round(time.Second)) + " left.")
		g.host.Console.Ring()
	}
}
