package notation_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
)

// volley reads a line as shots, when it could also have been a placement.
func volley(line string) (string, error) {
	order, err := notation.Read(line, rules.Classic())
	if err != nil {
		return "", err
	}
	if order.Place {
		return "", errors.New("it is a placement")
	}
	squares, err := order.Volley()
	return space.Join(squares), err
}

func TestEveryOrdinaryWayToWriteASquare(t *testing.T) {
	for _, line := range []string{
		"b5", "B5", "  B5  ", "b 5", "b-5", "b,5", "b:5", "b.5", "b/5", "(b, 5)", "b5.", "B5!", `"b5"`, "“b5”", "5b", "5 B", "5-b", "b05",
		"Move: B5", "I move b5", "fire b5", "Fire at B5", "I fire at b5", "shoot b5 please", "row b column 5", "col 5, row B",
		"ｂ５", "ｂー５", "b\u30005", "b\u00a05", "b–5", "b−5", "b\u200b5", "b٥", "b५",
	} {
		if got, err := volley(line); got != "B5" || err != nil {
			t.Errorf("%q: got %v, %v", line, got, err)
		}
	}
}

func TestSeveralSquares(t *testing.T) {
	for _, line := range []string{"a1 i10 c3", "A1,I10,C3", "a1i10c3", "a 1 i 10 c 3", "1a 10i and 3c", "a1; ı10; c3", "a1 İ10 c3"} {
		if got, err := volley(line); got != "A1 I10 C3" || err != nil {
			t.Errorf("%q: got %v, %v", line, got, err)
		}
	}
}

