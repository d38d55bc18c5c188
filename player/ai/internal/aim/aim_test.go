package aim_test

import (
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/aim"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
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
	for _, v := range []game.View{viewOf("classic", ""), viewOf("classic", "E5 F6 D4"), viewOf("beginner", "B2")} {
		var fresh aim.Shooter
		if got, want := space.Join(used.Expert(v, style)), space.Join(fresh.Expert(v, style)); got != want {
			t.Errorf("after %v: got %s, want %s", v.Shots, got, want)
		}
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
