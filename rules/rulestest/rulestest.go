// Package rulestest makes random rule sets and games for property tests. The
// same seed always gives the same one.
package rulestest

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// Set returns a rule set whose fleet fits, with any mix of options, at most
// maxSide rows and columns and at most maxShips ships.
func Set(rng *rand.Rand, maxSide, maxShips int) rules.Set {
	pick := func(words ...string) string { return words[rng.IntN(len(words))] }
	for {
		rows, cols := 2+rng.IntN(maxSide-1), 2+rng.IntN(maxSide-1)
		lengths := make([]string, 1+rng.IntN(maxShips))
		for i := range lengths {
			lengths[i] = strconv.Itoa(1 + rng.IntN(min(5, max(rows, cols))))
		}
		text := fmt.Sprintf("size=%dx%d fleet=%s", rows, cols, strings.Join(lengths, ","))
		text += " touch=" + pick("yes", "no")
		text += " firing=" + pick("single", "again", "salvo", "3")
		text += " announce=" + pick("sunk", "hit")
		set, err := rules.Parse(text)
		if err == nil && set.CheckFit() == nil {
			return set
		}
	}
}

// Volley returns a legal volley for a side that is due to fire.
func Volley(v game.View, rng *rand.Rand) []space.Coord {
	untried := v.Untried()
	rng.Shuffle(len(untried), func(i, j int) { untried[i], untried[j] = untried[j], untried[i] })
	return untried[:min(v.Due, len(untried))]
}

// Game returns a game on a small board with both fleets placed, stopped at a
// random move. It may be over.
func Game(seed game.Seed) *game.Game {
	rng := seed.Rand()
	set := Set(rng, 8, 5)
	sides := game.Sides()
	g := game.New("random", set, sides[rng.IntN(len(sides))])
	for _, side := range sides {
		fleet, err := set.RandomFleet(nil, rng)
		must(err)
		must(g.Arrange(side, fleet))
	}
	for n := rng.IntN(2 * set.Size.Rows * set.Size.Cols); n > 0 && !g.Over(); n-- {
		_, err := g.Fire(g.Turn(), Volley(g.View(g.Turn()), rng))
		must(err)
	}
	return g
}

// must fails the test that called us: the rules have refused a legal move.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
