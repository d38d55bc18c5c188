// Package notation reads squares and placements as people write them, at the prompt
// or in a record. Any ordinary way to write a move means the same as the clean
// way, and what could mean two things is refused with both.
package notation

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
)

// Fold puts text in lower case, and turns what other keyboards produce, such as
// full-width letters and other scripts' digits, into the plain forms.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1 // invisible
		case unicode.IsDigit(r):
			return plainDigit(r)
		}
		// By way of upper case, so that Turkish ı and İ both become i.
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFKC.String(text))
}

// plainDigit turns a digit of any script into one of 0 to 9. Unicode lays them all out in that order.
func plainDigit(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

// Words folds a line and splits it at spaces and punctuation. A control code is
// neither, so it spoils the word that it is in.
func Words(line string) []string {
	return strings.FieldsFunc(Fold(line), func(r rune) bool {
		return unicode.IsSpace(r) || !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark, unicode.Cc)
	})
}

// pieces splits a word where letters meet digits: "a10" is "a" and "10".
func pieces(word string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range word {
		if r == 'ー' { // the dash key of a Japanese keyboard, which counts as a letter
			r = ' '
		}
		if unicode.IsDigit(r) != unicode.IsDigit(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		last = r
	}
	return strings.Fields(spaced.String())
}

func isNumber(piece string) bool {
	return piece != "" && strings.Trim(piece, "0123456789") == ""
}

func isLetter(piece string) bool {
	return len(piece) == 1 && 'a' <= piece[0] && piece[0] <= 'z'
}

// rowOf returns the row that a letter names.
func rowOf(letter string) int {
	c, _ := space.Parse(letter + "1")
	return c.Row
}

// role is what a whole word does in a move.
type role int

const (
	noRole  role = iota
	firing       // it says that this is a shot
	placing      // it says that this is a placement
	moving       // it may say either: a ship is moved, but a shot is a move too
	filler
	axis // "row" or "column"
)

func roleOf(word string) role {
	switch word {
	case "fire", "shoot", "shot", "attack", "bomb", "target", "strike", "guess", "salvo":
		return firing
	case "place", "put":
		return placing
	case "move":
		return moving
	case "at", "on", "from", "to", "till", "til", "until", "through", "thru", "into", "and", "then", "the", "my",
		"going", "facing", "heading", "square", "please":
		return filler
	case "row", "column", "col":
		return axis
	}
	return noRole
}

// Directions lists the usual words for the four directions, by board.Direction.
func Directions() []string {
	return []string{board.Up: "up", board.Down: "down", board.Left: "left", board.Right: "right"}
}

func directionOf(word string) (board.Direction, bool) {
	switch word {
	case "u", "up", "upward", "upwards", "n", "north":
		return board.Up, true
	case "d", "down", "downward", "downwards", "s", "south", "v", "vert", "vertical", "vertically":
		return board.Down, true
	case "l", "left", "w", "west":
		return board.Left, true
	case "r", "right", "e", "east", "across", "h", "horiz", "horizontal", "horizontally":
		return board.Right, true
	}
	return 0, false
}
