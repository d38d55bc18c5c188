package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

const (
	memoryFile    = "memory.txt"
	memoryVersion = 1
	lockFile      = "memory.lock"
	lockTimeout   = 5 * time.Second
	lockRetry     = 2 * time.Millisecond
)

var errNoFleet = fmt.Errorf("a fleet is a board and 1 to %d ships, as in: 4x4 A1-A2 B1-B3", rules.MaxShips)

// Memory returns the player's fleets that Expert has seen.
func (h Home) Memory() ([]ai.Sighting, error) {
	if !isOrdinary(h.path(memoryFile)) {
		return nil, nil
	}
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

// Remember adds to the fleets that Expert has seen, whatever other runs are adding
// at the same time. A damaged memory is left as it is.
func (h Home) Remember(more []ai.Sighting) error {
	unlock, err := h.lockMemory()
	if err != nil {
		return err
	}
	defer unlock()
	seen, err := h.Memory()
	if err != nil {
		return err
	}
	habits := ai.Habits{Seen: seen}
	for _, sighting := range more {
		habits = habits.With(sighting)
	}
	return put(h.path(memoryFile), memoryText(habits.Seen))
}

func memoryText(seen []ai.Sighting) []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, "battleship memory %d\n", memoryVersion)
	text.WriteString("# The fleets that expert has seen, oldest first: the board, then each ship.\n")
	for _, sighting := range seen {
		text.WriteString(sighting.Size.String())
		for _, s := range sighting.Fleet {
			text.WriteString(" " + s.String())
		}
		text.WriteString(shotsComment(expertsShots, sighting.Shots) + shotsComment(personsShots, sighting.Search))
		text.WriteString("\n")
	}
	return text.Bytes()
}

// lockMemory takes a lock that the system frees if this run is killed.
func (h Home) lockMemory() (unlock func() error, err error) {
	if err := makeFolderFor(h.path(lockFile)); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock := flock.New(h.path(lockFile), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	_, err = lock.TryLockContext(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("another run is holding expert's memory")
	}
	if err != nil && !errors.Is(err, errors.ErrUnsupported) { // some network folders have no locks
		return nil, err
	}
	return lock.Unlock, nil
}

// Forget removes what Expert has seen.
func (h Home) Forget() error {
	if !isOrdinary(h.path(memoryFile)) {
		return nil
	}
	unlock, err := h.lockMemory()
	if err != nil {
		return err
	}
	defer unlock()
	return unlessAbsent(os.Remove(h.path(memoryFile)))
}

func readMemory(source io.Reader) ([]ai.Sighting, error) {
	lines, err := record.Lines(source, "memory", memoryVersion)
	if err != nil {
		return nil, err
	}
	var habits ai.Habits
	for _, line := range lines {
		size, fleet, err := readSighting(line.Text)
		if err != nil {
			return nil, line.Blame(err)
		}
		habits = habits.With(ai.Sighting{
			Size: size, Fleet: fleet,
			Shots:  readShots(expertsShots, line.Text, size),
			Search: readShots(personsShots, line.Text, size),
		})
	}
	return habits.Seen, nil
}

func readSighting(text string) (board.Size, []ship.Ship, error) {
	text, _, _ = strings.Cut(text, "#")
	closeUpSize := strings.NewReplacer(" x ", "x", " X ", "x", " × ", "x") // "4 x 4" is one word
	words := strings.Fields(closeUpSize.Replace(text))
	if len(words) == 0 {
		return board.Size{}, nil, errNoFleet
	}
	set, err := rules.Classic().With(rules.OptionSize, words[0])
	if err != nil {
		return board.Size{}, nil, err
	}
	fleet, err := notation.ReadPlacements(strings.Join(words[1:], " "))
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

// These words begin the comments that hold each side's shots. As comments, they leave the file
// one that every release can read.
const (
	expertsShots = "fired"
	personsShots = "replied"
)

func shotsComment(label string, shots []space.Coord) string {
	if len(shots) == 0 {
		return ""
	}
	return " # " + label + " " + space.Join(shots)
}

// readShots returns the shots in the comment of a line that has some label. There are none if that
// comment holds anything else.
func readShots(label, line string, size board.Size) (shots []space.Coord) {
	for _, comment := range strings.Split(line, "#")[1:] {
		if words := strings.Fields(comment); len(words) > 0 && strings.EqualFold(words[0], label) {
			return readSquares(words[1:], size)
		}
	}
	return nil
}

func readSquares(words []string, size board.Size) (shots []space.Coord) {
	for _, word := range words {
		c, err := space.Parse(word)
		if err != nil || !size.Contains(c) {
			return nil
		}
		shots = append(shots, c)
	}
	return shots
}
