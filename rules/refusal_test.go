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
	destroyer := placement("Destroyer", "A1-A2")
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
		err, kind error
		square    string
		ship      ship.Name
		text      string
	}{
		{shape("A1 B2"), rules.ErrNotInLine, "", "Submarine", "those squares are not in one row or column"},
		{shape("A1"), rules.ErrLength, "", "Submarine", "wrong length for the Submarine: 1 square, needs 3"},
		{shape("A1 A4"), rules.ErrLength, "", "Submarine", "wrong length for the Submarine: 4 squares, needs 3"},
		{shape("A1 A2 A4"), rules.ErrGap, "A3", "Submarine", "that leaves a gap at A3"},
		{shape("A1 A1 A3"), rules.ErrTwice, "A1", "Submarine", "that names A1 twice"},
		{set.CheckShip(placed, destroyer), rules.ErrTwice, "", "Destroyer", "the fleet has the Destroyer twice"},
		{set.CheckShip(nil, ship.Ship{Name: "Destroyer", Bow: destroyer.Stern, Stern: destroyer.Bow}),
			rules.ErrBackwards, "", "Destroyer", "the Destroyer: the stern comes before the bow"},
		{set.CheckShip(nil, placement("Submarine", "D3-D5")), rules.ErrOffBoard, "D5", "Submarine", "the Submarine would run off the board"},
		{set.CheckShip(placed, placement("Submarine", "A2-C2")), rules.ErrOverlap, "A2", "Submarine", "the Submarine overlaps the Destroyer at A2"},
		{set.CheckShip(placed, placement("Submarine", "B3-D3")), rules.ErrTouching, "", "Submarine",
			"the Submarine touches the Destroyer, and ships may not touch, even at corners"},
		{set.CheckShip(nil, placement("Ark", "A1")), rules.ErrUnknownShip, "", "Ark", `no such ship in this fleet: "Ark"`},
		{set.CheckFleet(placed), rules.ErrMissingShip, "", "Submarine", "the Submarine is not placed"},
		{rules.CheckVolley(waters, squares("E1"), 1), rules.ErrOffBoard, "E1", "", "E1 is off the board, which runs from A1 to D4"},
		{rules.CheckVolley(waters, squares("A1"), 1), rules.ErrRepeat, "A1", "", "already fired at A1, a hit"},
		{rules.CheckVolley(waters, squares("A2"), 1), rules.ErrRepeat, "A2", "", "already fired at A2, a miss"},
		{rules.CheckVolley(waters, squares("B1 B2"), 1), rules.ErrVolleySize, "", "", "wrong number of shots: one shot a turn, not 2"},
		{rules.CheckVolley(waters, squares("B1"), 2), rules.ErrVolleySize, "", "", "wrong number of shots: this salvo takes 2 squares, not 1"},
	}
	for _, test := range tests {
		t.Run(test.text, func(t *testing.T) {
			var got *rules.Refusal
			if !errors.As(test.err, &got) || !errors.Is(test.err, test.kind) || test.err.Error() != test.text {
				t.Fatalf("got %q, want a Refusal that is %q", test.err, test.kind)
			}
			square, _ := space.Parse(test.square)
			if got.Square != square || got.Ship != test.ship {
				t.Errorf("got %#v", got)
			}
		})
	}
}

func TestAnErrorThatIsWrappedByHandIsARefusalToo(t *testing.T) {
	if !rules.IsRefusal(fmt.Errorf("B2: %w", rules.ErrRepeat)) {
		t.Error("a repeated shot is not a refusal")
	}
	if rules.IsRefusal(errors.New("the disk is full")) {
		t.Error("a full disk is a refusal")
	}
}
