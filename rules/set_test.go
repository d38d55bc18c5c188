package rules_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

func TestTheSevenRuleSets(t *testing.T) {
	const classic = "fleet=Battleship:5,Cruiser:4,Submarine:3,Frigate:3,Destroyer:2"
	want := map[rules.Name]string{
		"classic":      "rows=10 cols=10 " + classic + " touch=yes firing=single announce=sunk",
		"beginner":     "rows=4 cols=4 fleet=Destroyer:2,Submarine:3 touch=yes firing=single announce=sunk",
		"intermediate": "rows=8 cols=8 fleet=Destroyer:2,Submarine:3,Cruiser:4 touch=yes firing=single announce=sunk",
		"advanced":     "rows=12 cols=12 fleet=Destroyer:2,Submarine:3,Cruiser:4,Battleship:5 touch=yes firing=single announce=sunk",
		"tabletop":     "rows=10 cols=10 fleet=Carrier:5,Battleship:4,Cruiser:3,Submarine:3,Destroyer:2 touch=yes firing=single announce=hit",
		"salvo":        "rows=10 cols=10 " + classic + " touch=yes firing=salvo announce=sunk",
		"russian":      "rows=10 cols=10 fleet=Cruiser:4,Submarine:3,Frigate:3,Destroyer:2,Corvette:2,Minesweeper:2,Gunboat:1,Launch:1,Pinnace:1,Tender:1 touch=no firing=again announce=sunk",
	}
	if len(rules.Names()) != len(want) {
		t.Errorf("the rule sets are %v", rules.Names())
	}
	for name, text := range want {
		set, err := rules.Named(name)
		if err != nil || set.String() != text || set.Name() != name || set.CheckFit() != nil {
			t.Errorf("%s: got %s, named %s, %v", name, set, set.Name(), err)
		}
	}
}

func TestWithChangesOnePart(t *testing.T) {
	tests := []struct {
		option      rules.Option
		value, want string
	}{
		{rules.OptionSize, "8", "rows=8 cols=8"},
		{rules.OptionSize, " 8 X 12", "rows=8 cols=12"},
		{rules.OptionSize, "2×26", "rows=2 cols=26"},
		{rules.OptionFleet, "4,3,2", "fleet=Cruiser:4,Submarine:3,Destroyer:2 "},
		{rules.OptionFleet, "4, 3 2,", "fleet=Cruiser:4,Submarine:3,Destroyer:2 "},
		{rules.OptionFleet, "Tug : 2, Ark:5", "fleet=Tug:2,Ark:5 "},
		{rules.OptionFleet, "2,destroyer:3", "fleet=Corvette:2,destroyer:3 "},
		{rules.OptionFleet, "4,4,9", "fleet=Cruiser:4,Cruiser2:4,Carrier:9 "},
		{rules.OptionFleet, "大和:5,जहाज़:2", "fleet=大和:5,जहाज़:2 "},
		{rules.OptionFleet, "Patrol Boat:2,Tug:3", "fleet=PatrolBoat:2,Tug:3 "},
		{rules.OptionFleet, "4 patrol boat 2; Tug=3", "fleet=Cruiser:4,patrolBoat:2,Tug:3 "},
		{rules.OptionFleet, "[4, 3, 2]", "fleet=Cruiser:4,Submarine:3,Destroyer:2 "},
		{rules.OptionFleet, "Kreuzer:4,Kreuzer:4", "fleet=Kreuzer:4,Kreuzer2:4 "},
		{rules.OptionFleet, "Tug:2,tug:2,Tug2:3", "fleet=Tug:2,tug3:2,Tug2:3 "},
		{rules.OptionFleet, strings.Repeat(strings.Repeat("a", 20)+":1,", 2), "," + strings.Repeat("a", 19) + "2:1 "},
		{rules.OptionFleet, "2x2", "fleet=Destroyer:2,Corvette:2 "},
		{rules.OptionTouch, "NO", "touch=no"},
		{rules.OptionFiring, "again", "firing=again"},
		{rules.OptionAnnounce, "hit", "announce=hit"},
	}
	for _, test := range tests {
		set, err := rules.Classic().With(test.option, test.value)
		if err != nil || !strings.Contains(set.String(), test.want) {
			t.Errorf("%s %q: got %s, %v; want %s", test.option, test.value, set, err, test.want)
		}
	}
}

