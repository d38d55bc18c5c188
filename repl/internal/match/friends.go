package match

import (
	"context"
	"fmt"
	"strings"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/screen"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// friends is two people at one keyboard. Each places a fleet in private. After
// that the screen shows only what both know. It is empty in any other game.
type friends struct {
	seats   game.PerSide[player.Seat]
	toPlace []game.Side // those who have not typed done, in order
}

// BeginBetweenFriends is Begin, for two people with a seat each. In a resumed game a complete
// fleet counts as done, so it is never shown to whoever happens to sit down.
func BeginBetweenFriends(
	ctx context.Context, setup Setup, seats game.PerSide[player.Seat], shotsTold int,
) (*Match, error) {
	m := &Match{Setup: setup, ctx: ctx, friends: friends{seats: seats}}
	for _, side := range game.Sides() {
		state, err := seats.Of(side).State(ctx)
		if err != nil {
			return nil, err
		}
		if state.Phase == player.Placing && state.MustMove {
			m.friends.toPlace = append(m.friends.toPlace, side)
		}
		m.state = state
	}
	if err := m.callNext(); err != nil {
		return nil, err
	}
	m.showStart(shotsTold)
	return m, nil
}

// BetweenFriends reports whether two people share the keyboard.
func (m *Match) BetweenFriends() bool {
	return m.friends.seats.One != nil
}

func (m *Match) friendsPhase() Phase {
	switch {
	case len(m.friends.toPlace) == 0:
		return Battle
	case m.isFleetComplete():
		return AwaitingDone
	}
	return Placing
}

// passKeyboardIfDue hands over to the other friend, once it is their turn to fire.
func (m *Match) passKeyboardIfDue() error {
	if m.BetweenFriends() && m.Phase() == Battle && m.state.Turn != m.state.Side {
		return m.passKeyboard(m.state.Turn)
	}
	return nil
}

// Done ends a friend's placing, hides the fleet, and calls whoever is next.
func (m *Match) Done() error {
	m.Console.EndPrivate()
	m.Console.Say(m.Narrator().Actor(m.state.Side).Whose + " fleet is placed and hidden.")
	m.friends.toPlace = m.friends.toPlace[1:]
	if err := m.callNext(); err != nil {
		return err
	}
	m.ShowChange()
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
	m.Console.BeginPrivate()
	// A resumed game has ships that would show at once.
	for len(m.state.Fleet) > 0 && !m.askToLookAway(m.state.Side) && m.Console.Attended() {
		m.Console.Say("That line was not run. Ctrl-D leaves.")
	}
	other := m.Narrator().Actor(m.state.Side.Other()).Name
	m.Console.Say("", m.Console.Heading(fmt.Sprintf("%s, place your fleet while %s looks away.", m.name(), other)))
	return nil
}

func (m *Match) passKeyboard(side game.Side) error {
	m.Seat = m.friends.seats.Of(side)
	m.Subtitle = m.Narrator().Actor(side).Name + " to fire at " + m.Narrator().Actor(side.Other()).Whose + " waters"
	m.partial = partialMove{}
	m.warnedOf = nil
	m.cursor = cursor{} // where it was would give a ship away
	err := m.refresh()
	m.recallChanges()
	return err
}

// Peek shows a friend's own fleet in private: the one named, or else the one
// whose turn it is.
func (m *Match) Peek(name string) error {
	side, err := m.friendNamed(name)
	if err != nil {
		return err
	}
	state, err := m.friends.seats.Of(side).State(m.ctx)
	if err != nil {
		return err
	}
	if !m.askToLookAway(side) {
		m.Console.Say("Nothing was shown, and nothing was run.")
		return nil
	}
	m.Console.BeginPrivate()
	own := narrate.Private(state.View)
	own.Focus = 1
	m.Console.Boards(own)
	if m.Console.Interactive() {
		view := screen.View{Scene: &own, Buttons: []screen.Button{{Label: "hide"}}}
		m.Console.AskAt(view, "Press Enter to hide it", nil)
	}
	m.Console.EndPrivate()
	m.ShowChange()
	return nil
}

// FriendNames lists the names that Peek takes.
func (m *Match) FriendNames() []string {
	if !m.BetweenFriends() || !m.InGame() {
		return nil
	}
	return []string{m.state.Players.One.Name, m.state.Players.Two.Name}
}

func (m *Match) friendNamed(typed string) (game.Side, error) {
	for _, side := range game.Sides() {
		if notation.Fold(m.state.Players.Of(side).Name) == notation.Fold(typed) {
			return side, nil
		}
	}
	if input.IsCourtesy(typed) {
		return m.state.Side, nil
	}
	return 0, fmt.Errorf("there is no player %s: choose %s", prose.QuoteLong(typed), prose.List(m.FriendNames(), "or"))
}

// askToLookAway gives the other friend time to look away. It reports whether the viewer
// then asked to go on.
func (m *Match) askToLookAway(viewer game.Side) bool {
	other := m.Narrator().Actor(viewer.Other())
	m.Console.Say(fmt.Sprintf("%s, look away from %s fleet.", other.Name, m.Narrator().Actor(viewer).Whose))
	if !m.Console.Interactive() {
		return true // a script's next line is its next command
	}
	line, err := m.Console.AskAt(screen.View{Buttons: []screen.Button{{Label: "show"}}}, "Press Enter to show it", nil)
	return err == nil && strings.TrimSpace(line) == ""
}

// name is what the friend at the keyboard is called.
func (m *Match) name() string {
	return m.Narrator().Actor(m.state.Side).Name
}
