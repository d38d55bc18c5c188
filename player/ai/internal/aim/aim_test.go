package aim_test

import (
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/aim"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
)

// viewOf returns a view under some rules, after some misses.
func viewOf(ruleText, misses string) game.View {
	set, _ := rules.Parse(ruleText)
	v := game.View{Rules: set, Side: game.One, Due: 1}
	squares, _ := space.ParseList(misses)
	for _, c := range squares {
		v.Shots = append(v.Shots, game.Shot{By: game.One, At: c, Outcome: game.Miss})
	}
	return v
}

func TestTheSymmetryChoosesAmongEqualSquares(t *testing.T) {
	v := viewOf("size=4 fleet=3", "")
	var s aim.Shooter
	for symmetry, want := range []string{"B2", "C2", "B3", "C3"} {
		if got := space.Join(s.Expert(v, aim.Style{Symmetry: aim.Symmetry(symmetry)})); got != want {
			t.Errorf("symmetry %d: got %s, want %s", symmetry, got, want)
		}
	}
}

func TestAShooterCarriesNothingFromOnePositionToTheNext(t *testing.T) {
	style := aim.Style{Guarded: true, Suspicion: 1}
	var used aim.Shooter
	for _, name := range []rules.Name{"classic", "beginner"} {
		set, _ := rules.Named(name)
		fleet, _ := set.RandomFleet(nil, game.Seed(1).Rand())
		solo.Shoot(func(v game.View) ([]space.Coord, error) {
			var fresh aim.Shooter
			got, want := used.Expert(v, style), fresh.Expert(v, style)
			if got[0] != want[0] {
				t.Fatalf("after %v: got %v, want %v", v.Shots, got, want)
			}
			return got, nil
		}, set, fleet)
	}
}

func TestExpertsOwnChoiceLosesNothingAndASquareWithNoRoomLosesAWholeShot(t *testing.T) {
	v := viewOf("classic", "A2 B1")
	var s aim.Shooter
	choice := s.Expert(v, aim.Style{})[0]
	for square, want := range map[space.Coord]float64{choice: 0, {Row: 1, Col: 1}: 1} {
		s.Study(v, aim.Style{})
		if got := s.Appraise([]space.Coord{square})[0]; got.Loss != want || got.Instead != choice {
			t.Errorf("%v: got %+v, want a loss of %v", square, got, want)
		}
	}
}
