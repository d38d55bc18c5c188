package series_test

import (
	"slices"
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
)

func TestAnEndingRevealsOnlyAWholeFleet(t *testing.T) {
	set := rules.Classic()
	fleet, _ := set.RandomFleet(nil, game.Seed(1).Rand())
	g := game.New("test", set, game.One)
	g.Arrange(game.One, fleet)
	g.Arrange(game.Two, fleet[:1])
	g.Concede(game.Concession{Side: game.Two, Forfeit: "too slow"})
	if e := series.EndingOf(g, game.One); !e.Won || e.Forfeit || e.Enemy != nil {
		t.Errorf("the winner is told %+v", e)
	}
	if e := series.EndingOf(g, game.Two); e.Won || !e.Forfeit || !slices.Equal(e.Enemy, fleet) {
		t.Errorf("the loser is told %+v", e)
	}
}

func TestExpertLearnsAFleetThatIsRevealedToItAgainAndAgain(t *testing.T) {
	set := rules.Classic()
	fleet, _ := set.RandomFleet(nil, game.Seed(1).Rand())
	expert := series.Computer(ai.Expert, ai.Habits{})
	var shots []int
	for seed := range game.Seed(6) {
		v, _ := solo.Shoot(expert.Enter(set, seed).Aim, set, fleet)
		expert.Finish(series.Ending{View: v, Enemy: fleet, Won: true})
		shots = append(shots, len(v.Shots))
	}
	const shipSquares = 17
	if shots[0] == shipSquares || shots[5] != shipSquares {
		t.Errorf("its games take %v shots", shots)
	}
}
