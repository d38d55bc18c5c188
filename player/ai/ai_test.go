package ai_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/internal/habit"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/rules/rulestest"
	"github.com/battleship/battleship/ship"
)

func ExampleAI() {
	set, _ := rules.Named("beginner")
	g := game.New("example", set, game.One)
	player.Play(g, ai.New(ai.Expert, 1, ai.Habits{}), ai.New(ai.Easy, 2, ai.Habits{}))
	fmt.Println(g.Winner())
	// Output: 1 true
}

func TestEveryLevelFinishesLegalGamesUnderAnyRules(t *testing.T) {
	for i, level := range append(ai.Levels(), ai.Baseline) {
		t.Run(string(level), func(t *testing.T) {
			t.Parallel()
			for seed := range game.Seed(40) {
				set := rulestest.Set(seed.Derive("rules", i).Rand(), 9, 6)
				g := game.New("test", set, game.One)
				player.Play(g, ai.New(level, seed, ai.Habits{Expect: ai.ExpectPeople}), ai.New(ai.Easy, -seed, ai.Habits{}))
				if c, conceded := g.Concession(); conceded {
					t.Fatalf("seed %d, %v: %+v", seed, set, c)
				}
			}
		})
	}
}

func TestTwoHiddenFleetsThatGaveTheSameAnswersDrawTheSameShot(t *testing.T) {
	t.Parallel()
	compared := 0
	for seed := range game.Seed(150) {
		g := rulestest.Game(seed)
		g = g.After(min(len(g.Moves()), 3))
		twin, side := game.New("twin", g.Rules(), g.First()), g.Turn()
		hidden, _ := g.Rules().RandomFleet(nil, seed.Derive("twin", 0).Rand())
		twin.Arrange(side, g.Fleet(side))
		twin.Arrange(side.Other(), hidden)
		for _, move := range g.Moves() {
			twin.Fire(move.Side, move.Volley)
		}
		if g.Over() || !slices.Equal(g.View(side).Shots, twin.View(side).Shots) || slices.Equal(hidden, g.Fleet(side.Other())) {
			continue
		}
		compared++
		for _, level := range ai.Levels() {
			// One player serves both games, so nothing can be carried between them either.
			p, one, other := ai.New(level, seed, ai.Habits{}), g.After(len(g.Moves())), twin.After(len(g.Moves()))
			player.Move(one, side, p)
			player.Move(other, side, p)
			if a, b := one.Moves()[len(g.Moves())].Volley, other.Moves()[len(g.Moves())].Volley; !slices.Equal(a, b) {
				t.Errorf("seed %d: %s fires at %v or at %v", seed, level, a, b)
			}
		}
	}
	if compared < 20 {
		t.Errorf("only %d pairs were compared", compared)
	}
}

func everyFleet(set rules.Set, fleet []ship.Ship, visit func([]ship.Ship)) {
	if len(fleet) == len(set.Fleet) {
		visit(fleet)
		return
	}
	for _, placement := range set.Fleet[len(fleet)].Berths(set.Size) {
		if set.CheckPlacement(fleet, placement) == nil {
			everyFleet(set, append(fleet, placement), visit)
		}
	}
}

// With one seed a level is a fixed strategy, so its mean over every layout is
// exact. The best possible means are those that Canon-Regularis/mayflower reports.
func TestNoLevelBeatsTheBestPossibleMean(t *testing.T) {
	t.Parallel()
	for text, best := range map[string]float64{"size=3 fleet=2": 4.5, "size=4 fleet=3": 5.625, "size=4 fleet=3,2": 8.7538} {
		set, _ := rules.Parse(text)
		for _, level := range ai.Levels() {
			var shots, layouts float64
			everyFleet(set, nil, func(fleet []ship.Ship) {
				v, _ := solo.Shoot(ai.New(level, 1, ai.Habits{}).Aim, set, fleet)
				shots, layouts = shots+float64(len(v.Shots)), layouts+1
			})
			if mean := shots / layouts; mean < best-1e-4 || level == ai.Expert && mean > 1.05*best {
				t.Errorf("%s: %s needs %.4f shots, and the best possible is %v", text, level, mean, best)
			}
		}
	}
}

