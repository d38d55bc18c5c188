package game_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/rules/rulestest"
	"github.com/battleship/battleship/ship"
)

func TestAChartShowsWhatTheAnswersProve(t *testing.T) {
	tests := []struct{ name, rules, fleet, shots, want string }{
		{"a lone ship is sunk whole", "beginner", "A1-A2 D1-D3", "A1 B1 D1 A2", "##.. o... .... X..."},
		{"a sinking between two hits could go either way", "beginner", "A2-A3 A1-C1", "A1 A3 A2", "X#X. .... .... ...."},
		{"a miss that leaves one way settles it", "beginner", "A2-A3 A1-C1", "A1 A3 A2 B3", "X##. ..o. .... ...."},
		{"names on hits settle it", "beginner announce=hit", "A2-A3 A1-C1", "A1 A3 A2", "X##. .... .... ...."},
		{"a later hit was no part of the sunk ship", "beginner", "A2-A3 A1-C1", "A3 A2 A1", "X##. .... .... ...."},
		{"water around a wreck is empty", "size=5 touch=no fleet=2,1", "C3-C4 A1", "C3 C4", "..... .~~~~ .~##~ .~~~~ ....."},
		{"water at the corners of a hit is empty", "size=3 touch=no fleet=2", "B2-B3", "B2", "~.~ .X. ~.~"},
	}
	symbols := map[game.Mark]string{game.Untried: ".", game.Missed: "o", game.Damaged: "X", game.Wrecked: "#", game.Empty: "~"}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			set, _ := rules.Parse(test.rules)
			p, err := solo.New("", set, fleet(set, test.fleet))
			if err != nil {
				t.Fatal(err)
			}
			for shot := range strings.FieldsSeq(test.shots) {
				p.Fire(squares(shot))
			}
			chart, got := p.View().Chart(), ""
			for _, c := range set.Size.Coords() {
				if c.Col == 1 && c.Row > 1 {
					got += " "
				}
				got += symbols[chart.At(c)]
			}
			if got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestAChartNeverLies(t *testing.T) {
	seen := map[game.Mark]int{}
	for seed := range game.Seed(500) {
		g := rulestest.Game(seed)
		chart, waters := g.View(game.One).Chart(), g.View(game.Two).Waters()
		for _, c := range g.Rules().Size.Coords() {
			sunk := slices.ContainsFunc(g.Fleet(game.Two), func(s ship.Ship) bool { return s.Covers(c) && s.Sunk(waters) })
			mark := chart.At(c)
			seen[mark]++
			if mark == game.Wrecked && !sunk || mark == game.Empty && waters.At(c).Occupied {
				t.Fatalf("seed %d: %v is marked %v, and the fleet is %v", seed, c, mark, g.Fleet(game.Two))
			}
		}
	}
	if seen[game.Wrecked] < 500 || seen[game.Empty] < 500 {
		t.Errorf("only %d wrecks and %d empty squares were checked", seen[game.Wrecked], seen[game.Empty])
	}
}

func TestASquareIsOnlyEverGivenToTheShipThatLiesOnIt(t *testing.T) {
	named, sinkings := 0, 0
	for seed := range game.Seed(300) {
		g := rulestest.Game(seed)
		v := g.View(game.One)
		owners := v.SunkShips()
		for c, name := range owners {
			named++
			if !slices.ContainsFunc(g.Fleet(game.Two), func(s ship.Ship) bool { return s.Name == name && s.Covers(c) }) {
				t.Fatalf("seed %d: %v is given to the %s", seed, c, name)
			}
		}
		for _, shot := range v.By(game.One) {
			if shot.Outcome == game.Sunk {
				sinkings++
				if owners[shot.At] != shot.Ship {
					t.Fatalf("seed %d: %v is given to %q", seed, shot, owners[shot.At])
				}
			}
		}
	}
	if named < 3*sinkings/2 {
		t.Errorf("only %d squares are named for %d ships", named, sinkings)
	}
}
