package match_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/rules/game"
)

// wantFleet checks the ships on the board, given as in "Tug A1-A2, Ark B1-B3".
func wantFleet(t *testing.T, m *match.Match, want string) {
	t.Helper()
	var ships []string
	for _, s := range m.State().Fleet {
		ships = append(ships, fmt.Sprint(s.Name, " ", s))
	}
	if got := strings.Join(ships, ", "); got != want {
		t.Errorf("the fleet is %q, want %q", got, want)
	}
}

func TestAShipIsPlacedHoweverItIsWritten(t *testing.T) {
	for _, test := range []struct {
		rules string
		lines []string
		want  string
	}{
		{"beginner", []string{"a1 a2"}, "Destroyer A1-A2"},
		{"beginner", []string{"a2 a1"}, "Destroyer A1-A2"},
		{"beginner", []string{"a1-a2"}, "Destroyer A1-A2"},
		{"beginner", []string{"a1 right"}, "Destroyer A1-A2"},
		{"beginner", []string{"b1 up"}, "Destroyer A1-B1"},
		{"beginner", []string{"d3 d4"}, "Destroyer D3-D4"},
		{"beginner", []string{"sub b1 d1"}, "Submarine B1-D1"},
		{"beginner", []string{"a1 a2", "b1 c1 d1"}, "Destroyer A1-A2, Submarine B1-D1"},
		{"beginner", []string{"a1 a2", "d1 b1 c1"}, "Destroyer A1-A2, Submarine B1-D1"},
		{"beginner", []string{"a1 a2", "b1 b3"}, "Destroyer A1-A2, Submarine B1-B3"},
		{"beginner", []string{"a1 a2", "destroyer a2 a3"}, "Destroyer A2-A3"},
		{"classic", []string{"a4 h", "c2r", "2:D7:E7"}, "Battleship A4-A8, Cruiser C2-C5, Destroyer D7-E7"},
		{"fleet=Porte-avions:5", []string{"porte-avions a1 till a5"}, "Porte-avions A1-A5"},
		{"fleet=Sous-marin:3", []string{"c1 until c3"}, "Sous-marin C1-C3"},
	} {
		m, _ := begin(t, test.rules)
		play(t, m, test.lines...)
		wantFleet(t, m, test.want)
	}
}

func TestAOneSquareShipTakesOneSquare(t *testing.T) {
	m, out := begin(t, "size=3 fleet=2,1,1")
	play(t, m, "a1 a2", "b3", "c1")
	texttest.WantIn(t, out.String(), "Placed Gunboat on B3\n", "Placed Launch on C1\n", "A  D D .", "B  . . G", "C  L . .")
}

func TestABadFirstShipIsRefused(t *testing.T) {
	m, out := begin(t, "beginner")
	for line, cause := range map[string]string{
		"a1 a3":    "3 squares, needs 2",
		"a1 a1":    "1 square, needs 2",
		"a2 a3 a4": "3 squares, needs 2",
		"a1 b2":    "not in one row or column",
		"a4 b1":    "not in one row or column",
		"a4 a5":    "off the board",
		"a4 right": "off the board",
		"fire a1":  "before you fire",
	} {
		wantRefusal(t, m, out, line, cause)
	}
}

func TestABadLastShipIsAskedForAgain(t *testing.T) {
	m, out := begin(t, "beginner")
	play(t, m, "b1 b2")
	for line, cause := range map[string]string{
		"a1 a2 a4": "gap at A3",
		"a1 a1 a3": "A1 twice",
		"a1 c2 d3": "not in one row or column",
		"b2 d2":    "overlaps the Destroyer at B2",
		"a2 c2":    "overlaps the Destroyer at B2",
	} {
		wantRefusal(t, m, out, line, cause)
	}
	play(t, m, "c2") // which would be a shot if the fleet were complete
	if got, want := m.Prompt(), "Place Submarine, C2 to"; got != want {
		t.Errorf("the prompt is %q, want %q", got, want)
	}
}

func TestAShipCanBeGivenAnEndAtATime(t *testing.T) {
	m, _ := begin(t, "classic")
	play(t, m, "a1", "a5", "b1", "down", "sub c3", "c5")
	wantFleet(t, m, "Battleship A1-A5, Cruiser B1-E1, Submarine C3-C5")
}

func TestABadSecondEndKeepsTheFirst(t *testing.T) {
	m, out := begin(t, "classic")
	play(t, m, "b1")
	wantRefusal(t, m, out, "b2", "needs 5. Try another end, or type back to leave B1")
}

func TestAWholeShipDropsAFirstEnd(t *testing.T) {
	m, _ := begin(t, "beginner")
	play(t, m, "d1", "a1 a2")
	wantFleet(t, m, "Destroyer A1-A2")
}

func TestUndoTakesBackAFirstEnd(t *testing.T) {
	m, out := begin(t, "beginner")
	play(t, m, "d4")
	check(t, m.Undo(""))
	play(t, m, "a1", "a2")
	texttest.WantIn(t, out.String(), "Took back D4.")
	wantFleet(t, m, "Destroyer A1-A2")
}

func TestRandomPlacesTheRestAndThenEveryShipAfresh(t *testing.T) {
	m, out := begin(t, "classic")
	play(t, m, "a1 a5")
	for n := 1; n <= 3; n++ {
		before := m.State().Fleet
		check(t, m.Random())
		if placed := strings.Count(out.String(), "Placed "); placed != 5*n || slices.Equal(m.State().Fleet, before) {
			t.Errorf("after try %d:\n%s", n, out)
		}
	}
}

func TestUndoTakesBackEachKindOfChangeToTheFleet(t *testing.T) {
	m, _ := begin(t, "classic")
	play(t, m, "a1 a5")
	for _, change := range []func() error{
		m.Random,
		m.Clear,
		func() error { return try(m, "b1 b4") },
		func() error { return try(m, "battleship j1 j5") },
	} {
		check(t, change())
		check(t, m.Undo(""))
		wantFleet(t, m, "Battleship A1-A5")
	}
}

func TestAnEmptyBoardHasNothingToUndo(t *testing.T) {
	m, _ := begin(t, "beginner")
	if err := m.Undo(""); err != game.ErrNoMove {
		t.Errorf("got %v, want %v", err, game.ErrNoMove)
	}
}

// cutOff is a seat whose actions cannot reach the game.
type cutOff struct{ player.Seat }

func (cutOff) Do(context.Context, player.Action) error { return errors.New("cut off") }

func TestAnUndoThatFailsCanBeTriedAgain(t *testing.T) {
	m, _ := begin(t, "classic")
	check(t, try(m, "a1 a5"))
	check(t, try(m, "b1 b4"))
	seat := m.Seat
	m.Seat = cutOff{seat}
	if m.Undo("") == nil {
		t.Fatal("the undo did not fail")
	}
	m.Seat = seat
	check(t, m.Undo(""))
	if fleet := m.State().Fleet; len(fleet) != 1 {
		t.Errorf("the fleet is %v, want only its first ship", fleet)
	}
}
