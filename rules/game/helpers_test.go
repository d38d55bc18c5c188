package game_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

func squares(text string) []space.Coord {
	list, _ := space.ParseList(text)
	return list
}

// fleet makes a rule set's ships from their placements, such as "A1-A2 B1-B3".
func fleet(set rules.Set, placements string) []ship.Ship {
	var ships []ship.Ship
	for i, placement := range strings.Fields(placements) {
		ends := squares(placement)
		ships = append(ships, ship.New(set.Fleet[i].Name, ends[0], ends[len(ends)-1]))
	}
	return ships
}

// ready returns a beginner's game, with some changes to the rules, in which One
// holds A1-A2 and B1-B3 and Two holds C1-C2 and D1-D3.
func ready(t *testing.T, changes string) *game.Game {
	t.Helper()
	set, err := rules.Parse("beginner " + changes)
	if err != nil {
		t.Fatal(err)
	}
	g := game.New("test", set, game.One)
	for side, placements := range map[game.Side]string{game.One: "A1-A2 B1-B3", game.Two: "C1-C2 D1-D3"} {
		if err := g.Arrange(side, fleet(set, placements)); err != nil {
			t.Fatal(err)
		}
	}
	return g
}

// play fires each volley for the side whose turn it is, and returns the answers
// to the last.
func play(t *testing.T, g *game.Game, volleys ...string) (shots []game.Shot) {
	t.Helper()
	for _, volley := range volleys {
		var err error
		if shots, err = g.Fire(g.Turn(), squares(volley)); err != nil {
			t.Fatalf("firing at %s: %v", volley, err)
		}
	}
	return shots
}
