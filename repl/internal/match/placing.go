package match

import (
	"errors"
	"fmt"
	"slices"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/guide"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

// readWhilePlacing is Read, for a fleet that is not complete yet. A ship may be typed one end at a time:
// the first end is kept, and withFirstEnd joins it to the next line.
func (m *Match) readWhilePlacing(typed string) (Move, error) {
	line, isSecondEnd := m.withFirstEnd(typed)
	order, err := m.parse(line)
	if err != nil {
		return Move{}, err
	}
	if order.Fire {
		return Move{}, errors.New("place your fleet before you fire: type random to place the rest")
	}
	if end, isOneEnd := m.oneEnd(order); isOneEnd {
		return Move{Kind: FirstEnd, Ship: end, line: line}, nil
	}
	if isSecondEnd {
		return m.readSecondEnd(order)
	}
	return m.readShip(order)
}

func (m *Match) readShip(order notation.Order) (Move, error) {
	if !m.CanPlace() {
		return Move{}, game.ErrStarted
	}
	s, err := order.Ship(m.state.Rules, m.state.Fleet)
	if err != nil {
		return Move{}, err
	}
	return Move{Kind: WholeShip, Ship: s}, nil
}

// place puts one ship on the board, or moves it if it is there already.
func (m *Match) place(s ship.Ship) error {
	m.Controls.NoteByHand(m.state.Side, s)
	return m.arrange(ship.Without(m.state.Fleet, s.Name), []ship.Ship{s})
}

// Random places the remaining ships at random. If all are placed, it places them all again.
func (m *Match) Random() error {
	var kept []ship.Ship
	if m.Phase() == Placing {
		kept = m.state.Fleet
	}
	// The fleet so far goes into the seed, so that each try differs from the last.
	seed := m.Controls.FleetSeed(m.state.Side, len(m.earlierFleets))
	for _, placed := range m.state.Fleet {
		seed = seed.Derive(placed.String(), 0)
	}
	fleet, err := m.state.Rules.RandomFleet(kept, seed.Rand())
	if err != nil {
		return fmt.Errorf("%w: move a ship, undo or clear", err)
	}
	added := fleet[len(kept):]
	m.Controls.NoteRandom(m.state.Side, added)
	return m.arrange(kept, added)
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
	m.partial = partialMove{}
	m.showPlaced(added)
	if !m.CanPlace() { // the other side had the first shot, and has fired it
		m.ShowChange()
	}
	return nil
}

// Start goes on from a fleet that is complete.
func (m *Match) Start() error {
	switch m.Phase() {
	case Placing:
		return errors.New("place your fleet first: type random to place the rest")
	case AwaitingDone:
		return m.Done()
	}
	m.Console.Boards(m.battleScene())
	m.Console.Say("The battle is on. " + guide.Firing(m.state.Rules, m.state.Due))
	return nil
}
