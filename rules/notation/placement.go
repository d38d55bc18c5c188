package notation

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Ship returns the ship that the order places: the one named, or else the next
// that is not among placed.
func (o Order) Ship(set rules.Set, placed []ship.Ship) (ship.Ship, error) {
	class, err := o.class(set, placed)
	if err != nil {
		return ship.Ship{}, err
	}
	for _, c := range o.squares {
		if err := rules.CheckSquare(set.Size, c); err != nil {
			return ship.Ship{}, err
		}
	}
	start := o.squares[0]
	switch {
	case o.directed && len(o.squares) > 1:
		return ship.Ship{}, errors.New("a direction goes with one square, as in: a1 right")
	case o.directed:
		return toward(set, class, start, o.direction)
	case o.letter != "":
		return byLetter(set, class, start, o.letter)
	case len(o.squares) == 1 && class.Length > 1:
		return ship.Ship{}, fmt.Errorf("the %s needs the other end or a direction after %v", class.Name, start)
	}
	return rules.Shape(class, o.squares)
}

// OneEnd reports whether the order gives one square, and no more, for a ship that is longer.
// It returns that ship and that square.
func (o Order) OneEnd(set rules.Set, placed []ship.Ship) (class ship.Class, at space.Coord, ok bool) {
	class, err := o.class(set, placed)
	if err != nil || len(o.squares) != 1 || o.directed || o.letter != "" || class.Length == 1 {
		return class, at, false
	}
	return class, o.squares[0], true
}

func (o Order) class(set rules.Set, placed []ship.Ship) (ship.Class, error) {
	if o.ship != "" {
		i := slices.IndexFunc(set.Fleet, func(class ship.Class) bool { return class.Name == o.ship })
		class := set.Fleet[i]
		if o.length != 0 && o.length != class.Length {
			return class, &rules.Refusal{Err: rules.ErrLength, Ship: class.Name, Got: o.length, Want: class.Length}
		}
		return class, nil
	}
	unplaced := set.Unplaced(placed)
	if len(unplaced) == 0 {
		return ship.Class{}, errors.New("every ship is placed: to move one, type its name first")
	}
	for _, class := range unplaced {
		if o.length == 0 || o.length == class.Length {
			return class, nil
		}
	}
	return ship.Class{}, fmt.Errorf("no ship of %s is left to place", prose.Count(o.length, "square"))
}

func toward(set rules.Set, class ship.Class, start space.Coord, d board.Direction) (ship.Ship, error) {
	s := ship.New(class.Name, start, d.From(start, class.Length-1))
	return s, set.CheckPlacement(nil, s)
}

// byLetter reads the letter in "a4 h" as a direction, or as the row of the other
// end: whichever gives a ship of the right length on the board.
func byLetter(set rules.Set, class ship.Class, start space.Coord, letter string) (ship.Ship, error) {
	toRow, rowErr := rules.Shape(class, []space.Coord{start, {Row: rowOf(letter), Col: start.Col}})
	if rowErr == nil {
		rowErr = set.CheckPlacement(nil, toRow)
	}
	d, isDirection := directionOf(letter)
	if !isDirection {
		return toRow, rowErr
	}
	directed, directionErr := toward(set, class, start, d)
	switch {
	case rowErr != nil:
		return directed, directionErr
	case directionErr != nil, directed == toRow:
		return toRow, nil
	}
	return ship.Ship{}, fmt.Errorf("%q could be a row or %s: write %v or %v", letter, Directions()[d], toRow, directed)
}

// ReadShip reads a ship's name and then its placement, as a record gives them. The
// first word is the name even if it looks like a square.
func ReadShip(text string, set rules.Set) (ship.Ship, error) {
	text = strings.TrimSpace(text)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return ship.Ship{}, errors.New("a ship needs its name and its squares, as in: Cruiser A1-A4")
	}
	class, unknownShip := set.Class(ship.Name(text[:end]))
	if unknownShip != nil {
		order, err := Read(text, set)
		if errors.As(err, new(UnknownWord)) || err == nil && order.ship == "" {
			return ship.Ship{}, unknownShip
		}
		if err != nil {
			return ship.Ship{}, err
		}
		return order.Ship(set, nil)
	}
	placement := text[end:]
	if squares, ok := readClean(placement); ok {
		return Order{ship: class.Name, squares: squares}.Ship(set, nil)
	}
	order, err := read(spellOutRange(placement), set, class.Name)
	if err != nil {
		return ship.Ship{}, err
	}
	return order.Ship(set, nil)
}

// ReadVolley reads the squares of a volley, as a record gives them.
func ReadVolley(text string) ([]space.Coord, error) {
	if squares, ok := readClean(text); ok {
		return squares, nil
	}
	order, err := ReadShots(text)
	if err != nil {
		return nil, err
	}
	if order.Place {
		return nil, errors.New("that is where a ship lies, not a shot")
	}
	return order.Volley()
}

// readClean is a short cut for squares as the game itself writes them. The
// reader would give the same, more slowly.
func readClean(text string) (squares []space.Coord, ok bool) {
	squares, err := space.ParseList(text)
	return squares, err == nil && len(squares) > 0
}

// ReadPlacements reads ships without names, such as "A1-A3 C5 E1-F1". Each has the
// length that its ends give it.
func ReadPlacements(text string) ([]ship.Ship, error) {
	var placements []ship.Ship
	for word := range strings.FieldsSeq(strings.NewReplacer(",", " ", " - ", "-", " – ", "-").Replace(text)) {
		squares, err := space.ParseList(word)
		if err != nil {
			return nil, err
		}
		class := ship.Class{Name: "ship", Length: len(squares)}
		if len(squares) == 2 {
			class.Length = 1 + board.Distance(squares[0], squares[1])
		}
		placement, err := rules.Shape(class, squares)
		if err != nil {
			return nil, err
		}
		placements = append(placements, placement)
	}
	return placements, nil
}
