package match

import (
	"errors"
	"fmt"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
)

// IsMove reports whether a line can be read as a ship's berth or as shots.
func (m *Match) IsMove(line string) bool {
	_, err := m.read(line)
	return err == nil
}

// read looks for ships' names only while ships can move.
func (m *Match) read(line string) (notation.Order, error) {
	if m.In(Arranging) {
		return notation.Read(line, m.state.Rules)
	}
	return notation.ReadShots(line)
}

// Move places a ship or fires, or says why it cannot. For a line that is no move
// at all, the error is a notation.UnknownWord.
func (m *Match) Move(line string) error {
	typed := line
	line = m.wholeBerth(typed)
	order, err := m.read(line)
	end, isOneEnd := m.oneEnd(order)
	switch {
	case errors.As(err, new(notation.UnknownWord)) && m.isBerth(line):
		return game.ErrStarted
	case err != nil:
		return err
	case m.In(Incomplete) && order.Fire:
		return errors.New("place your fleet before you fire: type random to place the rest")
	case m.In(Incomplete) && isOneEnd:
		return m.beginBerth(line, end)
	case line != typed:
		return m.endBerth(order)
	case m.In(Incomplete) || (order.Place && !order.Fire):
		return m.place(order)
	case m.In(FriendReady):
		return errors.New("type done when your fleet is as you want it. To move a ship, type its name first")
	}
	return m.fire(order)
}

func (m *Match) isBerth(line string) bool {
	order, err := notation.Read(line, m.state.Rules)
	return err == nil && order.Place
}

func (m *Match) fire(order notation.Order) error {
	volley, err := order.Volley()
	if err != nil {
		return err
	}
	if err := m.awaitTurn(); err != nil || m.In(Finished) {
		return err
	}
	if m.AgainstRemotePerson() && m.opponent().Name == "" {
		return errors.New("your opponent has not joined yet")
	}
	if err := m.warnOfProvenWater(volley); err != nil {
		return err
	}
	if m.isPartOfSalvo(volley) {
		if volley, err = m.gather(volley); volley == nil {
			return err
		}
	}
	err = m.do(player.Fire{Volley: volley})
	if errors.Is(err, rules.ErrVolleySize) && m.In(Ready) {
		return fmt.Errorf("%w. To move a ship, type its name first", err)
	}
	if err != nil {
		return err
	}
	m.showChange()
	return nil
}

// warnOfProvenWater holds a wasted shot back once. A script is not warned, since
// its next line would then be fired in this one's place.
func (m *Match) warnOfProvenWater(volley []space.Coord) error {
	warned := slices.Equal(volley, m.heldBack)
	m.heldBack = nil
	if warned || !m.console.Interactive() {
		return nil
	}
	proven := m.state.Chart().Marked(game.Empty)
	for _, c := range volley {
		if slices.Contains(proven, c) {
			m.heldBack = volley
			return fmt.Errorf("no ship can be at %v. Choose another square, or type the same again to fire anyway", c)
		}
	}
	return nil
}

// inPlayersWords words a refusal of the rules for a person at a prompt.
func inPlayersWords(err error) error {
	var r *rules.Refusal
	switch {
	case !errors.As(err, &r) || r.Square == (space.Coord{}) && r.Want == 0: // a server's has only a code
		return err
	case r.Code == rules.CodeRepeat:
		return fmt.Errorf("you %w", err)
	case r.Code == rules.CodeVolleySize && r.Want > 1:
		return fmt.Errorf("%w: this salvo takes %d squares on one line, not %d", rules.ErrVolleySize, r.Want, r.Got)
	}
	return err
}
