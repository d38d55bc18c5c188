package notation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Order is a written move, before it is known to be a volley or a placement. Volley
// and Placement read it as one or the other.
type Order struct {
	Fire  bool // it says "fire" or the like
	Place bool // it says "place", or has a ship or a direction

	squares   []space.Coord
	ship      ship.Name // if one was named
	length    int       // of the ship, if the line begins with it
	direction board.Direction
	directed  bool   // a direction was given
	letter    string // a last letter, which may be a direction or the row of the other end
}

// Read makes sense of a move while ships may be placed. It looks for the names
// of the rule set's ships, and judges nothing that the rules can.
func Read(line string, set rules.Set) (Order, error) {
	words := spellOutRange(line)
	plain, plainErr := read(words, set, "")
	if len(words) < 2 {
		return plain, plainErr
	}
	// A ship may be called anything, even "B2" or "Up", so a first word that is
	// a ship's name is read both ways.
	i := slices.IndexFunc(set.Fleet, func(class ship.Class) bool { return Fold(string(class.Name)) == words[0] })
	if i < 0 {
		return plain, plainErr
	}
	name := set.Fleet[i].Name
	named, namedErr := read(words[1:], set, name)
	hasColon := strings.HasPrefix(strings.TrimSpace(Fold(line)), words[0]+":")
	switch {
	case plainErr != nil, hasColon && namedErr == nil:
		return named, namedErr
	case namedErr != nil, plain.ship == name:
		return plain, nil
	}
	return Order{}, fmt.Errorf(
		`the word %s could be the ship or not: write "%[1]s:" for the ship, or put another word first`, name)
}

// ReadShots makes sense of a move once the battle has begun, when no word is
// taken for the name of a ship.
func ReadShots(line string) (Order, error) {
	return read(spellOutRange(line), rules.Set{}, "")
}

// spellOutRange returns a line's words, with a last "a1-5" as a placement from A1 to A5.
func spellOutRange(line string) []string {
	words := Words(line)
	if len(words) < 2 {
		return words
	}
	start, end := words[len(words)-2], words[len(words)-1]
	_, err := space.Parse(start)
	if err != nil || !isNumber(end) || !strings.HasSuffix(strings.TrimSpace(Fold(line)), start+"-"+end) {
		return words
	}
	return append(words[:len(words)-1], "place", start[:1]+end)
}

// Volley returns the squares of the order, read as shots.
func (o Order) Volley() ([]space.Coord, error) {
	if o.length != 0 {
		return nil, incomplete(strconv.Itoa(o.length))
	}
	if o.letter != "" {
		return nil, incomplete(o.letter)
	}
	return o.squares, nil
}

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
		if errors.As(err, new(UnknownWord)) || (err == nil && order.ship == "") {
			return ship.Ship{}, unknownShip
		}
		if err != nil {
			return ship.Ship{}, err
		}
		return order.Ship(set, nil)
	}
	placement := text[end:]
	if squares, ok := readClean(placement); ok {
		order := Order{ship: class.Name, squares: squares}
		return order.Ship(set, nil)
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

// readClean is a short cut for squares as the game itself writes them. The reader would give the
// same, but too slowly for statistics on thousands of records.
func readClean(text string) (squares []space.Coord, ok bool) {
	squares, err := space.ParseList(text)
	return squares, err == nil && len(squares) > 0
}

// ReadPlacements reads ships without names, such as "A1-A3 C5 E1-F1". Each has the
// length that its ends give it.
func ReadPlacements(text string) ([]ship.Ship, error) {
	var placements []ship.Ship
	oneWordEach := strings.NewReplacer(",", " ", " - ", "-", " – ", "-")
	for word := range strings.FieldsSeq(oneWordEach.Replace(text)) {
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
