package match

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// friends is two people at one keyboard. Each places a fleet in private. After
// that the screen shows only what both know.
type friends struct {
	seats   []player.Seat // side One's first
	toPlace []game.Side   // those who have not typed done, in order
}

func (f *friends) phase(fleetComplete bool) Phase {
	switch {
	case len(f.toPlace) == 0:
		return FriendBattle
	case fleetComplete:
		return FriendReady
	}
	return FriendPlacing
}

// seatFriends sets up a game between friends. In a resumed one, a complete fleet
// counts as done, so it is never shown to whoever happens to sit down.
func (m *Match) seatFriends(seats []player.Seat) error {
	m.friends = &friends{seats: seats}
	for _, seat := range seats {
		state, err := seat.State(m.ctx, 0)
		if err != nil {
			return err
		}
		if state.Phase == player.Placing && state.MustMove {
			m.friends.toPlace = append(m.friends.toPlace, state.Side)
		}
	}
	return m.callNext()
}

// Done ends a friend's placing, hides the fleet, and calls whoever is next.
func (m *Match) Done() error {
	m.console.EndPrivate()
	m.console.Say(m.narrator.Actor(m.state.Side).Whose + " fleet is placed and hidden.")
	m.friends.toPlace = m.friends.toPlace[1:]
	if err := m.callNext(); err != nil {
		return err
	}
	m.showChange()
	return nil
}

// callNext passes the keyboard to the next friend to place, or else to fire.
func (m *Match) callNext() error {
	if len(m.friends.toPlace) == 0 {
		return m.passKeyboard(m.state.Turn)
	}
	if err := m.passKeyboard(m.friends.toPlace[0]); err != nil {
		return err
	}
	m.console.BeginPrivate()
	// A resumed game has ships that would show at once.
	for len(m.state.Fleet) > 0 && !m.clearTheRoom(m.state.Side) && m.console.Attended() {
		m.console.Say("That line was not run. Ctrl-D leaves.")
	}
	other := m.narrator.Actor(m.state.Side.Other()).Name
	m.console.Say("", m.console.Heading(fmt.Sprintf("%s, place your fleet while %s looks away.", m.name(), other)))
	return nil
}

func (m *Match) passKeyboard(side game.Side) error {
	m.seat = m.friends.seats[side-game.One]
	m.earlierFleets = nil
	m.heldBack = nil
	m.cursor = cursor{Match: m} // where it was would give a ship away
	return m.refresh()
}

// Peek shows a friend's own fleet in private: the one named, or else the one
// whose turn it is.
func (m *Match) Peek(name string) error {
	side, err := m.friendNamed(name)
	if err != nil {
		return err
	}
	state, err := m.friends.seats[side-game.One].State(m.ctx, 0)
	if err != nil {
		return err
	}
	if !m.clearTheRoom(side) {
		m.console.Say("Nothing was shown, and nothing was run.")
		return nil
	}
	m.console.BeginPrivate()
	own := narrate.Private(state.View)
	own.Focus = 1
	m.console.Boards(own)
	m.waitForEnter("Press Enter to hide it")
	m.console.EndPrivate()
	m.showChange()
	return nil
}

// FriendNames lists the names that Peek takes.
func (m *Match) FriendNames() []string {
	if !m.In(Friends) {
		return nil
	}
	return []string{m.state.Players[0].Name, m.state.Players[1].Name}
}

func (m *Match) friendNamed(typed string) (game.Side, error) {
	names := m.FriendNames()
	for i, name := range names {
		if notation.Fold(name) == notation.Fold(typed) {
			return game.One + game.Side(i), nil
		}
	}
	if input.IsCourtesy(typed) {
		return m.state.Side, nil
	}
	return 0, fmt.Errorf("there is no player %.30q: choose %s", typed, prose.List(names, "or"))
}

// clearTheRoom gives the other friend time to look away. It reports whether the viewer
// then asked to go on.
func (m *Match) clearTheRoom(viewer game.Side) bool {
	other := m.narrator.Actor(viewer.Other())
	m.console.Say(fmt.Sprintf("%s, look away from %s fleet.", other.Name, m.narrator.Actor(viewer).Whose))
	return m.waitForEnter("Press Enter to show it")
}

// waitForEnter reports whether Enter was pressed on its own. It does not wait for a
// script, whose next line is its next command.
func (m *Match) waitForEnter(prompt string) bool {
	if !m.console.Interactive() {
		return true
	}
	line, err := m.console.Ask(prompt)
	return err == nil && strings.TrimSpace(line) == ""
}

// name is what the friend at the keyboard is called.
func (m *Match) name() string {
	return m.narrator.Actor(m.state.Side).Name
}
