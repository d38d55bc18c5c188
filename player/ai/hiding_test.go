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
	"github.com/battleship/battleship/player/ai/internal/aim"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/ship"
)

// firstSeed begins the games of the benchmarks. Expert was tuned on others.
const firstSeed game.Seed = 100_000

// pattern is how a player searches the squares of one colour of a chequerboard.
type pattern struct {
	order   func(c space.Coord) float64 // lowest first
	colour  int                         // 0 or 1
	isBlind bool                        // they fire at every square in that order, whatever they hit
}

func byRows(c space.Coord) float64 { return float64(10*c.Row + c.Col) }

func fromCentre(c space.Coord) float64 { return math.Hypot(float64(c.Row)-5.5, float64(c.Col)-5.5) }

// Expert was tuned mostly on the first three.
var patterns = map[string]pattern{
	"rows":      {order: byRows},
	"outwards":  {order: fromCentre},
	"diagonals": {order: func(c space.Coord) float64 { return float64((c.Row+c.Col)%4*200 + 10*c.Row + c.Col) }},
	"inwards":   {order: func(c space.Coord) float64 { return -fromCentre(c) }, colour: 1},
	"quarters":  {order: func(c space.Coord) float64 { return float64(c.Col/6*400 + c.Row/6*200 + 10*c.Col + c.Row) }},
	"scattered": {order: func(c space.Coord) float64 { return float64((10*c.Row + c.Col) * 37 % 101) }, colour: 1},
	"blind":     {order: byRows, isBlind: true},
}

// shotsAt sinks a classic fleet. It fires at the end of a line of hits, or else beside a hit, or else by the pattern.
func (p pattern) shotsAt(fleet []ship.Ship) []game.Shot {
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
			if p.isBlind {
				return cmp.Compare(p.order(a), p.order(b))
			}
			byColour := (a.Row+a.Col+p.colour)%2 - (b.Row+b.Col+p.colour)%2
			return cmp.Or(hitsInLine(b)-hitsInLine(a), byColour, cmp.Compare(p.order(a), p.order(b)))
		})}, nil
	}, rules.Classic(), fleet)
	return v.Shots
}

func expertsShotsAt(fleet []ship.Ship, set rules.Set, seed game.Seed, habits ai.Habits) int {
	v, _ := solo.Shoot(ai.New(ai.Expert, seed, habits).Aim, set, fleet)
	return len(v.Shots)
}

// afterTenGames returns what expert knows of a player who follows the pattern, and what they know of it.
// A game ends when either fleet is sunk, so expert seldom sees the whole pattern.
func (p pattern) afterTenGames(seed game.Seed, experts ai.Habits) (_, players ai.Habits) {
	set := rules.Classic()
	players = guarded
	for n := range 10 {
		fleet, _ := ai.New(ai.Expert, seed.Derive("earlier", n), experts).Place(set)
		own, _ := placing.Random.Fleet(set, seed, n)
		replies := p.shotsAt(fleet)
		turns := min(len(replies), expertsShotsAt(own, set, seed, ai.Habits{}))
		view := game.View{Rules: set, Side: replies[0].By.Other(), Fleet: fleet, Shots: replies[:turns]}
		experts = experts.With(ai.SightingOf(view, nil))
		players = players.With(ai.Sighting{Size: set.Size, Fleet: fleet})
	}
	return experts, players
}