func TestTheLastUntriedSquareIsFiredAt(t *testing.T) {
	v, _ := after(t, "size=2 fleet=2", "B1-B2", "A1", "A2", "B1")
	for _, level := range ai.Levels() {
		if got := aims(level, v); got != "B2" {
			t.Errorf("%s fires at %s", level, got)
		}
	}
}

func TestShipsSideBySideAreBothSunkBeforeHuntingAgain(t *testing.T) {
	for _, level := range ai.Levels()[1:] {
		for seed := range game.Seed(8) {
			v, practice := after(t, "classic", "J1-J5 H7-H10 A1-A3 B1-B3 E9-F9", "A1", "B1")
			for p := ai.New(level, seed, ai.Habits{}); len(v.Afloat()) > 3; v = practice.View() {
				volley, _ := p.Aim(v)
				if c := volley[0]; c.Row > 3 && c.Col > 3 || c.Row > 5 || c.Col > 5 {
					t.Fatalf("%s wanders off to %v after %v", level, c, v.Shots)
				}
				practice.Fire(volley)
			}
		}
	}
}

func TestWaterThatMustBeEmptyIsNeverFiredAt(t *testing.T) {
	for _, level := range ai.Levels()[1:] {
		for seed := range game.Seed(5) {
			v, practice := after(t, "size=6 touch=no fleet=2,1,1", "C3-C4 A6 F1", "C3", "C4")
			for p := ai.New(level, seed, ai.Habits{}); !practice.Over(); v = practice.View() {
				volley, _ := p.Aim(v)
				if v.Chart().At(volley[0]) == game.Empty || volley[0].String() == "B2" {
					t.Fatalf("%s fires at %v after %v", level, volley, v.Shots)
				}
				practice.Fire(volley)
			}
		}
	}
}

func TestTheUpperLevelsUseTheNamesOfShipsHit(t *testing.T) {
	// Two hits in a row look like one ship, but the names say that they are two.
	v, _ := after(t, "size=6 fleet=2,2 announce=hit", "C3-D3 B4-C4", "C3", "C4", "C2", "C5", "B3", "D4")
	for _, level := range []ai.Level{ai.Hard, ai.Expert} {
		if got := aims(level, v); got != "B4" && got != "D3" && got != "B4 D3" {
			t.Errorf("%s fires at %s", level, got)
		}
	}
}

func TestExpertSpreadsASalvoOverDifferentPlacements(t *testing.T) {
	v, _ := after(t, "salvo", "A1-A5 B1-B4 C1-C3 D1-D3 E1-E2")
	volley, _ := ai.New(ai.Expert, 1, ai.Habits{}).Aim(v)
	for _, c := range volley {
		if slices.Contains(volley, space.Coord{Row: c.Row + 1, Col: c.Col}) || slices.Contains(volley, space.Coord{Row: c.Row, Col: c.Col + 1}) {
			t.Errorf("the salvo %v has two squares side by side", volley)
		}
	}
}

func TestThereIsNothingToAimAtOnceTheFleetIsSunk(t *testing.T) {
	v, _ := after(t, "size=2 fleet=1", "A1", "A1")
	if _, err := ai.New(ai.Expert, 1, ai.Habits{}).Aim(v); !errors.Is(err, game.ErrOver) {
		t.Errorf("got %v, want %v", err, game.ErrOver)
	}
}

// meanShots plays some opponents, each after seeing earlier fleets of theirs.
func meanShots(level ai.Level, way placing.Way, earlier, games int) (mean float64) {
	set := rules.Classic()
	for opponent := range game.Seed(games) {
		habits := ai.Habits{Expect: ai.ExpectPeople}
		for n := range earlier {
			fleet, _ := way.Fleet(set, opponent, n)
			habits = habits.With(ai.Sighting{Size: set.Size, Fleet: fleet})
		}
		fleet, _ := way.Fleet(set, opponent, earlier)
		v, _ := solo.Shoot(ai.New(level, opponent, habits).Aim, set, fleet)
		mean += float64(len(v.Shots)) / float64(games)
	}
	return mean
}

