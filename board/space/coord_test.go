package space_test

import (
	"errors"
	"testing"

	"github.com/battleship/battleship/board/space"
)

func TestACoordIsWrittenAsALetterAndANumber(t *testing.T) {
	for want, c := range map[string]space.Coord{
		"A1":  {Row: 1, Col: 1},
		"B5":  {Row: 2, Col: 5},
		"Z26": {Row: 26, Col: 26},
		"?3":  {Row: 0, Col: 3},
		"?4":  {Row: 27, Col: 4},
	} {
		if got := c.String(); got != want {
			t.Errorf("%#v is written %q, want %q", c, got, want)
		}
	}
}

func TestParseReadsASquare(t *testing.T) {
	tests := []struct {
		name, text string
		want       space.Coord
	}{
		{"the letter is the row", "B5", space.Coord{Row: 2, Col: 5}},
		{"lower case is the same", "b5", space.Coord{Row: 2, Col: 5}},
		{"a column may have two digits", "A10", space.Coord{Row: 1, Col: 10}},
		{"spaces around it do not count", " C3 ", space.Coord{Row: 3, Col: 3}},
		{"it need not be on any board", "Z0", space.Coord{Row: 26, Col: 0}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got, err := space.Parse(test.text)
			if got != test.want || err != nil {
				t.Errorf("Parse(%q) = %#v, %v; want %#v", test.text, got, err, test.want)
			}
		})
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for text, want := range map[string]error{
		"A":      space.ErrNoColumn,
		"7":      space.ErrNoRow,
		"":       space.ErrNotSquare,
		"xxA1yy": space.ErrNotSquare,
		"A1x":    space.ErrNotSquare,
		"A-1":    space.ErrNotSquare,
		"?1":     space.ErrNotSquare,
	} {
		if _, err := space.Parse(text); !errors.Is(err, want) {
			t.Errorf("Parse(%q) fails with %v, want %v", text, err, want)
		}
	}
}

func TestEveryDigitCanBeginAColumn(t *testing.T) {
	for col := range 10 {
		want := space.Coord{Row: 1, Col: col}
		if got, err := space.Parse(want.String()); got != want || err != nil {
			t.Errorf("%v is read as %v, %v", want, got, err)
		}
	}
}
