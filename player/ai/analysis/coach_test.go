package analysis_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/rules/rulestest"
	"github.com/battleship/battleship/rules/slowtest"
	"github.com/battleship/battleship/ship"
)

const someFleet = "E3-E7 A1-A4 C1-C3 G1-G3 J1-J2"

func TestWhatAShotLoses(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fired, shot string
		least, most float64
		mistake     analysis.Mistake
	}{
		"where no ship fits":           {"A9 B10", "A10", 1, 1, analysis.NoRoom},
		"a sure hit, put off":          {"A1 B1 J1 I1", "J2", 0, 0, ""},
		"and the other first":          {"A1 B1 J1 I1", "A2", 0, 0, ""},
		"a second wounded ship":        {"A1 B1 E5", "E6", 0, 0.02, ""},
		"across a line of hits":        {"E4 E5 E6", "D5", 0.1, 0.9, analysis.WrongSide},
		"far from a hit, and cramped":  {"A9 B9 E5", "A10", 0.4, 0.99, analysis.LeftWounded},
		"among misses":                 {"H8 F8 G9 I7 H6 F6", "H7", 0.2, 0.99, analysis.OffNet},
		"any fair opening, at no cost": {"", "D4", 0, 0.03, ""},
	} {
		v, _ := after(t, "classic", someFleet, strings.Fields(c.fired)...)
		got := analysis.Coach{}.Judge(v, squares(c.shot))[0]
		if got.Expected < c.least || got.Expected > c.most || c.mistake != "" && got.Mistake != c.mistake {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

// follower does as the coach says.
type follower struct {
	player.Player
	analysis.Coach
}

func (f follower) Aim(v game.View) ([]space.Coord, error) {
	return f.Coach.Aim(v), nil
}

func TestWhoeverFollowsTheCoachLosesNothingUnderAnyRules(t *testing.T) {
	t.Parallel()
	for seed := range game.Seed(24) {
		set := rulestest.Set(seed.Rand(), 7, 4)
		coach := analysis.Coach{Expect: []ai.Expectation{ai.ExpectRandom, ai.ExpectPeople}[seed%2]}
		g := game.New("test", set, game.One)
		player.Play(g, follower{ai.New(ai.Easy, seed, ai.Habits{}), coach}, ai.New(ai.Easy, -seed, ai.Habits{}))
		for _, l := range coach.Losses(g, game.One) {
			if l.Expected != 0 {
				t.Fatalf("%v: %+v", set, l)
			}
		}
		for _, v := range review(t, g, game.Two) {
			if !(0 <= v.Lost && v.Lost <= 1+1e-9) || v.Shot.Outcome != game.Miss && v.Lost != 0 {
				t.Fatalf("%v: %+v", set, v)
			}
		}
	}
}

func TestAdviceIsExpertsOwnAndClaimsTheBestChanceOnlyIfItHasIt(t *testing.T) {
	t.Parallel()
	reasons := map[analysis.Reason]int{}
	for seed := range game.Seed(12) {
		set, _ := rules.Parse("size=7 fleet=4,3,2 " + []string{"", "firing=salvo"}[seed%2])
		fleet, _ := placing.Random.Fleet(set, seed, 0)
		for practice, _ := solo.New("", set, fleet); !practice.Over(); {
			v := practice.View()
			advice := analysis.Coach{}.Advise(v)
			// The expert with this seed breaks ties in reading order, as the coach does.
			if volley, _ := ai.New(ai.Expert, inReadingOrder(), ai.Habits{}).Aim(v); !slices.Equal(volley, advice.Volley) {
				t.Fatalf("expert fires at %v, and the coach at %v", volley, advice.Volley)
			}
			isLikeliest := advice.Odds.At(advice.Volley[0]) == advice.Odds.At(advice.Odds.Best(1)[0])
			if isLikeliest != (advice.Reason == analysis.IsLikeliest) {
				t.Errorf("after %v: %v for reason %d", v.Shots, advice.Volley, advice.Reason)
			}
			reasons[advice.Reason]++
			practice.Fire(advice.Volley)
		}
	}
	if reasons[analysis.FindsShort]*reasons[analysis.IsOnNet]*reasons[analysis.AlsoHunts] == 0 || reasons[analysis.IsFavoured] > 0 {
		t.Errorf("the reasons given are %v", reasons)
	}
}

func inReadingOrder() (seed game.Seed) {
	for seed.Derive("symmetry", 0)&7 != 0 {
		seed++
	}
	return seed
}

// soloGame has a player sink a fleet, in a game that the other side cannot win first.
func soloGame(p player.Player, set rules.Set, fleet []ship.Ship) *game.Game {
	g := game.New("test", set, game.One)
	g.Arrange(game.One, fleet)
	g.Arrange(game.Two, fleet)
	for !g.Over() {
		player.Move(g, game.One, p)
		if last := g.Moves()[len(g.Moves())-1]; !g.Over() {
			g.Fire(game.Two, last.Volley) // so it is always one shot behind
		}
	}
	return g
}

// meanLost returns the shots that a level fires at random classic fleets, and loses.
func meanLost(level ai.Level, habits ai.Habits, first, games int) (fired, lost float64) {
	for n := first; n < first+games; n++ {
		fleet, _ := placing.Random.Fleet(rules.Classic(), 2026, n)
		for _, l := range (analysis.Coach{}).Losses(soloGame(ai.New(level, game.Seed(n), habits), rules.Classic(), fleet), game.One) {
			fired += 1 / float64(games)
			lost += l.Lost / float64(games)
		}
	}
	return fired, lost
}

func TestTheShotsLostAddUpToTheGapFromExpert(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	for level, gap := range map[ai.Level]float64{ai.Easy: 51.6, ai.Medium: 18.4, ai.Hard: 8.1} {
		if _, lost := meanLost(level, ai.Habits{}, 0, 30); math.Abs(lost/gap-1) > 0.25 {
			t.Errorf("%s loses %.1f shots, want about %v", level, lost, gap)
		}
	}
	if _, lost := meanLost(ai.Expert, ai.Habits{Expect: ai.ExpectPeople}, 0, 30); lost >= 1 {
		t.Errorf("expert loses %.1f shots", lost)
	}
}

// BenchmarkShotsLost measures strength, and not time. Give it -benchtime 1000x.
func BenchmarkShotsLost(b *testing.B) {
	for _, level := range append(ai.Levels(), ai.Baseline) {
		b.Run(string(level), func(b *testing.B) {
			fired, lost := meanLost(level, ai.Habits{Expect: ai.ExpectPeople}, *firstGame, b.N)
			b.ReportMetric(fired, "fired")
			b.ReportMetric(lost, "lost")
		})
	}
}

var firstGame = flag.Int("first", 1_000_000, "the number of the first fleet in BenchmarkShotsLost")

// BenchmarkFollowingHints does too. Both play the same random fleets.
func BenchmarkFollowingHints(b *testing.B) {
	for _, name := range []rules.Name{"classic", "salvo"} {
		b.Run(fmt.Sprint(name), func(b *testing.B) {
			set, _ := rules.Named(name)
			var hinted, expert int
			for n := range b.N {
				fleet, _ := placing.Random.Fleet(set, 2026, n)
				v, _ := solo.Shoot(follower{}.Aim, set, fleet)
				hinted += len(v.Shots)
				v, _ = solo.Shoot(ai.New(ai.Expert, game.Seed(n), ai.Habits{}).Aim, set, fleet)
				expert += len(v.Shots)
			}
			b.ReportMetric(float64(hinted)/float64(b.N), "hinted")
			b.ReportMetric(float64(expert)/float64(b.N), "expert")
		})
	}
}
