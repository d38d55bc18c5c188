package match

import (
	"errors"
	"fmt"
	"slices"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

// place puts one ship on the board, or moves it if it is there already.
func (m *Match) place(order notation.Order) error {
	if !m.In(Arranging) {
		return game.ErrStarted
	}
	berth, err := order.Berth(m.state.Rules, m.state.Fleet)
	if err != nil {
		return err
	}
	m.controls.NoteChosen(m.state.Side, berth)
	return m.arrange(m.shipsBut(berth), []ship.Ship{berth})
}

// shipsBut returns the fleet without one ship, wherever that lies.
func (m *Match) shipsBut(one ship.Ship) []ship.Ship {
	return slices.DeleteFunc(slices.Clone(m.state.Fleet), func(s ship.Ship) bool { return s.Name == one.Name })
}

// Random places the other ships at random, or deals a complete fleet again.
func (m *Match) Random() error {
	var kept []ship.Ship
	if m.In(Incomplete) {
		kept = m.state.Fleet
	}
	// The fleet so far goes into the seed, so that each deal differs from the last.
	seed := m.controls.Dice(m.state.Side, len(m.earlierFleets))
	for _, placed := range m.state.Fleet {
		seed = seed.Derive(placed.String(), 0)
	}
	fleet, err := m.state.Rules.RandomFleet(kept, seed.Rand())
	if err != nil {
		return fmt.Errorf("%w: move a ship, undo or clear", err)
	}
	m.controls.NoteDealt(m.state.Side, fleet[len(kept):])
	return m.arrange(kept, fleet[len(kept):])
}

// turnToEnemy puts the enemy's waters in the window as soon as they can be fired at.
func (m *Match) turnToEnemy() {
	if m.In(Ready) {
		m.console.Refocus(m.battleScene())
	}
}

// Start goes on from a fleet that is complete.
func (m *Match) Start() error {
	switch {
	case m.In(Incomplete):
		return errors.New("place your fleet first: type random to place the rest")
	case m.In(FriendReady):
		return m.Done()
	}
	m.ShowBoards("")
	m.console.Say("The battle is on. " + guide.Firing(m.state.Rules, m.state.Due))
	return nil
}

// Clear takes every ship off the board.
func (m *Match) Clear() error {
	return m.arrange(nil, nil)
}

// arrange makes the fleet the ships kept and the ships added, and shows it.
func (m *Match) arrange(kept, added []ship.Ship) error {
	before := m.state.Fleet
	if err := m.do(player.Arrange{Fleet: slices.Concat(kept, added)}); err != nil {
		return err
	}
	m.earlierFleets = append(m.earlierFleets, before)
	m.partial = partial{}
	m.console.Rearranged(m.state.View, narrate.Placed(added))
	m.turnToEnemy()
	if !m.In(Arranging) { // the computer fires first, as a record written by hand may have it
		m.showChange()
	}
	return nil
}