func TestWhatIsNotASquareIsRefusedWithItsCause(t *testing.T) {
	for line, want := range map[string]string{
		"d":                     "no column",
		"7":                     "no row",
		"b 1 0":                 "no row",
		"b5.5":                  "no row",
		"3,4":                   "rows are letters: for row 3, column 4, write C4; the other way round is D3",
		"5 b5":                  "no row",
		"b5 c":                  "no column",
		"b5d":                   "no column",
		"a b5":                  "no column",
		"xxa1yy":                "not a square",
		"a1x":                   "not a square",
		"aa1":                   "not a square",
		"é5":                    "not a square",
		"b99999999999999999999": "not a square",
		"row b5":                "not a square",
		"В5":                    "a Cyrillic letter, not a Latin one",
		"Β 5":                   "a Greek letter, not a Latin one",
		"fire":                  "no square",
		"?!":                    "no square",
	} {
		if _, err := volley(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}

func TestEveryOrdinaryWayToWriteAShip(t *testing.T) {
	tests := []struct{ fleet, line, want string }{
		{"3,2", "b2 b4", "Submarine B2-B4"},
		{"3,2", "from B4 to B2", "Submarine B2-B4"},
		{"3,2", "sub B2-4", "Submarine B2-B4"},
		{"3,2", "b2 -> b4", "Submarine B2-B4"},
		{"3,2", "b2—b4", "Submarine B2-B4"},
		{"3,2", "b2, b3 and b4", "Submarine B2-B4"},
		{"3,2", "b2 horizontally", "Submarine B2-B4"},
		{"3,2", "west b4", "Submarine B2-B4"},
		{"3,2", "b2 r", "Submarine B2-B4"},
		{"3,2", "b2 v", "Submarine B2-D2"},
		{"3,2", "place the DESTROYER at c1 going down", "Destroyer C1-D1"},
		{"3,2", "c1 d1 des", "Destroyer C1-D1"},
		{"3,2", "destroyer: c1-d1", "Destroyer C1-D1"},
		{"1,2", "c1", "Gunboat C1"},
		{"4,4", "cruiser2 a1 a4", "Cruiser2 A1-A4"},
		{"4,4", "cruiser a1 a4", "Cruiser A1-A4"},
		{"2,Авро́ра:3", "авро́ра a1 a3", "Авро́ра A1-A3"},
		{"2,Éclair:3", "e\u0301clair a1 a3", "Éclair A1-A3"},
		{"A:2,B:3", "b a1 a3", "B A1-A3"},
		{"A:2,B:3", "b 1 b 2", "A B1-B2"},
		{"2,B2:2", "b2: c1 c2", "B2 C1-C2"},
		{"2,Up:2", "b1 up", "Destroyer A1-B1"},

		{"2,B2:2", "b2 b3", "could be the ship"},
		{"Cutter:2,Cuttle:3", "cut a1 a2", "could be Cutter or Cuttle"},
		{"3,2", "sub des a1 a2", "two ships"},
		{"5,2", "a1 e", `"e" could be a row or right: write A1-E1 or A1-A5`},
		{"5,2", "a4 h", "Battleship A4-A8"},
		{"5,2", "a8 e", "Battleship A8-E8"},
		{"5,2", "a8 h", "would run off the board"},
		{"5,2", "c2r", "Battleship C2-C6"},
		{"5,2", "c2d", "Battleship C2-G2"},
		{"5,2", "H C2", "Battleship C2-C6"},
		{"5,2", "c2 vert", "Battleship C2-G2"},
		{"3,2", "a1 d", "Submarine A1-C1"},
		{"4,2", "a1 d", "Cruiser A1-D1"},
		{"3,2", "a1-c", "Submarine A1-C1"},
		{"5,2", "5:D7:H7", "Battleship D7-H7"},
		{"5,2", "2 d7 down", "Destroyer D7-E7"},
		{"5,2", "3:D7:F7", "no ship of 3 squares is left"},
		{"5,2", "destroyer 5 d7 h7", "5 squares, needs 2"},
		{"3,2", "a1 down right", "two directions"},
		{"3,2", "a1 a2 right", "one square"},
		{"3,2", "a1 up", "off the board"},
		{"3,2", "a1 a300", "off the board"},
		{"3,2", "a1", "needs the other end or a direction"},
		{"3,2", "sub", "no square"},
	}
	for _, test := range tests {
		set, _ := rules.Parse("fleet=" + test.fleet)
		o, err := notation.Read(test.line, set)
		got := ""
		if err == nil {
			s, refusal := o.Ship(set, nil)
			got, err = string(s.Name)+" "+s.String(), refusal
		}
		if err != nil && !strings.Contains(err.Error(), test.want) || err == nil && got != test.want {
			t.Errorf("%q: got %q, %v; want %q", test.line, got, err, test.want)
		}
	}
}

func TestARecordsCleanSquaresAreReadAsAtThePrompt(t *testing.T) {
	compared := 0
	for _, a := range rules.Classic().Size.Coords() {
		for _, text := range []string{a.String(), a.String() + "-J10", "a1, " + a.String() + " c3"} {
			want, _ := volley(text)
			got, err := notation.ReadVolley(text)
			if err != nil || space.Join(got) != want {
				t.Errorf("%q: got %v, %v; want %s", text, got, err, want)
			}
			compared++
		}
	}
	if compared != 300 {
		t.Errorf("%d lines were compared", compared)
	}
}

func ExampleReadPlacements() {
	fmt.Println(notation.ReadPlacements("A3-A1, c5 E1 - F1"))
	fmt.Println(notation.ReadPlacements("A1-B2"))
	// Output:
	// [A1-A3 C5 E1-F1] <nil>
	// [] those squares are not in one row or column
}

func FuzzRead(f *testing.F) {
	for _, line := range []string{"sub a1 right", "ｂ５", "a1a2 3c", "В5 row 5", "b:"} {
		f.Add(line)
	}
	set, _ := rules.Parse("fleet=B:2,Submarine:3,A1:1")
	f.Fuzz(func(t *testing.T, line string) {
		notation.ReadShip(line, set)
		notation.ReadVolley(line)
		notation.ReadPlacements(line)
		o, err := notation.Read(line, set)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\n") {
				t.Errorf("the error holds a control code: %q", err)
			}
			return
		}
		if s, err := o.Ship(set, nil); err == nil && set.CheckShip(nil, s) != nil {
			t.Errorf("%q gave the illegal %#v", line, s)
		}
	})
}
