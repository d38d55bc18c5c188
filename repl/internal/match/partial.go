package match

import (
	"fmt"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// A move may be given a square at a time: a ship's two ends, or each shot of a salvo. A line
// that is a whole move stands on its own, and what came before it is dropped.

// partial is the part of a move that has been given so far.
type partial struct {
	opening string        // the line that gave one end of a ship
	ship    ship.Ship     // that ship, lying on only that end
	aimed   []space.Coord // some squares of a salvo
}

// wholeBerth returns a line that places a ship: the one typed, or else the opening with it.
func (m *Match) wholeBerth(line string) string {
	if m.partial.opening == "" {
		return line
	}
	order, err := m.read(line)
	joined := m.partial.opening + " " + line
	if err != nil && m.IsMove(joined) { // a direction
		return joined
	}
	if _, isEnd := m.oneEnd(order); err == nil && isEnd && !order.Place {
		return joined
	}
	return line
}

// oneEnd reports whether an order gives just one square of a ship that is longer. It returns
// that ship, lying on only that square.
func (m *Match) oneEnd(order notation.Order) (ship.Ship, bool) {
	class, at, isEnd := order.OneEnd(m.state.Rules, m.state.Fleet)
	return ship.New(class.Name, at, at), isEnd
}

// beginBerth keeps one end of a ship, and asks for the other.
func (m *Match) beginBerth(line string, end ship.Ship) error {
	if err := rules.CheckSquare(m.state.Rules.Size, end.Bow); err != nil {
		return err
	}
	m.partial = partial{opening: line, ship: end}
	m.console.Say(fmt.Sprintf("The %s begins at %v. Now type its other end, or a direction.", end.Name, end.Bow))
	return nil
}

func (m *Match) endBerth(order notation.Order) error {
	if err := m.place(order); err != nil {
		return fmt.Errorf("%w. Try another end, or type back to leave %v", err, m.partial.ship.Bow)
	}
	return nil
}

// isPartOfSalvo is true of one square, and once that has begun a salvo, of any line that is
// not a whole one.
func (m *Match) isPartOfSalvo(squares []space.Coord) bool {
	return m.state.MustMove && len(squares) < m.state.Due && (len(squares) == 1 || len(m.partial.aimed) > 0)
}

// gather takes part of a salvo. It returns the volley once that is whole.
func (m *Match) gather(squares []space.Coord) ([]space.Coord, error) {
	aimed := slices.Concat(m.partial.aimed, squares)
	if left := m.state.Due - len(m.partial.aimed); len(squares) > left {
		return nil, fmt.Errorf("this salvo has room for %s, not %d", prose.Count(left, "more square"), len(squares))
	}
	if err := rules.CheckVolley(m.state.EnemyWaters(), aimed, len(aimed)); err != nil {
		return nil, inPlayersWords(err)
	}
	if len(aimed) == m.state.Due {
		return aimed, nil
	}
	m.partial.aimed = aimed
	m.console.Say(fmt.Sprintf("Aimed at %s. Type the next square, or back.", space.Join(aimed)))
	return nil, nil
}

// dropLastSquare reports whether there was part of a move to take a square from.
func (m *Match) dropLastSquare() bool {
	var dropped space.Coord
	aimed := m.partial.aimed
	switch {
	case m.partial.opening != "":
		dropped = m.partial.ship.Bow
		m.partial = partial{}
	case len(aimed) > 0:
		dropped = aimed[len(aimed)-1]
		m.partial.aimed = aimed[:len(aimed)-1]
	default:
		return false
	}
	m.console.Say(fmt.Sprintf("Took back %v.", dropped))
	return true
}

// Aimed returns the squares of a salvo that have been given so far.
func (m *Match) Aimed() []space.Coord {
	return m.partial.aimed
}

// TakeOver goes on with the part of a move that was given when the same game was last in hand.
func (m *Match) TakeOver(earlier *Match) {
	was, now := earlier.state, m.state
	if was.Players != now.Players || !slices.Equal(was.Fleet, now.Fleet) || !slices.Equal(was.Shots, now.Shots) ||
		!was.Rules.Equal(now.Rules) {
		return
	}
	if m.partial = earlier.partial; len(m.partial.aimed) > 0 {
		m.console.Say(fmt.Sprintf("Aimed at %s. Type the next square, or back.", space.Join(m.partial.aimed)))
	}
}
