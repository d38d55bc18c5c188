package store

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game/record"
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

func readSighting(text string) (size board.Size, fleet []ship.Ship, err error) {
	text, _, _ = strings.Cut(text, "#")
	words := strings.Fields(text)
	if len(words) < 2 || len(words) > 1+rules.MaxShips {
		return size, nil, fmt.Errorf("a fleet is a board and 1 to %d ships, as in: 4x4 A1-A2 B1-B3", rules.MaxShips)
	}
	set, err := rules.Classic().With(rules.OptionSize, words[0])
	for i := 1; i < len(words) && err == nil; i++ {
		var s ship.Ship
		if s, err = readBerth(words[i]); err == nil {
			err = set.CheckPlacement(fleet, s)
		}
		fleet = append(fleet, s)
	}
	return set.Size, fleet, err
}

func readBerth(word string) (ship.Ship, error) {
	ends, err := space.ParseList(word)
	if err != nil {
		return ship.Ship{}, err
	}
	class := ship.Class{Name: "ship", Length: 1}
	if len(ends) == 2 {
		class.Length += board.Distance(ends[0], ends[1])
	}
	return rules.Shape(class, ends)
}
