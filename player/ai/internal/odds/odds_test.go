package odds_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/rules/rulestest"
	"github.com/battleship/battleship/ship"
)

const ample = 450_000_000

// classic returns the position after answers such as "E5 hit;E6 sunk Destroyer".
func classic(answers string) *odds.Position {
	v := game.View{Rules: rules.Classic(), Side: game.One, Due: 1}
	for answer := range strings.FieldsFuncSeq(answers, func(r rune) bool { return r == ';' }) {
		words := append(strings.Fields(answer), "")
		at, _ := space.Parse(words[0])
		outcome := map[string]game.Outcome{"hit": game.Hit, "sunk": game.Sunk}[words[1]]
		v.Shots = append(v.Shots, game.Shot{By: game.One, At: at, Outcome: outcome, Ship: ship.Name(words[2])})
	}
	var p odds.Position
	p.Read(v, nil)
	return &p
}

var classicCounts = map[string]float64{
	"":                                30093975536,
	"E5 miss":                         23665921496,
	"E5 hit":                          6428054040,
	"A1 hit":                          2407483864,
	"E5 hit;E6 hit":                   2690185084,
	"E5 hit;E6 sunk Destroyer":        153107576,
	"E5 hit;E6 hit;E7 sunk Destroyer": 21226476,
	"E5 hit;E7 hit;E6 sunk Destroyer": 41318216,
	"A1 hit;B1 hit;A2 hit;B2 hit":     53546640,
	"A1 hit;A2 miss;B1 miss":          0,

	"E5 miss;F6 miss;D4 miss;G7 miss;C3 miss;H8 miss":                                                6218620056,
	"A1 hit;A2 hit;A3 hit;A4 hit;A5 sunk Battleship;C3 hit;C4 hit;C5 hit;C6 sunk Submarine;J10 miss": 116094,
}

func TestClassicPositionsAreCountedExactlyAndEstimatedClosely(t *testing.T) {
	for answers, want := range classicCounts {
		t.Run(answers, func(t *testing.T) {
			t.Parallel()
			p := classic(answers)
			if got, exact := p.Count(ample); got != want || !exact {
				t.Fatalf("counted %.0f (exact: %v), want %.0f", got, exact, want)
			}
			if want == 0 {
				return
			}
			exact := p.Chances()
			if about := p.Estimate(); math.Abs(about/want-1) > 0.05 {
				t.Errorf("estimated %.0f layouts, want about %.0f", about, want)
			}
			for at, chance := range p.Chances() {
				if !p.Tried[at] && math.Abs(chance-exact[at]) > 0.02 {
					t.Errorf("%v: estimated %.3f, exactly %.3f", odds.Square(at).Coord(p.Size), chance, exact[at])
				}
			}
		})
	}
}

// enumerate knows nothing of placements or covers. It tries every legal fleet, has
// the referee answer the same shots, and keeps those that answer alike.
func enumerate(v game.View, fleet []ship.Ship, onSquare []float64) (layouts float64) {
	if len(fleet) < len(v.Rules.Fleet) {
		for _, placement := range v.Rules.Fleet[len(fleet)].Berths(v.Rules.Size) {
			if !slices.ContainsFunc(fleet, func(s ship.Ship) bool { return v.Rules.Clash(s, placement) }) {
				layouts += enumerate(v, append(fleet, placement), onSquare)
			}
		}
		return layouts
	}
	single := v.Rules
	single.Firing = rules.Single
	g, _ := solo.New("", single, fleet)
	for _, shot := range v.Shots {
		if got, _ := g.Fire([]space.Coord{shot.At}); len(got) == 0 || got[0] != shot {
			return 0
		}
	}
	for _, s := range fleet {
		for _, c := range s.Squares() {
			onSquare[odds.SquareOf(v.Rules.Size, c)]++
		}
	}
	return 1
}

func randomView(seed game.Seed, maxSide, maxShips int) game.View {
	rng := seed.Rand()
	set := rulestest.Set(rng, maxSide, maxShips)
	fleet, _ := set.RandomFleet(nil, rng)
	g, _ := solo.New("", set, fleet)
	for n := rng.IntN(set.Size.Rows * set.Size.Cols); len(g.View().Shots) < n && !g.Over(); {
		g.Fire(rulestest.Volley(g.View(), rng))
	}
	return g.View()
}

