package match

import (
	"slices"

	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/screen"
	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/rules/game/record"
)

// ReadLine shows a prompt, and returns the next line. If interrupt is closed first, the error
// is term.ErrInterrupted. It may be nil.
func (m *Match) ReadLine(prompt string, interrupt <-chan struct{}) (string, error) {
	line, err := m.Console.AskAt(m.view(), prompt, interrupt)
	if err != term.ErrInterrupted {
		m.cursor.isOnOwnBoard = false
	}
	return line, err
}

// view returns what fullscreen shows behind the prompt.
func (m *Match) view() screen.View {
	if !m.Console.Fullscreen() {
		return screen.View{}
	}
	if m.Menu != nil {
		return screen.View{Menu: m.Menu}
	}
	var s scene.Scene
	v := screen.View{Scene: &s, Buttons: m.buttons()}
	switch {
	case m.Phase() == Finished && m.state.Result.Winner == 0:
		s = scene.OfPlacing(m.state.View)
		s.Title = "Given up, so nobody wins"
	case m.Phase() == Finished:
		s = m.Narrator().EndScene(m.state, m.notice)
	case m.showsOnlyOwnFleet():
		s = scene.OfPlacing(m.state.View)
	default:
		s = m.battleScene()
	}
	if m.cursor.isOnOwnBoard {
		s.Focus = slices.IndexFunc(s.Boards[:], func(b scene.Board) bool { return b.View.Side == m.state.Side })
	}
	if m.InGame() {
		m.cursor.Match = m
		v.Cursor = &m.cursor
	}
	return v
}

// buttons lists what a game by mouse alone may need next, what matters most first.
func (m *Match) buttons() []screen.Button {
	switch m.Phase() {
	case Placing:
		if m.CanGoBack() {
			return screen.Buttons("random", "undo", "help", "menu")
		}
		return screen.Buttons("random", "help", "menu")
	case Ready:
		return append([]screen.Button{{Label: "new fleet", Line: "random"}}, screen.Buttons("help", "menu")...)
	case AwaitingDone:
		return screen.Buttons("done", "random", "undo", "menu")
	case Finished:
		return append(m.buttonsToPlayAgain(), screen.Buttons("review", "menu", "replay", "quit")...)
	}
	if m.BetweenFriends() {
		return screen.Buttons("peek", "help", "menu")
	}
	if m.state.Players.Opponent().Kind == record.Human {
		return screen.Buttons("help", "menu")
	}
	return screen.Buttons("hint", "help", "menu")
}

func (m *Match) buttonsToPlayAgain() []screen.Button {
	if m.PlayAgain != "" {
		return screen.Buttons(m.PlayAgain)
	}
	if m.state.Players.Two == narrate.DailyPlayer {
		return screen.Buttons("play")
	}
	next, found := coach.LevelAbove(m.state.Players.Opponent())
	if found && m.state.Result.Winner == m.state.Side {
		return append(screen.Buttons("play "+string(next)), screen.Button{Label: "again", Line: "restart"})
	}
	return []screen.Button{{Label: "play again", Line: "restart"}}
}
