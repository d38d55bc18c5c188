package match

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// MenuPrompt is the prompt between games.
const MenuPrompt = "Menu"

// Prompt says what the next line should be.
func (m *Match) Prompt() string {
	if !m.InGame() {
		return MenuPrompt
	}
	task := m.task()
	if m.BetweenFriends() {
		return m.name() + ", " + strings.ToLower(task[:1]) + task[1:]
	}
	return task
}

func (m *Match) task() string {
	switch {
	case m.partial.hasFirstEnd():
		end := m.partial.firstEnd.Ship
		return fmt.Sprintf("Place %s, %v to", end.Name, end.Bow)
	case len(m.partial.aimed) > 0:
		return fmt.Sprintf("Fire shot %d of %d", len(m.partial.aimed)+1, m.state.Due)
	case m.Phase() == Placing:
		return fmt.Sprintf("Place %s, %s", m.nextShip().Name, prose.Count(m.nextShip().Length, "square"))
	case m.Phase() == AwaitingDone:
		return "Type done"
	case !m.state.MustMove:
		return "Waiting"
	case m.state.Due > 1:
		return fmt.Sprintf("Fire %d shots", m.state.Due)
	}
	return "Fire"
}

// nextShip returns the first ship that is still to place.
func (m *Match) nextShip() ship.Class {
	return m.state.Rules.Unplaced(m.state.Fleet)[0]
}

// Examples shows the moves that the prompt takes.
func (m *Match) Examples() []string {
	set := m.state.Rules
	switch m.Phase() {
	case Placing:
		return []string{guide.Placing(m.nextShip(), set.Size)}
	case Ready:
		return []string{guide.Firing(set, m.state.Due), guide.Moving(set, "you fire")}
	case AwaitingDone:
		return []string{"Type done to hide your fleet and pass the keyboard.", guide.Moving(set, "then")}
	case Battle:
		if m.BetweenFriends() {
			return []string{guide.Firing(set, m.state.Due) + " To see your own fleet in private, type peek."}
		}
		return []string{guide.Firing(set, m.state.Due)}
	}
	return nil
}

// ExamplesShown remembers which prompts have had their examples, from one game to the next.
type ExamplesShown map[promptKind]bool

type promptKind struct {
	phase          Phase
	betweenFriends bool
}

// ShowExamplesOnce shows the Examples, unless this kind of prompt has had them before.
func (m *Match) ShowExamplesOnce(shown ExamplesShown) {
	kind := promptKind{phase: m.Phase(), betweenFriends: m.BetweenFriends()}
	if !shown[kind] {
		m.Console.Say(m.Examples()...)
		shown[kind] = true
	}
	if m.Phase() == Ready {
		shown[promptKind{phase: Battle}] = true // that was the example of a shot
	}
}
