package rules_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

func TestCheckSquare(t *testing.T) {
	for text, want := range map[string]error{"A1": nil, "B3": nil, "C1": rules.ErrOffBoard, "A4": rules.ErrOffBoard} {
		if err := rules.CheckSquare(board.Size{Rows: 2, Cols: 3}, squares(text)[0]); !errors.Is(err, want) {
			t.Errorf("%s on 2x3: got %v, want %v", text, err, want)
		}
	}
}

func TestCheckPlacement(t *testing.T) {
	placed := []ship.Ship{placement("Dinghy", "E1"), placement("Submarine", "B1-B3")}
	tests := []struct {
		name  string
		touch rules.Touch
		ends  string
		want  error
	}{
		{"open water", rules.MayTouch, "D2-D4", nil},
		{"along the edge", rules.MayTouch, "C5-E5", nil},
		{"side by side", rules.MayTouch, "A1-A3", nil},
		{"the stern off the board", rules.MayTouch, "A4-A6", rules.ErrOffBoard},
		{"the bow off the board", rules.MayTouch, "A0-A2", rules.ErrOffBoard},
		{"sharing an end", rules.MayTouch, "B3-B5", rules.ErrOverlap},
		{"crossing in the middle", rules.MayTouch, "A2-C2", rules.ErrOverlap},
		{"side by side, without touching", rules.NoTouching, "A1-A3", rules.ErrTouching},
		{"corner to corner, without touching", rules.NoTouching, "C4-E4", rules.ErrTouching},
		{"a square apart, without touching", rules.NoTouching, "D3-D5", nil},
		{"overlap is named before touching", rules.NoTouching, "B2-D2", rules.ErrOverlap},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			set := rules.Set{Size: board.Size{Rows: 5, Cols: 5}, Touch: test.touch}
			if err := set.CheckPlacement(placed, placement("Tug", test.ends)); !errors.Is(err, test.want) {
				t.Errorf("%s beside %v: got %v, want %v", test.ends, placed, err, test.want)
			}
		})
	}
}

func TestCheckVolley(t *testing.T) {
	// There is a miss at B2, and a hit at C3.
	newWaters := func() *board.Board {
		waters := board.New(board.Size{Rows: 4, Cols: 4})
		waters.Attack(squares("B2")[0])
		waters.Occupy(squares("C3")[0])
		waters.Attack(squares("C3")[0])
		return waters
	}
	tests := []struct {
		name   string
		volley string
		due    int
		want   error
	}{
		{"an untried square", "D4", 1, nil},
		{"a full salvo", "A1 A2 A3", 3, nil},
		{"off the board", "E1", 1, rules.ErrOffBoard},
		{"a repeat of a miss", "B2", 1, rules.ErrRepeat},
		{"a repeat of a hit", "C3", 1, rules.ErrRepeat},
		{"the first bad square decides", "B2 E1", 2, rules.ErrRepeat},
		{"the size is judged before the squares", "B2 E1", 1, rules.ErrVolleySize},
		{"a repeat at the end of a salvo", "A1 B2", 2, rules.ErrRepeat},
		{"a square named twice", "A1 A2 A1", 3, rules.ErrTwice},
		{"too many shots", "A1 A2", 1, rules.ErrVolleySize},
		{"too few shots", "A1", 2, rules.ErrVolleySize},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			waters := newWaters()
			if err := rules.CheckVolley(waters, squares(test.volley), test.due); !errors.Is(err, test.want) {
				t.Errorf("%s with %d due: got %v, want %v", test.volley, test.due, err, test.want)
			}
			if !reflect.DeepEqual(waters, newWaters()) {
				t.Errorf("judging %s changed the board", test.volley)
			}
		})
	}
}