func TestWithRefusesWhatIsPastALimit(t *testing.T) {
	tests := []struct {
		option rules.Option
		value  string
		want   error
	}{
		{rules.OptionSize, "1", rules.ErrSize},
		{rules.OptionSize, "10x27", rules.ErrSize},
		{rules.OptionSize, "big", rules.ErrSize},
		{rules.OptionSize, "8x", rules.ErrSize},
		{rules.OptionFleet, "", rules.ErrFleet},
		{rules.OptionFleet, "0", rules.ErrFleet},
		{rules.OptionFleet, "27", rules.ErrFleet},
		{rules.OptionFleet, "Tug", rules.ErrFleet},
		{rules.OptionFleet, ":2", rules.ErrFleet},
		{rules.OptionFleet, "Tug:2,TUG:3", rules.ErrFleet},
		{rules.OptionFleet, "Tug*boat:2", rules.ErrFleet},
		{rules.OptionFleet, "Tug,2", rules.ErrFleet},
		{rules.OptionFleet, strings.Repeat("a", 21) + ":2", rules.ErrFleet},
		{rules.OptionFleet, strings.Repeat("1,", 21), rules.ErrFleet},
		{rules.OptionFiring, "slavo", prose.ErrUnknown},
		{"colour", "red", prose.ErrUnknown},
	}
	for _, test := range tests {
		if _, err := rules.Classic().With(test.option, test.value); !errors.Is(err, test.want) {
			t.Errorf("%s %q: got %v, want %v", test.option, test.value, err, test.want)
		}
	}
}

func TestCheckFleetWantsEveryShipOnce(t *testing.T) {
	set, _ := rules.Named("beginner")
	destroyer, submarine := placement("Destroyer", "A1-A2"), placement("Submarine", "B1-B3")
	tests := []struct {
		fleet []ship.Ship
		want  error
	}{
		{[]ship.Ship{submarine, destroyer}, nil},
		{[]ship.Ship{destroyer}, rules.ErrMissingShip},
		{[]ship.Ship{destroyer, placement("Destroyer", "D1-D2")}, rules.ErrTwice},
		{[]ship.Ship{destroyer, placement("Ark", "B1-B3")}, rules.ErrUnknownShip},
		{[]ship.Ship{destroyer, placement("Submarine", "B1-B4")}, rules.ErrLength},
		{[]ship.Ship{destroyer, placement("Submarine", "A1-C1")}, rules.ErrOverlap},
		{[]ship.Ship{destroyer, {Name: "Submarine", Bow: submarine.Stern, Stern: submarine.Bow}}, rules.ErrBackwards},
	}
	for _, test := range tests {
		if err := set.CheckFleet(test.fleet); !errors.Is(err, test.want) {
			t.Errorf("%v: got %v, want %v", test.fleet, err, test.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("russian size=12x9 touch=yes")
	f.Add("fleet=Tug:2,3,3 rows=4")
	f.Fuzz(func(t *testing.T, text string) {
		set, err := rules.Parse(text)
		if err != nil {
			return
		}
		for _, written := range []string{set.String(), set.Brief()} {
			if again, err := rules.Parse(written); err != nil || !again.Equal(set) {
				t.Errorf("%q is written %q, which reads back as %v, %v", text, written, again, err)
			}
		}
	})
}

func ExampleParse() {
	set, _ := rules.Parse("Beginner size=5 firing=salvo")
	fmt.Println(set.Name())
	fmt.Println(set.Brief())
	fmt.Println(set)
	// Output:
	// custom
	// beginner size=5x5 firing=salvo
	// rows=5 cols=5 fleet=Destroyer:2,Submarine:3 touch=yes firing=salvo announce=sunk
}

func TestACountAndALengthThatCouldBeEitherWayRoundAreRefusedWithBoth(t *testing.T) {
	_, err := rules.Classic().With(rules.OptionFleet, "4,2x3")
	if !errors.Is(err, rules.ErrFleet) || !strings.Contains(err.Error(), "write 3,3 or 2,2,2") {
		t.Errorf("got %v", err)
	}
}

func TestTheRulesSayHowManyShotsAMoveHolds(t *testing.T) {
	for _, c := range []struct {
		firing              string
		afloat, fired, want int
	}{
		{"single", 2, 0, 1}, {"again", 2, 0, 1},
		{"salvo", 2, 0, 2}, {"salvo", 1, 0, 1}, {"salvo", 2, 15, 1},
		{"3", 2, 0, 3}, {"3", 1, 12, 3}, {"3", 1, 14, 2}, {"20", 2, 0, 16},
	} {
		set, err := rules.Parse("beginner firing=" + c.firing)
		if got := set.VolleySize(c.afloat, c.fired); err != nil || got != c.want {
			t.Errorf("%+v: got %d, %v", c, got, err)
		}
	}
}

func TestANumberOfShotsIsWrittenOneWay(t *testing.T) {
	for text, want := range map[string]string{
		"3": "classic firing=3", " 03": "classic firing=3", "1": "classic",
		"0": "1 to 20 shots, not 0", "21": "1 to 20 shots, not 21", "three": "or salvo, or a number of shots",
	} {
		set, err := rules.Classic().With(rules.OptionFiring, text)
		got := set.Brief()
		if err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(got, want) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
