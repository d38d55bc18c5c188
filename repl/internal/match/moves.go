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
	"github.com/battleship/battleship/ship"
)

// Move is what a typed line asks for. Read makes one, and Play carries it out.
type Move struct {
	Kind    Kind
	Squares []space.Coord // where to fire
	Ship    ship.Ship     // what to place. For a FirstEnd, it lies on only that square
	line    string        // as it was typed
}

// Kind says what sort of move a line is.
type Kind int

// The kinds of move, with a line that each might come from.
const (
	Shots     Kind = iota // "b5"
	WholeShip             // "a1 a3"
	FirstEnd              // "a1", with the other end still to come
	SecondEnd             // "a3" or "right", on the line after that
)

// Read says what a line asks for. It changes nothing. For a line that is no move at
// all, the error is a notation.UnknownWord.
func (m *Match) Read(line string) (Move, error) {
	if m.Phase() == Placing {
		return m.readWhilePlacing(line)
	}
	order, err := m.parse(line)
	if err != nil {
		return Move{}, m.explainUnreadable(line, err)
	}
	// Place means that the line has a ship's name, a direction or the word "place". Fire means a word such as "fire".
	if order.Place && !order.Fire {
		return m.readShip(order)
	}
	if m.Phase() == AwaitingDone {
		return Move{}, errors.New("type done when your fleet is as you want it. To move a ship, type its name first")
	}
	squares, err := order.Volley()
	if err != nil {
		return Move{}, err
	}
	return Move{Kind: Shots, Squares: squares}, nil
}

// Play carries out a move, and shows what has happened. A refusal changes nothing.
func (m *Match) Play(move Move) error {
	switch move.Kind {
	case WholeShip:
		return m.place(move.Ship)
	case FirstEnd:
		return m.keepFirstEnd(move)
	case SecondEnd:
		return m.placeSecondEnd(move.Ship)
	}
	return m.fire(move.Squares)
}

// IsMove reports whether a line is written like a move. It may still be an illegal one.
func (m *Match) IsMove(line string) bool {
	_, err := m.parse(line)
	return err == nil
}

// parse picks out the squares and other words of a line. It looks for ships' names only while
// ships can be placed.
func (m *Match) parse(line string) (notation.Order, error) {
	if m.CanPlace() {
		return notation.Read(line, m.state.Rules)
	}
	return notation.ReadShots(line)
}

// explainUnreadable gives a better error if the unknown word in a line is the name of a ship.
func (m *Match) explainUnreadable(line string, err error) error {
	var unknownWord notation.UnknownWord
	if !errors.As(err, &unknownWord) { // it is some other kind of error
		return err
	}
	// It may be a placement, such as "sub a1 a3", typed too late.
	asPlacement, placementErr := notation.Read(line, m.state.Rules)
	if placementErr == nil && asPlacement.Place {
		return game.ErrStarted
	}
	return err
}

// fire fires at some squares, once there are enough of them for a whole volley.
func (m *Match) fire(squares []space.Coord) error {
	if err := m.warnOfEmptyWater(squares); err != nil {
		return err
	}
	if m.isPartOfSalvo(squares) {
		return m.addToSalvo(squares)
	}
	return m.fireVolley(squares)
}

func (m *Match) fireVolley(volley []space.Coord) error {
	err := m.do(player.Fire{Volley: volley})
	if errors.Is(err, rules.ErrVolleySize) && m.Phase() == Ready { // "a1 a3" may have been meant for a ship
		return fmt.Errorf("%w. To move a ship, type its name first", err)
	}
	if err != nil {
		return err
	}
	m.ShowChange()
	return nil
}

// warnOfEmptyWater refuses, once, a shot at a square where no ship can be. Piped input is not
// warned, since its next line would then be fired in this one's place.
func (m *Match) warnOfEmptyWater(squares []space.Coord) error {
	hasBeenWarned := slices.Equal(squares, m.warnedOf)
	m.warnedOf = nil
	if hasBeenWarned || !m.Console.Interactive() {
		return nil
	}
	empty := m.state.Chart().Marked(game.Empty)
	for _, c := range squares {
		if slices.Contains(empty, c) {
			m.warnedOf = squares
			return fmt.Errorf("no ship can be at %v. Choose another square, or type the same again to fire anyway", c)
		}
	}
	return nil
}

// inPlayersWords rewords a refusal of the rules for a person at a prompt.
func inPlayersWords(err error) error {
	var refusal *rules.Refusal
	if !errors.As(err, &refusal) {
		return err
	}
	if refusal.Err == rules.ErrRepeat {
		return fmt.Errorf("you %w", err)
	}
	if refusal.Err == rules.ErrVolleySize && refusal.Want > 1 {
		return fmt.Errorf("%w: this salvo takes %d squares on one line, not %d", refusal.Err, refusal.Want, refusal.Got)
	}
	return err
}