// BenchmarkHidingFromAPattern reports how many more shots a player needs after ten games of one pattern, than
// against the fleets that a chosen seed deals, which ignore it. They then keep to the pattern, or reverse it, or
// switch colour too, or play as expert does after seeing those ten fleets.
func BenchmarkHidingFromAPattern(b *testing.B) {
	const fleets = 10 // for each history
	set := rules.Classic()
	for name, forwards := range patterns {
		backwards := forwards
		backwards.order = func(c space.Coord) float64 { return -forwards.order(c) }
		switched := backwards
		switched.colour = 1 - forwards.colour
		b.Run(name, func(b *testing.B) {
			more := map[string]int{}
			for seed := firstSeed; b.Loop(); seed++ {
				for sign, start := range map[int]ai.Habits{1: guarded, -1: {ChoseSeed: true}} {
					experts, players := forwards.afterTenGames(seed, start)
					for n := range fleets {
						fleet, _ := ai.New(ai.Expert, seed.Derive("fleet", n), experts).Place(set)
						more["kept"] += sign * len(forwards.shotsAt(fleet))
						more["reversed"] += sign * len(backwards.shotsAt(fleet))
						more["switched"] += sign * len(switched.shotsAt(fleet))
						more["as-expert"] += sign * expertsShotsAt(fleet, set, seed.Derive("aim", n), players)
					}
				}
			}
			for unit, total := range more {
				b.ReportMetric(float64(total)/float64(fleets*b.N), unit)
			}
		})
	}
}

// sharesOf counts how often each placement is used, in many classic fleets of one player's.
func sharesOf(level ai.Level, habits ai.Habits, seed game.Seed, fleets int) odds.Weights {
	set := rules.Classic()
	shares := make(odds.Weights, 6)
	for _, class := range set.Fleet {
		shares[class.Length] = slices.Repeat([]float64{0.1 / float64(fleets)}, 200) // so that none is ruled out
	}
	for n := range fleets {
		fleet, _ := ai.New(level, seed.Derive("counted", n), habits).Place(set)
		for _, s := range fleet {
			shares[s.Length()][odds.Slot(set.Size, s)] += 1 / float64(fleets)
		}
	}
	return shares
}

// BenchmarkHidingFromExactOdds reports the shots of a program that knows how much expert likes each placement after
// ten games of a pattern, and aims by that. For comparison, it does the same to the fleets that a chosen seed deals.
func BenchmarkHidingFromExactOdds(b *testing.B) {
	const fleets = 1000 // for each history
	set := rules.Classic()
	usual := sharesOf(ai.Easy, ai.Habits{}, firstSeed, 200_000)
	run := func(name string, p pattern, start ai.Habits) {
		b.Run(name, func(b *testing.B) {
			shots := 0
			for seed := firstSeed; b.Loop(); seed++ {
				experts, _ := p.afterTenGames(seed, start)
				style := aim.Style{Weights: sharesOf(ai.Expert, experts, seed, 10_000)}
				for length, weights := range style.Weights {
					for slot := range weights {
						weights[slot] /= usual[length][slot]
					}
				}
				var shooter aim.Shooter
				shoot := func(v game.View) ([]space.Coord, error) { return shooter.Expert(v, style), nil }
				for n := range fleets {
					fleet, _ := ai.New(ai.Expert, seed.Derive("fleet", n), experts).Place(set)
					v, _ := solo.Shoot(shoot, set, fleet)
					shots += len(v.Shots)
				}
			}
			b.ReportMetric(float64(shots)/float64(fleets*b.N), "shots")
		})
	}
	run("seed", patterns["rows"], ai.Habits{ChoseSeed: true})
	for name, p := range patterns {
		run(name, p, guarded)
	}
}

// BenchmarkHidingFromAStranger reports how many more shots expert's first fleet takes than a random one.
func BenchmarkHidingFromAStranger(b *testing.B) {
	for _, name := range rules.Names() {
		set, _ := rules.Named(name)
		b.Run(string(name), func(b *testing.B) {
			more := map[string]int{}
			for seed := firstSeed; b.Loop(); seed++ {
				for sign, level := range map[int]ai.Level{1: ai.Expert, -1: ai.Easy} {
					fleet, _ := ai.New(level, seed, guarded).Place(set)
					v, _ := solo.Shoot(ai.New(ai.Baseline, seed, ai.Habits{}).Aim, set, fleet)
					more["baseline"] += sign * len(v.Shots)
					more["guarded"] += sign * expertsShotsAt(fleet, set, seed, guarded)
					more["unguarded"] += sign * expertsShotsAt(fleet, set, seed, ai.Habits{})
				}
			}
			for unit, total := range more {
				b.ReportMetric(float64(total)/float64(b.N), unit)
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
			for match := firstSeed; b.Loop(); match++ {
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
