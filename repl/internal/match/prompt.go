package match

import (
	"context"
	"fmt"
	"strings"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/rules/prose"
)

// Prompt says what the next line should be.
func (m *Match) Prompt() string {
	if m.friends == nil {
		return m.task()
	}
	task := m.task()
	return m.name() + ", " + strings.ToLower(task[:1]) + task[1:]
}

func (m *Match) task() string {
	switch {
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

// ReadLine shows a prompt, and returns the next line. Whatever the other seat does
// meanwhile is shown at once, and the line that was being typed is kept. That matters
// only for a seat whose opponent is elsewhere: the computer replies within Seat.Do.
func (m *Match) ReadLine(prompt string) (string, error) {
	for m.In(InGame) {
		line, err := m.askUntilNews(prompt)
		if err != term.ErrInterrupted {
			return line, err
		}
		if err := m.showNews(); err != nil {
			return "", err
		}
		prompt = m.Prompt()
	}
	return m.console.Ask(MenuPrompt)
}

// MenuPrompt is the prompt between games.
const MenuPrompt = "Menu"

func (m *Match) askUntilNews(prompt string) (string, error) {
	ctx, stopWaiting := context.WithCancel(m.ctx)
	defer stopWaiting()
	news := make(chan struct{})
	go func(seat player.Seat, known player.Version) {
		if _, err := seat.State(ctx, known); err == nil {
			close(news)
		}
	}(m.seat, m.state.Version)
	return m.console.AskUntil(prompt, news)
}

// showNews is silent about a change that this side cannot see, such as a ship
// that the other has moved.
func (m *Match) showNews() error {
	if err := m.refresh(); err != nil {
		return err
	}
	if m.In(Finished) || len(m.state.Shots) > m.shotsTold {
		m.showChange()
	}
	return nil
}
