package match

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// Undo takes back turns in battle, and changes to the fleet before it. Its
// argument says how many, and is one if empty.
func (m *Match) Undo(args string) error {
	count, ok := readCount(args)
	if !ok {
		return errors.New("say how many turns to take back, as in: undo 3")
	}
	if count == 1 && m.dropLastSquare() {
		return nil
	}
	if m.CanPlace() {
		return m.undoChanges(count)
	}
	return m.undoTurns(count)
}

// CanGoBack reports whether there is a step towards a move to undo: a square of it, or a change to the fleet.
func (m *Match) CanGoBack() bool {
	if m.InGame() && (m.partial.hasFirstEnd() || len(m.partial.aimed) > 0) {
		return true
	}
	return m.CanPlace() && len(m.earlierFleets) > 0
}

// readCount reads "3", "3 turns", or nothing, which is one.
func readCount(text string) (count int, ok bool) {
	units := []string{"turn", "move", "shot", "change", "ship", "time"}
	words := slices.DeleteFunc(notation.Words(text), func(word string) bool {
		return word == "last" || slices.Contains(units, strings.TrimSuffix(word, "s"))
	})
	if len(words) == 0 {
		return 1, true
	}
	count, _ = strconv.Atoi(words[0])
	return count, count > 0 && len(words) == 1 && !strings.ContainsAny(text, "-−")
}

func (m *Match) undoTurns(count int) error {
	if m.state.Players.Opponent().Kind == record.Bot {
		return errors.New("a game against a bot cannot be undone")
	}
	undone, err := m.Controls.Undo(m.state.Side, count)
	if err != nil {
		return err
	}
	if err := m.refresh(); err != nil {
		return err
	}
	m.showUndone(undone, "turn")
	return nil
}

// recallChanges works out earlierFleets for a game that is taken up, so that undo and random go on as
// if it had never been left. Ships that were placed by hand came one at a time, and random ones all at once.
func (m *Match) recallChanges() {
	fleet := m.state.Fleet
	byHand := len(fleet) - m.Controls.PlacedAtRandom(m.state.Side)
	m.earlierFleets = nil
	for ships := range min(len(fleet), byHand+1) {
		m.earlierFleets = append(m.earlierFleets, fleet[:ships])
	}
}

func (m *Match) undoChanges(count int) error {
	undone := min(count, len(m.earlierFleets))
	if undone == 0 {
		return game.ErrNoMove
	}
	kept := len(m.earlierFleets) - undone
	if err := m.do(player.Arrange{Fleet: m.earlierFleets[kept]}); err != nil {
		return err
	}
	m.earlierFleets = m.earlierFleets[:kept]
	m.showUndone(undone, "change")
	return nil
}

func (m *Match) showUndone(count int, unit string) {
	m.ShowChange()
	m.Console.Say(fmt.Sprintf("Took back %s.", prose.Count(count, unit)))
}
