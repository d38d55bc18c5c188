package space

import (
	"strings"
	"unicode"
)

// ParseList reads squares that are separated by spaces, commas or dashes, such as
// "A1-A4" or "B5 C6 D7".
func ParseList(text string) ([]Coord, error) {
	var squares []Coord
	for _, word := range strings.FieldsFunc(text, isSeparator) {
		c, err := Parse(word)
		if err != nil {
			return nil, err
		}
		squares = append(squares, c)
	}
	return squares, nil
}

// Join writes squares with a space between them, as ParseList reads them.
func Join(squares []Coord) string {
	words := make([]string, len(squares))
	for i, c := range squares {
		words[i] = c.String()
	}
	return strings.Join(words, " ")
}

func isSeparator(r rune) bool {
	return r == ',' || unicode.IsSpace(r) || unicode.Is(unicode.Dash, r)
}
