package space

import (
	"strings"
	"unicode"
)

// ParseList reads squares that stand apart by spaces, commas or dashes, such as
// "A1-A4" or "B5 C6 D7".
func ParseList(text string) ([]Coord, error) {
	squares := make([]Coord, 0, 1)
	for word := range strings.FieldsFuncSeq(text, separates) {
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

func separates(r rune) bool {
	if r > unicode.MaxASCII && unicode.Is(unicode.Dash, r) {
		return true
	}
	return r == ',' || r == '-' || unicode.IsSpace(r)
}
