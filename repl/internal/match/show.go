package match

import (
	"fmt"

	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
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
