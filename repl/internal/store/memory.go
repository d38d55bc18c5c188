package store

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

const (
	memoryFile    = "memory.txt"
	memoryVersion = 1
)

// Memory returns the player's fleets that Expert has seen.
func (h Home) Memory() ([]ai.Sighting, error) {
	file, err := os.Open(h.path(memoryFile))
	if err != nil {
		return nil, unlessAbsent(err)
	}
	defer file.Close()
	seen, err := readMemory(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name(), err)
	}
	return seen, nil
}

// Remember replaces the fleets that Expert has seen.
func (h Home) Remember(seen []ai.Sighting) error {
	var text bytes.Buffer
	fmt.Fprintf(&text, "battleship memory %d\n# The fleets that expert has seen, oldest first: the board, then each ship.\n", memoryVersion)
	for _, sighting := range seen {
		fmt.Fprintln(&text, sighting.Size, strings.Trim(fmt.Sprint(sighting.Fleet), "[]"))
	}
	return put(h.path(memoryFile), text.Bytes())
}

// Forget removes what Expert has seen.
func (h Home) Forget() error {
	return unlessAbsent(os.Remove(h.path(memoryFile)))
}

func readMemory(source io.Reader) ([]ai.Sighting, error) {
	lines, err := record.Lines(source, "memory", memoryVersion)
	var habits ai.Habits
	for _, line := range lines {
		size, fleet, err := readSighting(line.Text)
		if err != nil {
			return nil, line.Blame(err)
		}
		habits = habits.Learn(size, fleet)
	}
	return habits.Seen, err
}

func readSighting(text string) (board.Size, []ship.Ship, error) {
	text, _, _ = strings.Cut(text, "#")
	words := strings.Fields(strings.NewReplacer(" x ", "x", " X ", "x", " × ", "x").Replace(text))
	if len(words) == 0 {
		return board.Size{}, nil, errNoFleet
	}
	set, err := rules.Classic().With(rules.OptionSize, words[0])
	if err != nil {
		return board.Size{}, nil, err
	}
	fleet, err := notation.ReadBerths(strings.Join(words[1:], " "))
	if err != nil {
		return board.Size{}, nil, err
	}
	if len(fleet) == 0 || len(fleet) > rules.MaxShips {
		return board.Size{}, nil, errNoFleet
	}
	for i, s := range fleet {
		if err := set.CheckPlacement(fleet[:i], s); err != nil {
			return board.Size{}, nil, err
		}
	}
	return set.Size, fleet, nil
}

var errNoFleet = fmt.Errorf("a fleet is a board and 1 to %d ships, as in: 4x4 A1-A2 B1-B3", rules.MaxShips)
