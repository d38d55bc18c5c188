package analysis_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
)

// scripted plays as a careful person does, but for one habit. It hunts on a chequerboard in any
// order, skips squares where no ship fits, and follows each line of hits.
type scripted struct {
	habit analysis.Mistake
	rng   *rand.Rand
}

func (p scripted) Aim(v game.View) ([]space.Coord, error) {
	chart := v.Chart()
	untried := chart.Marked(game.Untried)
	p.rng.Shuffle(len(untried), func(i, j int) { untried[i], untried[j] = untried[j], untried[i] })
	where := func(holds func(space.Coord) bool) []space.Coord {
		return slices.DeleteFunc(slices.Clone(untried), func(c space.Coord) bool {
			return !holds(c) || waysToCover(v, chart, c) == 0
		})
	}
	ends := where(func(c space.Coord) bool { return hitsFrom(chart, c) >= 2 })
	sides := where(func(c space.Coord) bool { return hitsFrom(chart, c) == 1 })
	hunt := where(func(c space.Coord) bool { return (c.Row+c.Col)%2 == 0 })
	rest := where(func(space.Coord) bool { return true })
	wishes := slices.Concat(ends, sides, hunt, rest)
	switch p.habit {
	case analysis.NoRoom: // forgets which ships are sunk
		hopeless := slices.DeleteFunc(untried, func(c space.Coord) bool { return waysToCover(v, chart, c) > 0 })
		wishes = slices.Concat(ends, sides, hopeless, hunt, rest)
	case analysis.LeftWounded:
		wishes = slices.Concat(hunt, ends, sides, rest)
	case analysis.WrongSide:
		wishes = slices.Concat(sides, ends, hunt, rest)
	case analysis.OffNet: // reads the board like a page
		slices.SortFunc(rest, func(a, b space.Coord) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
		wishes = slices.Concat(ends, sides, rest)
	case analysis.Cramped:
		ways := func(c space.Coord) int { return waysToCover(v, chart, c) }
		slices.SortStableFunc(hunt, func(a, b space.Coord) int { return ways(a) - ways(b) })
		wishes = slices.Concat(ends, sides, hunt, rest)
	}
	return wishes[:1], nil
}

// hitsFrom is the length of the longest line of hits that begins beside a square.
func hitsFrom(chart game.Chart, c space.Coord) (longest int) {
	for _, d := range board.Directions() {
		hits := 0
		for chart.At(d.From(c, hits+1)) == game.Damaged {
			hits++
		}
		longest = max(longest, hits)
	}
	return longest
}

// waysToCover counts the ways in which a ship that is afloat could cover a square.
func waysToCover(v game.View, chart game.Chart, c space.Coord) (ways int) {
	reach := func(d board.Direction, most int) (n int) {
		for n < most && slices.Contains([]game.Mark{game.Untried, game.Damaged}, chart.At(d.From(c, n+1))) {
			n++
		}
		return n
	}
	for _, class := range v.Afloat() {
		more := class.Length - 1
		ways += max(0, reach(board.Left, more)+reach(board.Right, more)+1-more)
		ways += max(0, reach(board.Up, more)+reach(board.Down, more)+1-more)
	}
	return ways
}

type aimer interface {
	Aim(game.View) ([]space.Coord, error)
}

func sinkAFleet(p aimer, seed game.Seed) *game.Game {
	fleet, _ := rules.Classic().RandomFleet(nil, seed.Rand())
	g, _ := solo.New("", rules.Classic(), fleet)
	for !g.Over() {
		volley, _ := p.Aim(g.View())
		g.Fire(volley)
	}
	return g.Game
}

var habitGames = flag.Int("habit-games", 12, "games for each scripted player")

func TestEachHabitIsNamedAndNoOther(t *testing.T) {
	games := *habitGames
	for _, habit := range []analysis.Mistake{"", analysis.NoRoom, analysis.LeftWounded, analysis.WrongSide, analysis.OffNet, analysis.Cramped} {
		t.Run(string(habit), func(t *testing.T) {
			t.Parallel()
			named := map[analysis.Mistake]int{}
			for seed := range game.Seed(games) {
				g := sinkAFleet(scripted{habit, seed.Derive("order", 0).Rand()}, seed)
				named[analysis.HabitIn(analysis.Coach{}.Losses(g, game.One))]++
			}
			t.Log(named)
			if named[habit] < games*3/4 { // in some games a habit has no chance to show
				t.Errorf("it is named in only %d games of %d", named[habit], games)
			}
			delete(named, habit)
			delete(named, "")
			if len(named) > 0 {
				t.Errorf("it is blamed for %v", named)
			}
		})
	}
}

func TestEachLevelPlaysMostLikeItself(t *testing.T) {
	games := *habitGames
	for _, shots := range []int{30, 100} { // a game that is cut short, and a whole one
		play := func(level ai.Level, seed game.Seed) *game.Game {
			g := sinkAFleet(ai.New(level, seed+100, ai.Habits{}), seed)
			return g.After(min(shots, len(g.Moves())))
		}
		scale, _ := analysis.ScaleFor(t.Context(), play(ai.Easy, 0), game.One)
		t.Log(shots, "shots:", scale)
		for _, level := range ai.Levels() {
			likes := map[ai.Level]int{}
			for seed := range game.Seed(games) {
				lost := 0.0
				for _, l := range (analysis.Coach{}).Losses(play(level, seed), game.One) {
					lost += l.Lost
				}
				likes[scale.MostLike(lost)]++
			}
			if likes[level] < games/2 {
				t.Errorf("%s, in %d shots, is graded %v", level, shots, likes)
			}
			t.Log(level, likes)
		}
	}
}

func TestOfTwoWholeGamesTheOneThatLostMoreNeverHasTheBetterGrade(t *testing.T) {
	short, _ := analysis.ScaleFor(t.Context(), sinkAFleet(ai.New(ai.Expert, 1, ai.Habits{}), 1), game.One)
	long, _ := analysis.ScaleFor(t.Context(), sinkAFleet(ai.New(ai.Easy, 2, ai.Habits{}), 2), game.One)
	var grades []ai.Level
	for lost := range 60 {
		grades = append(grades, short.MostLike(float64(lost)), long.MostLike(float64(lost)))
	}
	if got := fmt.Sprint(slices.Compact(grades)); got != "[expert hard medium easy]" {
		t.Errorf("as more is lost, the grades go %s", got)
	}
}
