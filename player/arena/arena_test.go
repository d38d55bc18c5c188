package arena

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"sync"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

func level(l ai.Level) Contender {
	return Contender{player.Name(l), func() series.Entrant { return series.Computer(l, ai.Habits{}) }}
}

func beginner() rules.Set {
	set, _ := rules.Named("beginner")
	return set
}

// quitter fails at every shot, each time for another reason.
type quitter struct {
	series.Entrant
	player.Player
	seed game.Seed
}

func (q quitter) Enter(set rules.Set, seed game.Seed) player.Player {
	return quitter{Player: q.Entrant.Enter(set, seed), seed: seed}
}

func (q quitter) Aim(game.View) ([]space.Coord, error) {
	return nil, fmt.Errorf("excuse %c", '一'+rune(q.seed%70))
}

func quits() Contender {
	return Contender{"quitter", func() series.Entrant { return quitter{Entrant: level(ai.Easy).New()} }}
}

func TestHistogram(t *testing.T) {
	h := Histogram{2: 1, 4: 3, 5: 2, 7: 1, 9: 1}
	got := fmt.Sprintf("%d %.2f %.3f %d %v %d", h.Count(), h.Mean(), h.Interval(), h.Quantile(0), h.Median(), h.Quantile(1))
	if want := "8 5.00 {3.212 6.788} 2 4.5 9"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestWinRateIntervalsAreSoundAtTheExtremes(t *testing.T) {
	for want, got := range map[string]Interval{"{0.404 0.596}": wilson(50, 100), "{0.000 0.278}": wilson(0, 10), "{0.722 1.000}": wilson(10, 10), "{0.000 1.000}": wilson(0, 0)} {
		if fmt.Sprintf("%.3f", got) != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestASeedGivesTheSameResultsOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	run := func(cores int, seed game.Seed) ([]Standing, Histogram) {
		runtime.GOMAXPROCS(cores)
		score, _ := Bench{Rules: beginner(), Games: 250, Seed: seed, Fleets: placing.Random}.Run(t.Context(), level(ai.Hard))
		return Tournament{Rules: beginner(), Games: 210, Seed: seed, Players: []Contender{level(ai.Easy), quits(), level(ai.Hard)}}.Run(t.Context()), score.Shots
	}
	table, shots := run(1, 7)
	if otherTable, otherShots := run(5, 7); !reflect.DeepEqual(table, otherTable) || !reflect.DeepEqual(shots, otherShots) {
		t.Errorf("one core gave %v and %v, but five gave %v and %v", table, shots, otherTable, otherShots)
	}
	if otherTable, otherShots := run(2, 8); reflect.DeepEqual(table, otherTable) || reflect.DeepEqual(shots, otherShots) {
		t.Error("another seed gave the same results")
	}
	if best, last := table[0], table[2]; best.Name != "hard" || best.Games != 420 || !best.ClearlyAbove(table[1]) || last.Wins != 0 || last.Forfeits.Count != 420 {
		t.Errorf("the standings are %+v", table)
	}
}

func TestEveryForfeitIsAccountedForInBoundedSpace(t *testing.T) {
	score, _ := Bench{Rules: beginner(), Games: 500, Fleets: placing.Random}.Run(t.Context(), quits())
	total := 0
	for _, reason := range score.Forfeits.Reasons() {
		total += reason.Games
	}
	if total != 500 || len(score.Forfeits.Reasons()) != maxReasons+1 || math.IsNaN(score.Shots.Interval().Low) {
		t.Errorf("%d forfeits for %d reasons", total, len(score.Forfeits.Reasons()))
	}
}

func TestEachOfAPairFiresFirstEquallyOften(t *testing.T) {
	// On a full board, whoever fires first wins.
	set, _ := rules.Parse("size=2 fleet=2,2")
	table := Tournament{Rules: set, Games: 10, Players: []Contender{level(ai.Easy), level(ai.Medium)}}.Run(t.Context())
	if table[0].Wins != 5 || table[1].Wins != 5 || table[0].ClearlyAbove(table[1]) || table[0].Shots.Mean() != 4 {
		t.Errorf("the standings are %+v", table)
	}
}

func TestAnInterruptedTournamentKeepsTheGamesFinished(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var mu sync.Mutex
	finished := 0
	table := Tournament{Rules: beginner(), Games: 1_000_000, Players: []Contender{level(ai.Easy), level(ai.Easy)}, Finished: func(FinishedGame) {
		mu.Lock()
		defer mu.Unlock()
		if finished++; finished == 30 {
			cancel()
		}
	}}.Run(ctx)
	if table[0].Games != finished || finished > 1000 {
		t.Errorf("%d games were finished, and %d counted", finished, table[0].Games)
	}
}

func TestABenchRevealsFleetsOnlyToALearner(t *testing.T) {
	b := Bench{Rules: beginner(), Games: 30, Fleets: placing.Same}
	unaware, _ := b.Run(t.Context(), level(ai.Expert))
	b.Learn = 6
	aware, _ := b.Run(t.Context(), level(ai.Expert))
	if aware.Shots.Mean() != 5 || aware.Shots.Count() != 30 || unaware.Shots.Mean() < 7 {
		t.Errorf("got %v with learning, and %v without", aware.Shots, unaware.Shots)
	}
}

func TestABenchFailsIfTheFleetCannotBePlaced(t *testing.T) {
	set, _ := rules.Parse("size=2 fleet=3")
	if _, err := (Bench{Rules: set, Games: 5, Fleets: placing.Random}).Run(t.Context(), level(ai.Easy)); !errors.Is(err, rules.ErrNoFit) {
		t.Errorf("got %v, want %v", err, rules.ErrNoFit)
	}
}

func TestIntervalsAreRightAtSmallCounts(t *testing.T) {
	for freedom, want := range map[int]float64{1: 12.706, 4: 2.776, 11: 2.201, 30: 2.042, 1000: 1.962} {
		if got := t95(freedom); math.Abs(got-want) > 0.001 {
			t.Errorf("t for %d degrees of freedom is %v, want %v", freedom, got, want)
		}
	}
	if got := (Histogram{50: 1}).Interval(); !math.IsInf(got.High, 1) {
		t.Errorf("one game gives %v", got)
	}
}

func TestALeadIsJudgedOnTheGamesBetweenTheTwo(t *testing.T) {
	for score, want := range map[[2]int]bool{{61, 39}: true, {60, 40}: false, {6, 0}: true, {5, 0}: false, {0, 9}: false, {0, 0}: false} {
		// Against a third player they did equally well.
		a := Standing{Player: 0, Games: 900, Wins: 400 + score[0], WinsOver: map[int]int{1: score[0], 2: 400}}
		b := Standing{Player: 1, Games: 900, Wins: 400 + score[1], WinsOver: map[int]int{0: score[1], 2: 400}}
		if got := a.ClearlyAbove(b); got != want {
			t.Errorf("%d to %d: got %v, want %v", score[0], score[1], got, want)
		}
	}
}

func TestForfeitsAreGroupedByCause(t *testing.T) {
	var f Forfeits
	for _, reason := range []string{
		"illegal shot: already fired at B10, a miss", "illegal shot: already fired at A1, a hit", "illegal shot: already fired at C3, a hit",
		"illegal fleet: the Tug overlaps the Ark at A2", "illegal fleet: the Raft overlaps the Tug at D4",
		`unreadable answer "a, \"b" to "shoot": "a" has no column`, `unreadable answer "c" to "shoot": "c" has no column`,
		"crashed (exit status 1): KeyError: 'A1'", "crashed (exit status 1): IndexError: 3",
	} {
		f.add(reason, 1)
	}
	got := f.Reasons()
	if len(got) != 5 || got[0] != (Reason{"illegal shot: already fired at A1, a hit", 3}) || got[1].Games != 2 || got[2].Games != 2 {
		t.Errorf("got %+v", got)
	}
}
