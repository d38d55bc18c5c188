package draw_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// view returns side One's view after some shots, fired in turn. The fleets are
// written as placements, such as "A1-A2 B1-B3".
func view(t *testing.T, ruleText, own, enemy, shots string) game.View {
	t.Helper()
	set, _ := rules.Parse(ruleText)
	g := game.New("test", set, game.One)
	for side, placements := range map[game.Side]string{game.One: own, game.Two: enemy} {
		for i, placement := range strings.Fields(placements) {
			ends, _ := space.ParseList(placement)
			g.Place(side, ship.New(set.Fleet[i].Name, ends[0], ends[len(ends)-1]))
		}
	}
	squares, _ := space.ParseList(shots)
	for _, c := range squares {
		if _, err := g.Fire(g.Turn(), []space.Coord{c}); err != nil {
			t.Fatal(err)
		}
	}
	return g.View(game.One)
}

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if strings.Join(got, "\n") != strings.Join(want, "\n") {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