func TestCountAgreesWithPlainEnumerationUnderAnyRules(t *testing.T) {
	t.Parallel()
	var p odds.Position
	for seed := range game.Seed(300) {
		v := randomView(seed, 4+int(seed%2), 4-int(seed%2))
		onSquare := make([]float64, v.Rules.Size.Rows*v.Rules.Size.Cols)
		want := enumerate(v, nil, onSquare)
		p.Read(v, nil)
		if got, exact := p.Count(ample); got != want || !exact {
			t.Fatalf("%v after %v: counted %.0f (exact: %v), want %.0f", v.Rules, v.Shots, got, exact, want)
		}
		for at, chance := range p.Chances() {
			if want := onSquare[at] / want; math.Abs(chance-want) > 1e-9 {
				t.Fatalf("%v after %v: square %d has chance %v, want %v", v.Rules, v.Shots, at, chance, want)
			}
		}
	}
}

func TestTheFastCountAgreesWithListingOnLargerBoards(t *testing.T) {
	t.Parallel()
	var p odds.Position
	compared := 0
	for seed := range game.Seed(150) {
		p.Read(randomView(seed, 11, 6), nil)
		var want float64
		if p.Layouts(200_000, func([]*odds.Placement) { want++ }) {
			compared++
			if got, _ := p.Count(ample); got != want {
				t.Fatalf("seed %d: counted %.0f, listed %.0f", seed, got, want)
			}
		}
	}
	if compared < 50 {
		t.Errorf("only %d positions were compared", compared)
	}
}

func TestEstimatesAreSoundOnCrowdedBoards(t *testing.T) {
	t.Parallel()
	var p odds.Position
	for seed := range game.Seed(40) {
		v := randomView(seed, 14, 20)
		p.Read(v, nil)
		p.Estimate()
		squares, want := 0.0, 0.0
		for _, chance := range p.Chances() {
			squares += chance
		}
		for _, class := range v.Rules.Fleet {
			want += float64(class.Length)
		}
		if !(math.Abs(squares-want) < 1e-6) {
			t.Errorf("seed %d: the chances add up to %v squares, want %v", seed, squares, want)
		}
	}
}

func TestAWalkAmongTheCoversAgreesWithTheCount(t *testing.T) {
	t.Parallel()
	compared := 0
	for seed := range game.Seed(40) {
		set, _ := rules.Parse("size=11 fleet=5,5,4,4,4,3,3,3,3,2,2")
		fleet, _ := set.RandomFleet(nil, seed.Rand())
		g, _ := solo.New("", set, fleet)
		for rng := seed.Derive("shots", 0).Rand(); len(g.View().Shots) < 80; {
			g.Fire(rulestest.Volley(g.View(), rng))
		}
		var p odds.Position
		p.Read(g.View(), nil)
		if _, exact := p.Count(ample / 4); !exact || p.WasListed() {
			continue
		}
		counted := p.Chances()
		p.Estimate()
		p.Refine(20_000)
		for at, chance := range p.CalibratedChances() {
			if math.Abs(chance-counted[at]) > 0.15 {
				t.Errorf("seed %d, %v: walked to %.2f, counted %.2f", seed, odds.Square(at).Coord(p.Size), chance, counted[at])
			}
		}
		if compared++; compared == 4 {
			return
		}
	}
	t.Errorf("only %d positions were compared", compared)
}

func TestACountOverBudgetFallsBackOnTheEstimate(t *testing.T) {
	p := classic("E5 miss")
	if _, exact := p.Count(1000); exact || p.Chances()[0] < 0.07 || p.Chances()[0] > 0.09 {
		t.Errorf("exact is %v, and A1 has chance %v", exact, p.Chances()[0])
	}
}

// Hits far apart are the hardest to count: they have the most covers.
func BenchmarkCount(b *testing.B) {
	for _, answers := range []string{
		"",
		"A1 miss",
		"E5 hit",
		"E5 hit;F6 hit",
		"C5 hit;F3 hit;G7 hit",
		"C5 hit;E8 hit;F3 hit;H6 hit",
		"C3 hit;D7 hit;E5 hit;G3 hit;H8 hit",
		"C3 hit;D7 hit;E5 hit;G4 hit;H8 hit;J10 hit",
	} {
		p := classic(answers)
		b.Run(answers, func(b *testing.B) {
			for b.Loop() {
				if _, exact := p.Count(ample); !exact {
					b.Fatal("not counted")
				}
			}
		})
	}
}
