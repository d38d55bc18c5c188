package notation

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
)

// incomplete has the parser of squares say what half of one lacks.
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

// unknown explains a letter that only looks like a row's. Cyrillic В is the
// third letter of its alphabet and sounds like V, so no guess would be safe.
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
