package game

import (
	"errors"
	"fmt"
	"strings"

	"battleship/board"
)

var errTwoEnds = errors.New("type the ship's two ends with a space between, such as B1 B2")

// placeFleet asks for each of the player's ships. It reports false if the input ends first.
func (m *match) placeFleet() bool {
	for _, kind := range board.Fleet() {
		m.show(draw(m.mine, showShips))
		if !m.placeShip(kind) {
			return false
		}
	}
	return true
}

// placeShip asks for one ship until it is given somewhere that it fits.
func (m *match) placeShip(kind board.Kind) bool {
	prompt := fmt.Sprintf("Where is your %s (%d squares)?", kind.Name, kind.Length)
	return m.insist(prompt, "That will not do", func(line string) error {
		ship, err := parseShip(kind, line)
		if err != nil {
			return err
		}
		if err := m.mine.Place(ship); err != nil {
			return err
		}
		m.say("Placed %s on %s", kind.Name, ship.Span())
		return nil
	})
}

// parseShip reads a line such as "A1 A2".
func parseShip(kind board.Kind, line string) (board.Ship, error) {
	ends := strings.Fields(line)
	if len(ends) != 2 {
		return board.Ship{}, errTwoEnds
	}
	first, err := board.ParseSquare(ends[0])
	if err != nil {
		return board.Ship{}, err
	}
	second, err := board.ParseSquare(ends[1])
	if err != nil {
		return board.Ship{}, err
	}
	return board.NewShip(kind, first, second)
}
