package ai_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/ship"
)

func squares(text string) []space.Coord {
	list, _ := space.ParseList(text)
	return list
}

// after returns the view once some volleys have been fired at ships in the given
// placements, such as "A1-A3 B1-B3".
func after(t testing.TB, ruleText, placements string, volleys ...string) (game.View, solo.Game) {
	t.Helper()
	set, _ := rules.Parse(ruleText)
	var fleet []ship.Ship
	for i, placement := range strings.Fields(placements) {
		ends := squares(placement)
		fleet = append(fleet, ship.New(set.Fleet[i].Name, ends[0], ends[len(ends)-1]))
	}
	practice, err := solo.New("", set, fleet)
	for i := 0; i < len(volleys) && err == nil; i++ {
		_, err = practice.Fire(squares(volleys[i]))
	}
	if err != nil {
		t.Fatal(err)
	}
	return practice.View(), practice
}

// aims lists the squares that a level fires at, over many seeds.
func aims(level ai.Level, v game.View) string {
	chosen := map[space.Coord]bool{}
	for seed := range game.Seed(200) {
		volley, _ := ai.New(level, seed, ai.Habits{}).Aim(v)
		for _, c := range volley {
			chosen[c] = true
		}
	}
	return space.Join(slices.DeleteFunc(v.Rules.Size.Coords(), func(c space.Coord) bool { return !chosen[c] }))
}

func TestEasyFiresAtEveryUntriedSquareAndNoOther(t *testing.T) {
	v, _ := after(t, "size=2x3 fleet=2", "A1-A2", "A1", "B2")
	if got, want := aims(ai.Easy, v), "A2 A3 B1 B3"; got != want {
		t.Errorf("it fires at %q, want %q", got, want)
	}
}

// Medium may prefer some of the squares that it is allowed, so that students can
// make it cleverer.
func TestWhereMediumMayFire(t *testing.T) {
	tests := []struct{ name, rules, placements, shots, allowed string }{
		{"it hunts on untried squares", "size=2x3 fleet=2", "A1-A2", "B2", "A1 A2 A3 B1 B3"},
		{"it fires beside a hit", "size=5 fleet=3", "C2-C4", "C3", "B3 C2 C4 D3"},
		{"it goes back to a hit after a miss", "size=5 fleet=3", "C2-C4", "C3 B3", "C2 C4 D3"},
		{"it finishes the second of two ships side by side", "size=5 fleet=3,3", "A1-A3 B1-B3", "B1 A1 A2 A3", "B2 C1"},
		{"it skips water that must be empty", "size=3 fleet=1,1 touch=no", "A1 C3", "A1", "A3 B3 C1 C2 C3"},
		{"it skips such water beside a hit", "size=5 fleet=3 touch=no", "C2-C4", "C2 C3", "C1 C4"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			v, _ := after(t, test.rules, test.placements, strings.Fields(test.shots)...)
			got := aims(ai.Medium, v)
			if got == "" || slices.ContainsFunc(strings.Fields(got), func(c string) bool { return !strings.Contains(test.allowed, c) }) {
				t.Errorf("it fires at %q, want only %q", got, test.allowed)
			}
		})
	}
}

func TestMediumLeavesAWreckAndHuntsAgain(t *testing.T) {
	v, _ := after(t, "size=6 fleet=2,3", "A1-A2 F1-F3", "A1", "A2")
	got := strings.Fields(aims(ai.Medium, v))
	if !slices.ContainsFunc(got, func(c string) bool { return !strings.Contains("A3 B1 B2", c) }) {
		t.Errorf("it fires only at %q, beside the wreck", got)
	}
}

func TestMediumsSalvoTakesTheBestSquaresFirst(t *testing.T) {
	// After a hit at B2, its four corners must be empty.
	v, _ := after(t, "size=3x4 fleet=2 touch=no", "B2-B3", "B2")
	for due, wanted := range map[int]string{4: "A2 B1 B3 C2", 11: "A1 A2 A3 A4 B1 B3 B4 C1 C2 C3 C4"} {
		v.Due = due
		if got := aims(ai.Medium, v); got != wanted {
			t.Errorf("with %d due it fires at %q, want %q", due, got, wanted)
		}
	}
	open, _ := after(t, "size=5 fleet=3", "C2-C4", "C3")
	open.Due = 4
	if got, want := aims(ai.Medium, open), "B3 C2 C4 D3"; got != want {
		t.Errorf("in open water it fires at %q, want %q", got, want)
	}
}

func TestTheSimpleLevelsFinishAGameWithLegalVolleys(t *testing.T) {
	for _, level := range []ai.Level{ai.Easy, ai.Medium} {
		for _, text := range []string{"classic", "salvo", "beginner firing=salvo touch=no"} {
			set, _ := rules.Parse(text)
			for seed := range game.Seed(10) {
				fleet, _ := set.RandomFleet(nil, seed.Rand())
				if _, err := solo.Shoot(ai.New(level, seed, ai.Habits{}).Aim, set, fleet); err != nil {
					t.Fatalf("%s, %s: %v", level, text, err)
				}
			}
		}
	}
}
