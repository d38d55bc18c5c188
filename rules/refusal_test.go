package rules_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

func TestARefusalSaysWhatIsWrongAndWhere(t *testing.T) {
	set := parse(t, "beginner touch=no")
	destroyer := berth("Destroyer", "A1-A2")
	placed := []ship.Ship{destroyer}
	submarine := ship.Class{Name: "Submarine", Length: 3}
	waters := board.New(set.Size)
	waters.Occupy(destroyer.Bow)
	waters.Attack(destroyer.Bow)
	waters.Attack(destroyer.Stern)
	shape := func(text string) error {
		_, err := rules.Shape(submarine, squares(text))
		return err
	}
	tests := []struct {
		err, sentinel error
		code          rules.Code
		square        string
		ship          ship.Name
		text          string
	}{
		{shape("A1 B2"), rules.ErrNotInLine, "not-in-line", "", "Submarine", "those squares are not in one row or column"},
		{shape("A1"), rules.ErrLength, "wrong-length", "", "Submarine", "wrong length for the Submarine: 1 square, needs 3"},
		{shape("A1 A4"), rules.ErrLength, "wrong-length", "", "Submarine", "wrong length for the Submarine: 4 squares, needs 3"},
		{shape("A1 A2 A4"), rules.ErrGap, "gap", "A3", "Submarine", "that leaves a gap at A3"},
		{shape("A1 A1 A3"), rules.ErrTwice, "twice", "A1", "Submarine", "that names A1 twice"},
		{set.CheckShip(placed, destroyer), rules.ErrTwice, "twice", "", "Destroyer", "the fleet has the Destroyer twice"},
		{set.CheckShip(nil, ship.Ship{Name: "Destroyer", Bow: destroyer.Stern, Stern: destroyer.Bow}),
			rules.ErrBackwards, "backwards", "", "Destroyer", "the Destroyer: the stern comes before the bow"},
		{set.CheckShip(nil, berth("Submarine", "D3-D5")), rules.ErrOffBoard, "off-board", "D5", "Submarine", "the Submarine would run off the board"},
		{set.CheckShip(placed, berth("Submarine", "A2-C2")), rules.ErrOverlap, "overlap", "A2", "Submarine", "the Submarine overlaps the Destroyer at A2"},
		{set.CheckShip(placed, berth("Submarine", "B3-D3")), rules.ErrTouching, "touching", "", "Submarine",
			"the Submarine touches the Destroyer, and ships may not touch, even at corners"},
		{set.CheckShip(nil, berth("Ark", "A1")), rules.ErrUnknownShip, "unknown-ship", "", "Ark", `no such ship in this fleet: "Ark"`},
		{set.CheckFleet(placed), rules.ErrMissingShip, "missing-ship", "", "Submarine", "the Submarine is not placed"},
		{rules.CheckVolley(waters, squares("E1"), 1), rules.ErrOffBoard, "off-board", "E1", "", "E1 is off the board, which runs from A1 to D4"},
		{rules.CheckVolley(waters, squares("A1"), 1), rules.ErrRepeat, "repeat", "A1", "", "already fired at A1, a hit"},
		{rules.CheckVolley(waters, squares("A2"), 1), rules.ErrRepeat, "repeat", "A2", "", "already fired at A2, a miss"},
		{rules.CheckVolley(waters, squares("B1 B2"), 1), rules.ErrVolleySize, "volley-size", "", "", "wrong number of shots: one shot a turn, not 2"},
		{rules.CheckVolley(waters, squares("B1"), 2), rules.ErrVolleySize, "volley-size", "", "", "wrong number of shots: this salvo takes 2 squares, not 1"},
	}
	for _, test := range tests {
		t.Run(test.text, func(t *testing.T) {
			var got *rules.Refusal
			if !errors.As(test.err, &got) || !errors.Is(test.err, test.sentinel) || test.err.Error() != test.text {
				t.Fatalf("got %q, want a Refusal that is %q", test.err, test.sentinel)
			}
			square, _ := space.Parse(test.square)
			if got.Code != test.code || got.Square != square || got.Ship != test.ship {
				t.Errorf("got %#v", got)
			}
		})
	}
}

func TestASentinelThatIsWrappedByHandStillHasACode(t *testing.T) {
	if code, ok := rules.CodeOf(fmt.Errorf("B2: %w", rules.ErrRepeat)); code != rules.CodeRepeat || !ok {
		t.Errorf("got %q, %v", code, ok)
	}
	if code, ok := rules.CodeOf(errors.New("the disk is full")); ok {
		t.Errorf("another error has the code %q", code)
	}
}
