package space_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/battleship/battleship/board/space"
)

func TestParseListTakesSpacesCommasAndDashes(t *testing.T) {
	for _, text := range []string{"A1 A3", "a1-a3", " A1, A3 ", "A1 – A3", "A1\u00a0A3"} {
		got, err := space.ParseList(text)
		if fmt.Sprint(got) != "[A1 A3]" || err != nil {
			t.Errorf("ParseList(%q) = %v, %v", text, got, err)
		}
	}
}

func TestParseListRefusesTheWholeListForOneBadSquare(t *testing.T) {
	if got, err := space.ParseList("A1 B"); got != nil || !errors.Is(err, space.ErrNoColumn) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzParseList(f *testing.F) {
	f.Add("A1-a10, z26")
	f.Add("a99999999999999999999")
	f.Fuzz(func(t *testing.T, text string) {
		squares, _ := space.ParseList(text)
		for _, c := range squares {
			if again, err := space.Parse(c.String()); again != c {
				t.Errorf("%q gave %v, which reads back as %v, %v", text, c, again, err)
			}
		}
	})
}
