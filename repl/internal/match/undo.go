package match

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// Undo takes back turns in battle, and changes to the fleet before it. Its
// argument says how many, and is one if empty.
func (m *Match) Undo(args string) error {
	count := 1
	if words := notation.Words(args); len(words) > 0 {
		count, _ = strconv.Atoi(words[0])
	}
	if count < 1 {
		return errors.New("say how many turns to take back, as in: undo 3")
	}
	if m.In(Arranging) {
		return m.undoChanges(count)
	}
	return m.undoTurns(count)
}

func (m *Match) undoTurns(count int) error {
	if opponent := m.state.Players[m.state.Side.Other()-game.One]; opponent.Kind == record.Bot {
		return errors.New("a game against a bot cannot be undone")
	}
	undone, err := m.extras.Undo(m.state.Side, count)
	if err != nil {
		return err
	}
	if err := m.refresh(); err != nil {
		return err
	}
	m.told = len(m.state.Shots)
	m.showUndone(undone, "turn")
	return nil
}

func (m *Match) undoChanges(count int) error {
	fleet := m.state.Fleet
	undone := 0
	for ; undone < count; undone++ {
		if last := len(m.fleets) - 1; last >= 0 {
			fleet = m.fleets[last]
			m.fleets = m.fleets[:last]
		} else if len(fleet) > 0 { // a resumed game knows only the order of its ships
			fleet = fleet[:len(fleet)-1]
		} else {
			break
		}
	}
	if undone == 0 {
		return game.ErrNoMove
	}
	if err := m.do(player.Arrange{Fleet: fleet}); err != nil {
		return err
	}
	m.showUndone(undone, "change")
	return nil
}

func (m *Match) showUndone(count int, unit string) {
	m.showChange()
	m.console.Say(fmt.Sprintf("Took back %s.", prose.Count(count, unit)))
}
