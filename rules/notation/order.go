package notation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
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
	directed  bool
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
