package match

import (
	"fmt"
	"slices"

	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/screen"
	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/ship"
)

// ShowChange prints how the game stands, and the shots that are new. That is for a transcript:
// fullscreen is given the boards with every prompt, by ReadLine.
func (m *Match) ShowChange() {
	display := m.Console.Display()
	switch {
	case m.Phase() == Finished:
		m.showEnd()
	case m.CanPlace():
		m.Console.Transcribe(display.Placing(m.state.View)...)
	default:
		m.Console.Transcribe(display.Moved(m.battleScene(), nil, m.reportShots())...)
	}
}

// showPlaced prints where some ships have just been put, and the board with them on it.
func (m *Match) showPlaced(ships []ship.Ship) {
	m.Console.Transcribe(m.Console.Display().Rearranged(m.state.View, narrate.Placed(ships))...)
}

// HasNews reports whether there are shots that have not been shown yet.
func (m *Match) HasNews() bool {
	return len(m.state.Shots) > m.shotsTold
}

// Narrator returns the narrator, which puts the events of this game into words.
func (m *Match) Narrator() narrate.Narrator {
	return narrate.New(m.Console, m.state.Players)
}

// showStart shows a game that has just been begun or resumed.
func (m *Match) showStart(shotsTold int) {
	m.shotsTold = min(shotsTold, len(m.state.Shots))
	if m.Phase() != Battle {
		m.ShowChange()
		return
	}
	recap := m.Narrator().Recap(m.state.Rules, m.state.Shots[:m.shotsTold])
	m.Console.Transcribe(m.Console.Display().Moved(m.battleScene(), recap, m.reportShots())...)
}

func (m *Match) showEnd() {
	m.Console.EndPrivate()
	if m.OnEnd != nil {
		m.notice = m.OnEnd()
	}
	if m.state.Result.Winner == 0 {
		m.Console.Say("The game was given up before it began, so nobody wins. Type p for another.")
		return
	}
	m.Narrator().End(m.state, m.state.Shots[m.shotsTold:])
	m.Console.Transcribe(m.notice...)
	again := "p for another game"
	if m.PlayAgain != "" {
		again = m.PlayAgain + " to play again"
	}
	m.Console.Transcribe("Type " + again + ", review to judge your shots, stats, or q to quit.")
}

// ShowResult prints again how a finished game ended.
func (m *Match) ShowResult() {
	if m.Phase() == Finished && m.state.Result.Winner != 0 {
		m.Narrator().End(m.state, nil)
		m.Console.Transcribe(m.notice...)
	}
}

// reportShots returns the reports of the shots that have not been told of.
func (m *Match) reportShots() []string {
	news := m.state.Shots[m.shotsTold:]
	m.shotsTold = len(m.state.Shots)
	return m.Narrator().Shots(m.state.View, news)
}

// battleScene returns the boards of a game that is not over, with their title.
func (m *Match) battleScene() scene.Scene {
	s := m.Narrator().Battle(m.state.View)
	subtitle := m.Subtitle
	if subtitle == "" {
		subtitle = m.Narrator().Matchup()
	}
	s.Title = fmt.Sprintf("Turn %d, %s rules, %s", turnNumber(m.state.View), m.state.Rules.Name(), subtitle)
	return s
}

// turnNumber is the number of the side's next volley.
func turnNumber(v game.View) int {
	turn := 1
	for _, volley := range v.Volleys() {
		if volley[0].By == v.Side {
			turn++
		}
	}
	return turn
}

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
	if len(m.partial.aimed) > 0 {
		return screen.Buttons("back", "help")
	}
	switch m.Phase() {
	case Placing:
		if m.CanGoBack() {
			return screen.Buttons("random", "undo", "help", "menu")
		}
		return screen.Buttons("random", "help", "menu")
	case Ready:
		return append([]screen.Button{{Label: "new fleet", Line: "random"}}, screen.Buttons("undo", "help", "menu")...)
	case AwaitingDone:
		return screen.Buttons("done", "random", "undo", "menu")
	case Finished:
		return append(m.buttonsToPlayAgain(), screen.Buttons("review", "menu", "replay", "quit")...)
	}
	if m.BetweenFriends() {
		return screen.Buttons("help", "menu", "peek")
	}
	if m.state.Players.Opponent().Kind == record.Human {
		return screen.Buttons("help", "menu")
	}
	return screen.Buttons("help", "menu", "hint")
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
