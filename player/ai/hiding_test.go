package ai_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/ship"
)

// pattern gives the order in which a player searches the squares of one colour, lowest first.
type pattern func(c space.Coord) float64

var patterns = map[string]pattern{
	"rows":      func(c space.Coord) float64 { return float64(10*c.Row + c.Col) },
	"outwards":  func(c space.Coord) float64 { return math.Hypot(float64(c.Row)-5.5, float64(c.Col)-5.5) },
	"diagonals": func(c space.Coord) float64 { return float64((c.Row+c.Col)%4*200 + 10*c.Row + c.Col) },
}

// shotsAt sinks a classic fleet. It fires at the end of a line of hits, or else beside a hit, or else by the pattern.
func (p pattern) shotsAt(fleet []ship.Ship) []space.Coord {
	v, _ := solo.Shoot(func(v game.View) ([]space.Coord, error) {
		chart := v.Chart()
		hitsInLine := func(c space.Coord) (most int) {
			for _, d := range board.Directions() {
				hits := 0
				for hits < 2 && chart.At(d.From(c, hits+1)) == game.Damaged {
					hits++
				}
				most = max(most, hits)
			}
			return most
		}
		return []space.Coord{slices.MinFunc(v.Untried(), func(a, b space.Coord) int {
			return cmp.Or(hitsInLine(b)-hitsInLine(a), (a.Row+a.Col)%2-(b.Row+b.Col)%2, cmp.Compare(p(a), p(b)))
		})}, nil
	}, rules.Classic(), fleet)
	return ai.SightingOf(v, fleet).Shots
}

// BenchmarkHidingFromAPattern reports the shots that a pattern needs as a stranger and after ten games,
// and the same for a player who then searches in the opposite order.
func BenchmarkHidingFromAPattern(b *testing.B) {
	const fleets = 10 // for each history
	set := rules.Classic()
	for name, forwards := range patterns {
		backwards := pattern(func(c space.Coord) float64 { return -forwards(c) })
		b.Run(name, func(b *testing.B) {
			shots := map[string]int{}
			for seed := game.Seed(0); b.Loop(); seed++ {
				habits := guarded
				for n := range 10 {
					fleet, _ := ai.New(ai.Expert, seed.Derive("earlier", n), habits).Place(set)
					habits = habits.With(ai.Sighting{Size: set.Size, Replies: forwards.shotsAt(fleet)})
				}
				for n := range fleets {
					for when, habits := range map[string]ai.Habits{"stranger": guarded, "known": habits} {
						fleet, _ := ai.New(ai.Expert, seed.Derive("fleet", n), habits).Place(set)
						shots[when] += len(forwards.shotsAt(fleet))
						shots[when+"-reversed"] += len(backwards.shotsAt(fleet))
					}
				}
			}
			for unit, total := range shots {
				b.ReportMetric(float64(total)/float64(fleets*b.N), unit)
			}
		})
	}
}

// placesAtRandom is a player that fires as another does, but does not hide its fleet.
type placesAtRandom struct {
	player.Player
	seed game.Seed
}

func (p placesAtRandom) Place(set rules.Set) ([]ship.Ship, error) {
	return set.RandomFleet(nil, p.seed.Rand())
}

// BenchmarkHidingFromItself reports how often expert beats a copy that places at random, in matches of 100 games.
func BenchmarkHidingFromItself(b *testing.B) {
	for _, name := range rules.Names() {
		set, _ := rules.Named(name)
		b.Run(string(name), func(b *testing.B) {
			wins := 0
			for match := game.Seed(0); b.Loop(); match++ {
				one, two := series.Computer(ai.Expert, guarded), series.Computer(ai.Expert, guarded)
				for n := range 100 {
					g := game.New("", set, game.Sides()[n%2])
					copied := placesAtRandom{two.Enter(set, match.Derive("two", n)), match.Derive("fleet", n)}
					player.Play(g, one.Enter(set, match.Derive("one", n)), copied)
					one.Finish(series.EndingOf(g, game.One))
					two.Finish(series.EndingOf(g, game.Two))
					if winner, _ := g.Winner(); winner == game.One {
						wins++
					}
				}
			}
			b.ReportMetric(float64(wins)/float64(b.N), "%won")
		})
	}
}
