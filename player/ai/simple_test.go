package ai_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

func squares(text string) []space.Coord {
	list, _ := space.ParseList(text)
	return list
}

// after returns the view once some volleys have been fired at ships in the given
// berths, such as "A1-A3 B1-B3".
func after(t testing.TB, ruleText, berths string, volleys ...string) (game.View, *game.Practice) {
	t.Helper()
	set, _ := rules.Parse(ruleText)
	var fleet []ship.Ship
	for i, berth := range strings.Fields(berths) {
		ends := squares(berth)
		fleet = append(fleet, ship.New(set.Fleet[i].Name, ends[0], ends[len(ends)-1]))
	}
	practice, err := game.NewPractice(set, fleet)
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

func TestWhereTheSimpleLevelsFire(t *testing.T) {
	tests := []struct {
		name          string
		level         ai.Level
		rules, berths string
		shots         []string
		want          string
	}{
		{"easy fires at any untried square", ai.Easy, "size=2x3 fleet=2", "A1-A2", []string{"A1", "B2"}, "A2 A3 B1 B3"},
		{"medium hunts on any untried square", ai.Medium, "size=2x3 fleet=2", "A1-A2", []string{"B2"}, "A1 A2 A3 B1 B3"},
		{"medium fires beside a hit", ai.Medium, "size=5 fleet=3", "C2-C4", []string{"C3"}, "B3 C2 C4 D3"},
		{"medium goes back to an earlier hit after a miss", ai.Medium, "size=5 fleet=3", "C2-C4", []string{"C3", "B3"}, "C2 C4 D3"},
		{"medium finishes the second of two ships side by side", ai.Medium, "size=5 fleet=3,3", "A1-A3 B1-B3", []string{"B1", "A1", "A2", "A3"}, "B2 C1"},
		{"medium leaves a wreck and hunts again", ai.Medium, "size=2x3 fleet=2,1", "A1-A2 B3", []string{"A1", "A2"}, "A3 B1 B2 B3"},
		{"medium skips water that must be empty", ai.Medium, "size=3 fleet=1,1 touch=no", "A1 C3", []string{"A1"}, "A3 B3 C1 C2 C3"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			v, _ := after(t, test.rules, test.berths, test.shots...)
			if got := aims(test.level, v); got != test.want {
				t.Errorf("it fires at %q, want %q", got, test.want)
			}
		})
	}
}

func TestTheSimpleLevelsFinishAGameWithLegalVolleys(t *testing.T) {
	for _, level := range []ai.Level{ai.Easy, ai.Medium} {
		for _, text := range []string{"classic", "salvo", "beginner firing=salvo touch=no"} {
			set, _ := rules.Parse(text)
			for seed := range game.Seed(10) {
				fleet, _ := set.RandomFleet(nil, seed.Rand())
				if _, err := player.Shoot(ai.New(level, seed, ai.Habits{}), set, fleet); err != nil {
					t.Fatalf("%s, %s: %v", level, text, err)
				}
			}
		}
	}
}