func TestTheLevelsFormALadder(t *testing.T) {
	t.Parallel()
	for level, want := range map[ai.Level]float64{ai.Easy: 95, ai.Medium: 62, ai.Hard: 52, ai.Expert: 44} {
		if got := meanShots(level, placing.People, 0, 60); math.Abs(got-want) > 4.5 {
			t.Errorf("%s needs %.1f shots, want about %v", level, got, want)
		}
	}
}

func TestExpertLearnsHabits(t *testing.T) {
	for way, most := range map[placing.Way]float64{placing.Rim: 34, placing.Left: 38, placing.Centre: 34, placing.Triangle: 38, placing.Stripes: 34, placing.Same: 18} {
		t.Run(string(way), func(t *testing.T) {
			t.Parallel()
			if got := meanShots(ai.Expert, way, 10, 12); got > most {
				t.Errorf("after ten games expert needs %.1f shots, want at most %v", got, most)
			}
		})
	}
}

func TestExpertLearnsThatShipsAreKeptApart(t *testing.T) {
	t.Parallel()
	if got := meanShots(ai.Expert, placing.Apart, 5, 100); got > 41 {
		t.Errorf("after five games expert needs %.1f shots, where a stranger needs 44", got)
	}
}

func TestExpertSuspectsNoSpacingWithoutEvidence(t *testing.T) {
	if spacing := (ai.Habits{}).Style(rules.Classic()).Spacing; spacing.Sides != 0 {
		t.Errorf("got %+v", spacing)
	}
}

func TestExpertsRussianFleetsAreHarderForItThanRandomOnes(t *testing.T) {
	t.Parallel()
	const games = 200
	set, _ := rules.Named("russian")
	shots := map[ai.Level]int{}
	for seed := range game.Seed(games) {
		for _, level := range []ai.Level{ai.Expert, ai.Easy} {
			fleet, _ := ai.New(level, seed, guarded).Place(set)
			shots[level] += expertsShotsAt(fleet, set, seed, guarded)
		}
	}
	if shots[ai.Expert] < shots[ai.Easy] {
		t.Errorf("the shots come to %v", shots)
	}
}

// fleetsWith counts those of a hundred of expert's fleets in which some of the first ships pass a test.
func fleetsWith(habits ai.Habits, ships int, test func(ship.Ship) bool) (fleets int) {
	for seed := range game.Seed(100) {
		fleet, _ := ai.New(ai.Expert, seed, habits).Place(rules.Classic())
		if slices.ContainsFunc(fleet[:ships], test) {
			fleets++
		}
	}
	return fleets
}

func TestExpertHidesFromAStrangerAlongTheEdgeButNotInTheCorners(t *testing.T) {
	inCorner := fleetsWith(guarded, 5, func(s ship.Ship) bool { return s.Bow.String() == "A1" || s.Stern.String() == "J10" })
	inTopRow := fleetsWith(guarded, 5, func(s ship.Ship) bool { return s.Stern.Row == 1 })
	if inCorner > 20 || inTopRow < 30 {
		t.Errorf("of 100 fleets, %d use a corner, and %d have a ship along the top", inCorner, inTopRow)
	}
}

// afterSearches is expert's memory of ten games, in each of which its opponent searched the same squares.
func afterSearches(search []space.Coord) ai.Habits {
	habits := guarded
	for range 10 {
		habits = habits.With(ai.Sighting{Size: rules.Classic().Size, Search: search})
	}
	return habits
}

