package arena_test

import (
	"runtime"
	"slices"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// reader fires in reading order, so the last square is the place to hide.
type reader struct{ series.Entrant }

func (reader) Enter(rules.Set, game.Seed) player.Player { return reader{} }
func (reader) Place(rules.Set) ([]ship.Ship, error)     { return nil, nil }
func (reader) Aim(v game.View) ([]space.Coord, error)   { return v.Untried()[:v.Due], nil }

func attacked(t *testing.T, attack arena.Attack, shooter func() series.Entrant) arena.Score {
	t.Helper()
	set, _ := rules.Parse("size=6 fleet=2,2")
	b := arena.Bench{Rules: set, Games: 100, Seed: 1, Attack: attack, Search: 2000}
	steps := 0
	b.Progress = func() { steps++ }
	score, err := b.Run(t.Context(), arena.Contender{New: shooter})
	if err != nil || score.Shots.Count() != 100 || steps != b.Total() {
		t.Fatalf("%d games count, in %d steps of %d: %v", score.Shots.Count(), steps, b.Total(), err)
	}
	return score
}

func newReader() series.Entrant { return reader{series.Computer(ai.Easy, ai.Habits{})} }
func newEasy() series.Entrant   { return series.Computer(ai.Easy, ai.Habits{}) }

func TestBothAttacksExploitAPatternAndNeitherExploitsRandomShots(t *testing.T) {
	if hardest := attacked(t, arena.Hardest, newReader); hardest.Shots.Mean() != 36 || len(hardest.Hardest) != 2 {
		t.Errorf("the hardest fleet, %v, takes %v shots", hardest.Hardest, hardest.Shots.Mean())
	}
	if mean := attacked(t, arena.Watcher, newReader).Shots.Mean(); mean < 34 {
		t.Errorf("a watcher holds out for only %v shots", mean)
	}
	// Four squares of 36 take 29.6 random shots. The search's own lucky games must not count.
	for _, attack := range []arena.Attack{arena.Hardest, arena.Watcher} {
		if mean := attacked(t, attack, newEasy).Shots.Mean(); mean < 28 || mean > 31.2 {
			t.Errorf("%s: random shooting needs %v shots", attack, mean)
		}
	}
}

func TestAnAttackIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := attacked(t, arena.Hardest, newEasy)
	runtime.GOMAXPROCS(4)
	if shared := attacked(t, arena.Hardest, newEasy); !slices.Equal(alone.Hardest, shared.Hardest) {
		t.Errorf("one core finds %v, and four find %v", alone.Hardest, shared.Hardest)
	}
}
