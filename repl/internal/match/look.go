package match

import (
	"errors"
	"strconv"
	"strings"

	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/look"
	"github.com/battleship/battleship/repl/internal/narrate"
)

// ShowBoards shows the boards as they stand. In a window with room for only one, "mine" asks
// for the player's own.
func (m *Match) ShowBoards(args string) error {
	sight := m.Sight()
	boards, rest := sight.Named(args)
	if !input.IsCourtesy(rest) {
		return errors.New("type board, or board mine")
	}
	m.Menu = nil
	m.cursor.isOnOwnBoard = len(boards) == 1 && boards[0].View.Side == m.state.Side
	switch {
	case m.showsOnlyOwnFleet():
		m.ShowChange()
	case m.Phase() == Finished:
		m.Console.Boards(sight.Scene)
	default:
		m.Console.Boards(m.battleScene())
	}
	return nil
}

// ShowFleets shows the state of every ship.
func (m *Match) ShowFleets() error {
	if m.showsOnlyOwnFleet() {
		return m.ShowBoards("")
	}
	m.Console.Page("The fleets")
	m.Console.Say(m.Console.Display().Fleets(m.Narrator().Battle(m.state.View))...)
	return nil
}

// ShowLog lists every shot so far.
func (m *Match) ShowLog() error {
	if len(m.state.Shots) == 0 {
		m.Console.Say("Nobody has fired yet.")
		return nil
	}
	m.Console.Page("Every shot")
	rows := [][]string{{"SHOT", "BY", "RESULT"}}
	for i, shot := range m.state.Shots {
		by := m.Narrator().Actor(shot.By).Name
		if !m.BetweenFriends() {
			by = strings.ToLower(by)
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), by, shot.String()})
	}
	m.Console.Say(m.Console.Display().Table(rows)...)
	return nil
}

// Sight returns the boards that may be asked about now.
func (m *Match) Sight() look.Sight {
	visible := m.Narrator().Battle(m.state.View)
	if m.BetweenFriends() && m.CanPlace() {
		visible = narrate.Private(m.state.View)
	}
	if m.Phase() == Finished {
		visible = m.Narrator().Revealed(m.state.View, m.state.Result.Enemy)
	}
	return look.Sight{Console: m.Console, Scene: visible, Side: m.state.Side, AtHome: m.showsOnlyOwnFleet()}
}

// showsOnlyOwnFleet reports whether it is too early for the enemy's waters to matter.
func (m *Match) showsOnlyOwnFleet() bool {
	return m.CanPlace() && !m.CanFire()
}