func TestExpertHidesOneShipWhereItsOpponentFiresLateAndOneWhereTheyBegin(t *testing.T) {
	rowByRow := afterSearches(rules.Classic().Size.Coords()[:90])
	for row, least := range map[int]int{10: 60, 1: 60} {
		inRow := func(s ship.Ship) bool { return s.Bow.Row == row && s.Stern.Row == row }
		if before, after := fleetsWith(guarded, 4, inRow), fleetsWith(rowByRow, 4, inRow); before >= least || after < least {
			t.Errorf("of 100 fleets, %d had a long ship in row %d before, and %d after", before, row, after)
		}
	}
	if late := fleetsWith(rowByRow, 5, func(s ship.Ship) bool { return s.Length() == 2 && s.Bow.Row == 10 }); late > 20 {
		t.Errorf("%d of 100 destroyers are in the last row", late)
	}
	size := rules.Classic().Size
	if onRim := fleetsWith(rowByRow, 5, func(s ship.Ship) bool { return s.Length() == 2 && habit.OnRim(size, s) }); onRim > 22 {
		t.Errorf("%d of 100 destroyers lie along the edge, which is more than chance would put there", onRim)
	}
}

func TestExpertGuessesWhereASearchThatItHasSeenBeginWouldEnd(t *testing.T) {
	topHalf := afterSearches(rules.Classic().Size.Coords()[:50])
	fleets := fleetsWith(topHalf, 4, func(s ship.Ship) bool { return s.Bow.Row >= 8 })
	if fleets < 95 {
		t.Errorf("only %d of 100 fleets have a long ship in the last three rows", fleets)
	}
}

func TestShotsThatFinishAShipAreNoPartOfASearch(t *testing.T) {
	v, _ := after(t, "size=4 fleet=Tug:2,Ark:2", "A1-A2 D1-D2", "C3", "A1", "B1", "A2", "C1", "D1", "B4", "D2")
	v.Side = v.Side.Other()
	v.Fleet = []ship.Ship{ship.New("Tug", squares("A1")[0], squares("A2")[0]), ship.New("Ark", squares("D1")[0], squares("D2")[0])}
	if got := space.Join(ai.SightingOf(v, nil).Search); got != "C3 A1 C1 D1 B4" {
		t.Errorf("the search is %s", got)
	}
}

func TestExpertLearnsADirection(t *testing.T) {
	v, _ := after(t, "classic", "E3-E7 A1-A4 C1-C3 G1-G3 J1-J2", "E5")
	var habits ai.Habits
	for n := range 10 {
		fleet, _ := placing.Across.Fleet(v.Rules, 1, n)
		habits = habits.With(ai.Sighting{Size: v.Rules.Size, Fleet: fleet})
	}
	for seed := range game.Seed(8) {
		if volley, _ := ai.New(ai.Expert, seed, habits).Aim(v); volley[0].Row != 5 {
			t.Errorf("expert fires at %v, not along row E", volley)
		}
	}
}

func TestHabitsAreAValueOfBoundedSize(t *testing.T) {
	small, _ := rules.Named("beginner")
	fleet, _ := placing.Random.Fleet(small, 1, 0)
	first := ai.Habits{}.With(ai.Sighting{Size: small.Size, Fleet: fleet})
	habits := first
	for range 100 {
		habits = habits.With(ai.Sighting{Size: rules.Classic().Size, Fleet: fleet})
	}
	if len(first.Seen) != 1 || len(habits.On(small.Size)) != 1 || len(habits.On(rules.Classic().Size)) != 30 {
		t.Errorf("the first has %d fleets, and the last %d", len(first.Seen), len(habits.Seen))
	}
}

func TestOurOwnMediumHasNoFavouriteAmongItsSquares(t *testing.T) {
	hunting, _ := after(t, "size=2x3 fleet=2,1", "A1-A2 B3", "A1", "A2")
	finishing, _ := after(t, "size=5 fleet=3", "C2-C4", "C3")
	if got := aims(ai.Medium, hunting) + ", " + aims(ai.Medium, finishing); got != "A3 B1 B2 B3, B3 C2 C4 D3" {
		t.Errorf("it fires at %s", got)
	}
}
