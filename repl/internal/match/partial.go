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

// partialMove is the part of a move that has been typed so far. A move may be given a square at a
// time: a ship's two ends, or each shot of a salvo. A line that is a whole move stands on its
// own, and what came before it is dropped.
type partialMove struct {
	firstEnd Move          // one end of a ship, or an empty Move
	aimed    []space.Coord // some squares of a salvo
}

func (p partialMove) hasFirstEnd() bool {
	return p.firstEnd.Kind == FirstEnd
}

// withFirstEnd puts the line that gave a ship's first end in front of this one, if this one gives
// its second end or its direction. So "a1" and then "a3" become "a1 a3".
func (m *Match) withFirstEnd(line string) (whole string, isSecondEnd bool) {
	if !m.partial.hasFirstEnd() {
		return line, false
	}
	joined := m.partial.firstEnd.line + " " + line
	order, err := m.parse(line)
	if err != nil {
		if m.IsMove(joined) { // a direction means nothing without its square
			return joined, true
		}
		return line, false
	}
	if _, isOneEnd := m.oneEnd(order); isOneEnd && !order.Place {
		return joined, true
	}
	return line, false
}

// oneEnd reports whether an order gives just one square of a ship that is longer. It returns
// that ship, lying on only that square.
func (m *Match) oneEnd(order notation.Order) (ship.Ship, bool) {
	class, at, isOneEnd := order.OneEnd(m.state.Rules, m.state.Fleet)
	return ship.New(class.Name, at, at), isOneEnd
}

// keepFirstEnd keeps one end of a ship, and asks for the other.
func (m *Match) keepFirstEnd(move Move) error {
	end := move.Ship
	if err := rules.CheckSquare(m.state.Rules.Size, end.Bow); err != nil {
		return err
	}
	m.partial = partialMove{firstEnd: move}
	m.Console.Say(fmt.Sprintf("The %s begins at %v. Now type its other end, or a direction.", end.Name, end.Bow))
	return nil
}

func (m *Match) readSecondEnd(order notation.Order) (Move, error) {
	move, err := m.readShip(order)
	if err != nil {
		return Move{}, m.badSecondEnd(err)
	}
	return Move{Kind: SecondEnd, Ship: move.Ship}, nil
}

func (m *Match) placeSecondEnd(s ship.Ship) error {
	if err := m.place(s); err != nil {
		return m.badSecondEnd(err)
	}
	return nil
}

func (m *Match) badSecondEnd(err error) error {
	return fmt.Errorf("%w. Try another end, or type back to leave %v", err, m.partial.firstEnd.Ship.Bow)
}

// isPartOfSalvo reports whether some squares are too few for a salvo, and should be kept until the
// rest are typed. A single square begins a salvo. After that, any number can be added.
func (m *Match) isPartOfSalvo(squares []space.Coord) bool {
	if !m.state.MustMove || len(squares) >= m.state.Due {
		return false
	}
	return len(squares) == 1 || len(m.partial.aimed) > 0
}

// addToSalvo takes part of a salvo, and fires the salvo if that makes it whole.
func (m *Match) addToSalvo(squares []space.Coord) error {
	room := m.state.Due - len(m.partial.aimed)
	if len(squares) > room {
		return fmt.Errorf("this salvo has room for %s, not %d", prose.Count(room, "more square"), len(squares))
	}
	aimed := slices.Concat(m.partial.aimed, squares)
	if err := rules.CheckVolley(m.state.EnemyWaters(), aimed, len(aimed)); err != nil {
		return inPlayersWords(err)
	}
	if len(aimed) == m.state.Due {
		return m.fireVolley(aimed)
	}
	m.partial.aimed = aimed
	m.showAimed()
	return nil
}

func (m *Match) showAimed() {
	m.Console.Say(fmt.Sprintf("Aimed at %s. Type the next square, or back.", space.Join(m.partial.aimed)))
}

// dropLastSquare takes back the last square of a partial move. It reports whether there was one.
func (m *Match) dropLastSquare() bool {
	var dropped space.Coord
	aimed := m.partial.aimed
	switch {
	case m.partial.hasFirstEnd():
		dropped = m.partial.firstEnd.Ship.Bow
		m.partial = partialMove{}
	case len(aimed) > 0:
		dropped = aimed[len(aimed)-1]
		m.partial.aimed = aimed[:len(aimed)-1]
	default:
		return false
	}
	m.Console.Say(fmt.Sprintf("Took back %v.", dropped))
	return true
}

// Aimed returns the squares of a salvo that have been given so far.
func (m *Match) Aimed() []space.Coord {
	return m.partial.aimed
}

// KeepPartialMove goes on with the part of a move that was typed in an earlier match, if that
// was this same game in this same position.
func (m *Match) KeepPartialMove(earlier *Match) {
	was, now := earlier.state, m.state
	isSameGame := was.Players == now.Players && was.Rules.Equal(now.Rules)
	isSamePosition := slices.Equal(was.Fleet, now.Fleet) && slices.Equal(was.Shots, now.Shots)
	if !isSameGame || !isSamePosition {
		return
	}
	m.partial = earlier.partial
	if len(m.partial.aimed) > 0 {
		m.showAimed()
	}
}
