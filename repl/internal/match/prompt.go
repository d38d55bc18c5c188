package match

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/rules/prose"
)

// Prompt says what the next line should be.
func (m *Match) Prompt() string {
	if m.In(Finished) {
		return MenuPrompt
	}
	if m.friends == nil {
		return m.task() + m.clock()
	}
	task := m.task()
	return m.name() + ", " + strings.ToLower(task[:1]) + task[1:]
}

func (m *Match) task() string {
	switch {
	case m.partial.opening != "":
		return fmt.Sprintf("Place %s, %v to", m.partial.ship.Name, m.partial.ship.Bow)
	case len(m.partial.aimed) > 0:
		return fmt.Sprintf("Fire shot %d of %d", len(m.partial.aimed)+1, m.state.Due)
	case m.In(Incomplete):
		next := m.unplaced()[0]
		return fmt.Sprintf("Place %s, %s", next.Name, prose.Count(next.Length, "square"))
	case m.In(FriendReady):
		return "Type done"
	case !m.state.MustMove:
		return "Waiting"
	case m.state.Due > 1:
		return fmt.Sprintf("Fire %d shots", m.state.Due)
	}
	return "Fire"
}

// Examples shows the moves that the prompt takes.
func (m *Match) Examples() []string {
	set := m.state.Rules
	switch m.Phase() {
	case Placing, FriendPlacing:
		return []string{guide.Placing(m.unplaced()[0], set.Size)}
	case Ready:
		return []string{guide.Firing(set, m.state.Due), guide.Moving(set, "you fire")}
	case FriendReady:
		return []string{"Type done to hide your fleet and pass the keyboard.", guide.Moving(set, "then")}
	case Battle:
		return []string{guide.Firing(set, m.state.Due)}
	case FriendBattle:
		return []string{guide.Firing(set, m.state.Due) + " To see your own fleet in private, type peek."}
	}
	return nil
}

// ReadLine shows a prompt, and returns the next line. Whatever a seat on a server hears
// meanwhile is shown at once, and the line that was being typed is kept. Then afterNews is called.
func (m *Match) ReadLine(prompt string, afterNews func()) (string, error) {
	for m.In(InGame) || m.CanBeRematched() {
		line, heard, err := m.askUntilNews(prompt)
		if m.lookingHome {
			m.lookingHome = false
			m.console.Refocus(m.battleScene())
		}
		if err != term.ErrInterrupted {
			return line, err
		}
		m.noteConnection(heard.err)
		if before := m.state; heard.err == nil {
			m.adopt(heard.state)
			m.ringIfWaitIsOver(before)
			if before.Phase != player.Over {
				m.showNews()
			}
		}
		prompt = m.Prompt()
		afterNews()
	}
	return m.console.Ask(MenuPrompt)
}

// MenuPrompt is the prompt between games.
const MenuPrompt = "Menu"

// news is a later state, or why there can be none.
type news struct {
	state player.State
	err   error
}

func (m *Match) askUntilNews(prompt string) (line string, heard news, err error) {
	ctx, stopWaiting := context.WithCancel(m.ctx)
	defer stopWaiting()
	arrived := make(chan news, 1)
	quiet, endQuiet := context.WithCancel(ctx)
	go func(seat player.Seat, known player.Version, cutOff bool) {
		defer endQuiet()
		var latest news
		if cutOff {
			latest = awaitConnection(ctx, seat)
		} else {
			latest.state, latest.err = seat.State(ctx, known)
		}
		if ctx.Err() == nil {
			arrived <- latest
		}
	}(m.seat, m.state.Version, m.cutOff)
	var pointer console.Cursor
	if m.In(InGame) {
		pointer = &m.cursor
	}
	for {
		tick, stop := context.WithTimeout(quiet, m.untilTick())
		line, err = m.console.AskUntil(prompt, tick.Done(), pointer)
		stop()
		if err != term.ErrInterrupted {
			return line, heard, err
		}
		select {
		case heard = <-arrived:
			return line, heard, err
		default:
			m.warnIfTimeIsShort()
			prompt = m.Prompt()
		}
	}
}

func awaitConnection(ctx context.Context, seat player.Seat) (heard news) {
	for {
		select {
		case <-time.After(player.RetryPause):
		case <-ctx.Done():
			return heard
		}
		if heard.state, heard.err = seat.State(ctx, 0); heard.err == nil {
			return heard
		}
	}
}

// showNews is silent about a change that this side cannot see, such as a ship
// that the other has moved.
func (m *Match) showNews() {
	if m.In(Finished) || len(m.state.Shots) > m.shotsTold {
		m.showChange()
	}
}
