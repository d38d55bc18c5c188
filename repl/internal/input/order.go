package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// Order is a typed move: a volley, or a place for a ship.
type Order struct {
	Squares []space.Coord
	Ship    ship.Name // if one was named
	Fire    bool      // it says "fire" or the like
	Place   bool      // it says "place", or has a ship or a direction

	direction board.Direction
	directed  bool
}

// Read makes sense of a move. It looks for the names of the rule set's ships,
// and judges nothing that the rules can.
func Read(line string, set rules.Set) (Order, error) {
	words := spellOutRange(line)
	plain, err := read(words, set, "")
	if len(words) < 2 {
		return plain, err
	}
	// A ship may be called anything, even "B2" or "Up", so a first word that is
	// a ship's name is read both ways.
	i := slices.IndexFunc(set.Fleet, func(c ship.Class) bool { return Fold(string(c.Name)) == words[0] })
	if i < 0 {
		return plain, err
	}
	name := set.Fleet[i].Name
	named, namedErr := read(words[1:], set, name)
	switch {
	case err != nil || strings.HasPrefix(strings.TrimSpace(Fold(line)), words[0]+":") && namedErr == nil:
		return named, namedErr
	case namedErr != nil || plain.Ship == name:
		return plain, nil
	}
	return Order{}, fmt.Errorf(`%s could be the ship or not: write "%[1]s:" for the ship, or put another word first`, name)
}

// spellOutRange returns a line's words, with a last "a1-5" as a berth from A1 to A5.
func spellOutRange(line string) []string {
	words := Words(line)
	if n := len(words); n >= 2 && strings.HasSuffix(strings.TrimSpace(Fold(line)), words[n-2]+"-"+words[n-1]) {
		if _, err := space.Parse(words[n-2]); err == nil && strings.Trim(words[n-1], "0123456789") == "" {
			return append(words[:n-1], "place", words[n-2][:1]+words[n-1])
		}
	}
	return words
}

// Berth returns the ship that the order places: the one named, or else the next
// that is not among placed.
func (o Order) Berth(set rules.Set, placed []ship.Ship) (ship.Ship, error) {
	class, err := o.class(set, placed)
	if err != nil {
		return ship.Ship{}, err
	}
	for _, c := range o.Squares {
		if err := rules.CheckSquare(set.Size, c); err != nil {
			return ship.Ship{}, err
		}
	}
	start := o.Squares[0]
	switch {
	case o.directed && len(o.Squares) > 1:
		return ship.Ship{}, errors.New("a direction goes with one square, as in: a1 right")
	case o.directed:
		s := ship.New(class.Name, start, o.direction.From(start, class.Length-1))
		return s, set.CheckPlacement(nil, s)
	case len(o.Squares) == 1 && class.Length > 1:
		return ship.Ship{}, fmt.Errorf("the %s needs the other end or a direction after %v", class.Name, start)
	}
	return rules.Shape(class, o.Squares)
}

func (o Order) class(set rules.Set, placed []ship.Ship) (ship.Class, error) {
	if o.Ship != "" {
		return set.Class(o.Ship)
	}
	if rest := set.Unplaced(placed); len(rest) > 0 {
		return rest[0], nil
	}
	return ship.Class{}, errors.New("every ship is placed: to move one, type its name first")
}

// ReadRow reads a row's letter.
func ReadRow(word string) (row int, ok bool) {
	c, err := space.Parse(Fold(word) + "1")
	return c.Row, err == nil && c.Col == 1
}

// ReadColumn reads a column's number.
func ReadColumn(word string) (col int, ok bool) {
	c, err := space.Parse("a" + Fold(word))
	return c.Col, err == nil
}
