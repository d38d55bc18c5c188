package ai_test

import (
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/rules/rulestest"
)

func milliseconds(d time.Duration) float64 {
	return 1000 * d.Seconds()
}

func BenchmarkGame(b *testing.B) {
	for _, level := range ai.Levels() {
		b.Run(string(level), func(b *testing.B) {
			set := rules.Classic()
			for n := 0; b.Loop(); n++ {
				fleet, _ := placing.Random.Fleet(set, 1, n)
				solo.Shoot(ai.New(level, game.Seed(n), ai.Habits{}).Aim, set, fleet)
			}
		})
	}
}

// BenchmarkSlowestMove times every move, placing included, under the heaviest
// rule sets that we know and then under random ones. Expert's memory is full.
func BenchmarkSlowestMove(b *testing.B) {
	const all = "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20"
	var sets []rules.Set
	for _, text := range []string{
		"size=26 fleet=" + all, "size=26 touch=no fleet=" + all, "size=10 fleet=" + strings.Repeat("5,", 20),
		"size=20 fleet=" + strings.Repeat("20,", 20), "size=26 fleet=" + strings.Repeat("13,", 20), "size=26 touch=no fleet=" + strings.Repeat("12,", 20),
		"size=26 fleet=" + strings.Repeat("2,3,", 10), "size=15x14 fleet=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,14,13,12,11,10",
	} {
		for _, firing := range []string{" ", "firing=salvo "} {
			set, _ := rules.Parse(firing + text)
			sets = append(sets, set)
		}
	}
	for seed := range game.Seed(20) {
		sets = append(sets, rulestest.Set(seed.Rand(), 26, 20))
	}
	var slowest time.Duration
	for b.Loop() {
		for _, set := range sets {
			slowest = max(slowest, slowestMove(b, set))
		}
	}
	b.ReportMetric(milliseconds(slowest), "ms/slowest-move")
}

func slowestMove(b *testing.B, set rules.Set) (slowest time.Duration) {
	habits := ai.Habits{Expect: ai.ExpectPeople}
	fleet, _ := placing.Random.Fleet(set, 1, 0)
	which := 0
	for range 30 {
		habits = habits.With(ai.Sighting{Size: set.Size, Fleet: fleet})
	}
	for _, levels := range []game.PerSide[ai.Level]{{One: ai.Expert, Two: ai.Medium}, {One: ai.Hard, Two: ai.Expert}} {
		g := game.New("bench", set, game.One)
		for n := 0; !g.Over(); n++ {
			side := g.Turn()
			if n < 2 { // the two fleets
				side = game.Sides()[n]
			}
			start := time.Now()
			p := ai.New(levels.Of(side), game.Seed(side), ai.Habits{})
			if n == 2 {
				p = ai.New(levels.One, 1, habits)
			}
			if err := player.Move(g, side, p); err != nil {
				b.Fatal(set, err)
			}
			if took := time.Since(start); took > slowest {
				slowest, which = took, n
			}
		}
	}
	b.Logf("%4.0f ms at move %d: %v, %d ships, touch=%s firing=%s", milliseconds(slowest), which, set.Size, len(set.Fleet), set.Touch, set.Firing)
	return slowest
}
