package input

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/ship"
)

// UnknownWord is the error for a word that is no part of any move.
type UnknownWord string

// Error says that the word is not a square.
func (w UnknownWord) Error() string {
	return fmt.Sprintf("%.20q is %v", string(w), space.ErrNotSquare)
}

// Directions lists the usual words for the four directions.
func Directions() []string {
	return []string{board.Up: "up", board.Down: "down", board.Left: "left", board.Right: "right"}
}

func directionOf(word string) (board.Direction, bool) {
	switch word {
	case "u", "up", "upward", "upwards", "n", "north":
		return board.Up, true
	case "d", "down", "downward", "downwards", "s", "south", "v", "vertical", "vertically":
		return board.Down, true
	case "l", "left", "w", "west":
		return board.Left, true
	case "r", "right", "e", "east", "across", "h", "horizontal", "horizontally":
		return board.Right, true
	}
	return 0, false
}

// reader builds an Order from words.
type reader struct {
	Order
	set    rules.Set
	half   string // a letter or a number that waits for the other
	titled bool   // the line says both "row" and "column"
}

func read(words []string, set rules.Set, name ship.Name) (Order, error) {
	r := reader{Order: Order{Ship: name}, set: set}
	r.titled = slices.Contains(words, "row") && (slices.Contains(words, "column") || slices.Contains(words, "col"))
	if len(words) > 1 && words[0] == "i" && r.keyword(words[1]) && (r.Fire || r.Place) {
		words = words[1:] // "I fire at", not row I
	}
	for _, word := range words {
		if err := r.word(word); err != nil {
			return Order{}, err
		}
	}
	if err := r.finish(); err != nil {
		return Order{}, err
	}
	r.Place = r.Place || r.Ship != "" || r.directed
	return r.Order, nil
}

func (r *reader) word(word string) error {
	parts := pieces(word)
	if slices.ContainsFunc(parts, func(piece string) bool { return !isLetter(piece) && !isNumber(piece) && !r.keyword(piece) }) {
		return r.name(word)
	}
	if len(parts) > 1 && r.half != "" {
		return r.incomplete()
	}
	for _, piece := range parts {
		if err := r.piece(piece); err != nil {
			return err
		}
	}
	if len(parts) > 1 && r.half != "" {
		return UnknownWord(word)
	}
	return nil
}

// keyword notes a verb, and reports whether a piece is any word that we know.
func (r *reader) keyword(piece string) bool {
	switch piece {
	case "fire", "shoot", "shot", "attack", "bomb", "target", "strike", "guess", "salvo":
		r.Fire = true
	case "place", "put", "move":
		r.Place = true
	case "at", "on", "from", "to", "through", "and", "then", "the", "my", "going", "facing", "heading", "square", "please":
	case "row", "column", "col":
		return r.titled
	default:
		_, ok := directionOf(piece)
		return ok
	}
	return true
}

func (r *reader) piece(piece string) error {
	switch d, isDirection := directionOf(piece); {
	case !isLetter(piece) && !isNumber(piece):
		if isDirection {
			return r.direct(d)
		}
	case r.half == "":
		r.half = piece
	case isNumber(piece) == isNumber(r.half):
		return r.incomplete()
	default:
		text := r.half + piece
		if isLetter(piece) {
			text = piece + r.half
		}
		c, err := space.Parse(text)
		r.Squares, r.half = append(r.Squares, c), ""
		return err
	}
	return nil
}

func (r *reader) direct(d board.Direction) error {
	if r.directed && d != r.direction {
		return errors.New("that gives two directions")
	}
	r.direction, r.directed = d, true
	return nil
}

// incomplete has the parser of squares say what the waiting half lacks.
func (r *reader) incomplete() error {
	_, err := space.Parse(strings.ToUpper(r.half))
	return fmt.Errorf("%w: a square is a letter and a number, like B2", err)
}

// finish deals with a last letter, which may stand for a direction.
func (r *reader) finish() error {
	d, isDirection := directionOf(r.half)
	row, _ := ReadRow(r.half)
	switch initial := isDirection && len(r.Squares) == 1 && len(r.set.Fleet) > 0; {
	case initial && row > r.set.Size.Rows:
		return r.direct(d)
	case initial:
		return fmt.Errorf("%q could be a row or %s: write the square or the direction in full", r.half, Directions()[d])
	case r.half != "":
		return r.incomplete()
	case len(r.Squares) == 0:
		return errors.New("that names no square: a square is a letter and a number, like B2")
	}
	return nil
}

// name takes a word as a ship's name, or as the start of only one.
func (r *reader) name(word string) error {
	var matches []ship.Name
	for _, class := range r.set.Fleet {
		if name := Fold(string(class.Name)); name == word {
			matches = []ship.Name{class.Name}
			break
		} else if strings.HasPrefix(name, word) && len(word) > 1 {
			matches = append(matches, class.Name)
		}
	}
	switch {
	case len(matches) == 0:
		return unknown(word)
	case len(matches) > 1:
		return fmt.Errorf("%q could be %s", word, choice.List(matches, "or"))
	case r.Ship != "" && r.Ship != matches[0]:
		return errors.New("that names two ships: place one at a time")
	}
	r.Ship = matches[0]
	return nil
}

// unknown explains a letter that only looks like a row's. Cyrillic В is the
// third letter of its alphabet and sounds like V, so no guess would be safe.
func unknown(word string) error {
	for _, piece := range pieces(word) {
		for script, letters := range map[string]*unicode.RangeTable{"Cyrillic": unicode.Cyrillic, "Greek": unicode.Greek} {
			if r := []rune(piece); len(r) == 1 && unicode.Is(letters, r[0]) {
				return fmt.Errorf("%q is a %s letter, not a Latin one: switch your keyboard", strings.ToUpper(piece), script)
			}
		}
	}
	return UnknownWord(word)
}
