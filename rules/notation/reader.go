package notation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// UnknownWord is the error for a word that is no part of any move.
type UnknownWord string

// Error says that the word is not a square.
func (w UnknownWord) Error() string {
	return fmt.Sprintf("%s is %v", prose.Quote(w), space.ErrNotSquare)
}

// reader builds an Order from words, one piece at a time.
type reader struct {
	Order
	set       rules.Set
	half      string // a letter or a number that waits for the other
	namesAxes bool   // the line says both "row" and "column"
	saysMove  bool   // the line says "move"
}

func read(words []string, set rules.Set, name ship.Name) (Order, error) {
	r := reader{Order: Order{ship: name}, set: set}
	r.namesAxes = slices.Contains(words, "row") && (slices.Contains(words, "column") || slices.Contains(words, "col"))
	if len(words) > 1 && words[0] == "i" && slices.Contains([]role{firing, placing, moving}, roleOf(words[1])) {
		words = words[1:] // "I fire at", not row I
	}
	for _, word := range withNamesJoined(words, set) {
		if err := r.word(word); err != nil {
			return Order{}, err
		}
	}
	if err := r.finish(); err != nil {
		return Order{}, err
	}
	movesShip := r.saysMove && len(r.squares) > 1 && len(set.Fleet) > 0
	r.Place = r.Place || movesShip || r.ship != "" || r.directed
	return r.Order, nil
}

// withNamesJoined makes one word again of a name such as Sous-marin.
func withNamesJoined(words []string, set rules.Set) []string {
	for _, class := range set.Fleet {
		parts := Words(string(class.Name))
		for i := 0; len(parts) > 1 && i+len(parts) <= len(words); i++ {
			if slices.Equal(words[i:i+len(parts)], parts) {
				words = slices.Concat(words[:i], []string{strings.Join(parts, "")}, words[i+len(parts):])
			}
		}
	}
	return words
}

func (r *reader) word(word string) error {
	parts := pieces(word)
	if slices.ContainsFunc(parts, r.isUnknown) {
		return r.shipName(word)
	}
	glued := len(parts) > 1
	if glued && r.half != "" {
		if err := r.prefix(); err != nil {
			return err
		}
	}
	for _, piece := range parts {
		if err := r.piece(piece); err != nil {
			return err
		}
	}
	// Only a direction may be left over from a word, as in "c2r".
	if _, isDirection := directionOf(r.half); glued && r.half != "" && !isDirection {
		return UnknownWord(word)
	}
	return nil
}

func (r *reader) isUnknown(piece string) bool {
	if _, isDirection := directionOf(piece); isDirection || isLetter(piece) || isNumber(piece) {
		return false
	}
	return roleOf(piece) == noRole || (roleOf(piece) == axis && !r.namesAxes)
}

// prefix takes a lone number or letter that stands before the first square: a
// ship's length as in "5:D7:H7", or its direction as in "h a1".
func (r *reader) prefix() error {
	half := r.half
	r.half = ""
	if len(r.squares) > 0 {
		return incomplete(half)
	}
	if length, err := strconv.Atoi(half); err == nil && length > 0 && r.length == 0 {
		r.length = length
		return nil
	}
	if half == "h" || half == "v" {
		d, _ := directionOf(half)
		return r.setDirection(d)
	}
	return incomplete(half)
}

func (r *reader) piece(piece string) error {
	if isLetter(piece) || isNumber(piece) {
		return r.halfOfSquare(piece)
	}
	if d, isDirection := directionOf(piece); isDirection {
		return r.setDirection(d)
	}
	switch roleOf(piece) {
	case firing:
		r.Fire = true
	case placing:
		r.Place = true
	case moving:
		r.saysMove = true
	}
	return nil
}

func (r *reader) halfOfSquare(piece string) error {
	if r.half == "" {
		r.half = piece
		return nil
	}
	if isNumber(piece) && isNumber(r.half) && len(r.squares) == 0 {
		return twoNumbers(r.half, piece)
	}
	if isNumber(piece) == isNumber(r.half) {
		return incomplete(r.half)
	}
	text := r.half + piece
	if isLetter(piece) {
		text = piece + r.half
	}
	c, err := space.Parse(text)
	r.squares = append(r.squares, c)
	r.half = ""
	return err
}

func (r *reader) setDirection(d board.Direction) error {
	if r.directed && d != r.direction {
		return fmt.Errorf("that gives two directions, %s and %s", Directions()[r.direction], Directions()[d])
	}
	r.direction = d
	r.directed = true
	return nil
}

// finish deals with a letter or a number that is left over.
func (r *reader) finish() error {
	if r.half == "" && len(r.squares) == 0 {
		return errors.New("that names no square: a square is a letter and a number, like B2")
	}
	if r.half == "" {
		return nil
	}
	mayEndPlacement := isLetter(r.half) && len(r.squares) == 1 && len(r.set.Fleet) > 0
	d, isDirection := directionOf(r.half)
	isRow := rowOf(r.half) <= r.set.Size.Rows
	switch {
	case mayEndPlacement && isRow && !r.directed:
		r.letter = r.half
		return nil
	case mayEndPlacement && isDirection:
		return r.setDirection(d)
	}
	return incomplete(r.half)
}

// shipName takes a word as a ship's name, or as the start of only one.
func (r *reader) shipName(word string) error {
	var matches []ship.Name
	for _, class := range r.set.Fleet {
		name := strings.Join(Words(string(class.Name)), "")
		if name == word {
			matches = []ship.Name{class.Name}
			break
		}
		if len(word) > 1 && strings.HasPrefix(name, word) {
			matches = append(matches, class.Name)
		}
	}
	switch {
	case len(matches) == 0:
		return unknown(word)
	case len(matches) > 1:
		return fmt.Errorf("%q could be %s", word, prose.List(matches, "or"))
	case r.ship != "" && r.ship != matches[0]:
		return fmt.Errorf("that names two ships, %s and %s: place one at a time", r.ship, matches[0])
	}
	r.ship = matches[0]
	return nil
}

// incomplete is the error for half of a square. It has space.Parse say what is missing.
func incomplete(half string) error {
	_, err := space.Parse(strings.ToUpper(half))
	return fmt.Errorf("%w: a square is a letter and a number, like B2", err)
}

// twoNumbers refuses "3,4". Games differ on whether the row comes first.
func twoNumbers(first, second string) error {
	a, _ := strconv.Atoi(first)
	b, _ := strconv.Atoi(second)
	if min(a, b) < 1 || max(a, b) > rules.MaxSide {
		return incomplete(first)
	}
	advice := fmt.Sprintf("for row %d, column %d, write %v", a, b, space.Coord{Row: a, Col: b})
	if a != b {
		advice += fmt.Sprintf("; the other way round is %v", space.Coord{Row: b, Col: a})
	}
	return fmt.Errorf("rows are letters: %s", advice)
}

// unknown is the error for a word that is no part of a move. It explains a letter that only looks
// like a row's. Cyrillic В is the third letter of its alphabet and sounds like V, so no guess would
// be safe.
func unknown(word string) error {
	for _, piece := range pieces(word) {
		letter, size := utf8.DecodeRuneInString(piece)
		for _, script := range []string{"Cyrillic", "Greek"} {
			if size == len(piece) && unicode.Is(unicode.Scripts[script], letter) {
				return fmt.Errorf("%q is a %s letter, not a Latin one: switch your keyboard",
					strings.ToUpper(piece), script)
			}
		}
	}
	return UnknownWord(word)
}
