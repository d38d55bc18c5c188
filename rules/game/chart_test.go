package game_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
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
			p, err := game.NewPractice(set, fleet(set, test.fleet))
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
	for seed := range game.Seed(500) {
		g := rulestest.Game(seed)
		chart, enemy := g.View(game.One).Chart(), g.Fleet(game.Two)
		for _, c := range g.Rules().Size.Coords() {
			i := slices.IndexFunc(enemy, func(s ship.Ship) bool { return s.Covers(c) })
			sunk := i >= 0 && !slices.ContainsFunc(g.View(game.One).Afloat(), func(class ship.Class) bool { return class.Name == enemy[i].Name })
			if mark := chart.At(c); mark == game.Wrecked && !sunk || mark == game.Empty && i >= 0 {
				t.Fatalf("seed %d: %v is marked %v, and the fleet is %v", seed, c, mark, enemy)
			}
		}
	}
}
