package analysis_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/player/ai/placing"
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

func ExampleOddsOf() {
	odds := analysis.OddsOf(game.View{Rules: rules.Classic(), Side: game.One})
	best := odds.Best(1)[0]
	fmt.Printf("%.0f layouts, and %v has a chance of %.3f\n", odds.Layouts, best, odds.At(best))
	// Output: 30093975536 layouts, and E5 has a chance of 0.214
}

func review(t *testing.T, g *game.Game, side game.Side) []analysis.ShotReview {
	t.Helper()
	reviews, err := analysis.Coach{}.Review(t.Context(), g, side, func() {})
	if err != nil {
		t.Fatal(err)
	}
	return reviews
}

func TestAReviewSetsEachShotBesideTheBest(t *testing.T) {
	set, _ := rules.Parse("size=3 fleet=Tug:2,Raft:1 firing=salvo")
	g := game.New("test", set, game.One)
	for _, side := range game.Sides() {
		g.Arrange(side, []ship.Ship{ship.New("Tug", squares("A1")[0], squares("A2")[0]), ship.New("Raft", squares("C3")[0], squares("C3")[0])})
	}
	g.Fire(game.One, squares("A1 B2"))
	var got []string
	for _, v := range review(t, g, game.One) {
		got = append(got, fmt.Sprintf("%v %.0f/84, best %v %.0f/84", v.Shot, 84*v.Chance, v.Best, 84*v.BestChance))
	}
	// There are 12 placements for the Tug, and 7 for the Raft beside each.
	if want := "A1 hit 24/84, best A2 30/84; B2 miss 36/84, best B2 36/84"; strings.Join(got, "; ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestASummaryMeasuresLuck(t *testing.T) {
	got := analysis.Summarise([]analysis.ShotReview{
		{Shot: game.Shot{Outcome: game.Hit}, Chance: 0.5, BestChance: 1},
		{Shot: game.Shot{Outcome: game.Sunk}, Chance: 1, BestChance: 1},
		{Shot: game.Shot{Outcome: game.Miss}, Chance: 0, BestChance: 1},
	})
	if want := (analysis.Summary{Hits: 2, Expected: 1.5, Deviation: 0.5}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestNoShipLiesOffTheBoard(t *testing.T) {
	set, _ := rules.Named("beginner")
	if got := analysis.OddsOf(game.View{Rules: set, Side: game.One}).At(squares("A5")[0]); got != 0 {
		t.Errorf("A5 has a chance of %v on a board of 4x4", got)
	}
}

// BenchmarkOdds searches the positions of classic games, played well and at
// random, for the slowest to count.
func BenchmarkOdds(b *testing.B) {
	var slowest time.Duration
	for n := 0; b.Loop(); n++ {
		set := rules.Classic()
		fleet, _ := placing.Random.Fleet(set, 1, n)
		v, _ := solo.Shoot(ai.New([]ai.Level{ai.Easy, ai.Easy, ai.Expert}[n%3], game.Seed(n), ai.Habits{}).Aim, set, fleet)
		for ; len(v.Shots) > 0; v.Shots = v.Shots[:len(v.Shots)-1] {
			start := time.Now()
			if !analysis.OddsOf(v).Exact {
				b.Fatalf("not counted: %v", v.Shots)
			}
			slowest = max(slowest, time.Since(start))
		}
	}
	b.ReportMetric(1000*slowest.Seconds(), "ms/slowest-count")
}
