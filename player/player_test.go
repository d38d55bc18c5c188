package player_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// reader fires at the squares in reading order.
type reader struct{ seed game.Seed }

func (r reader) Place(set rules.Set) ([]ship.Ship, error) { return set.RandomFleet(nil, r.seed.Rand()) }
func (reader) Aim(v game.View) ([]space.Coord, error)     { return v.Untried()[:v.Due], nil }

// Each of these has a reader as a field with no name. So it has all of reader's methods, but for the one that it replaces.

type stuck struct{ reader }

func (stuck) Aim(game.View) ([]space.Coord, error) { return []space.Coord{{Row: 1, Col: 1}}, nil }

type shipless struct{ reader }

func (shipless) Place(rules.Set) ([]ship.Ship, error) { return nil, nil }

type broken struct{ reader }

func (broken) Aim(game.View) ([]space.Coord, error) { return nil, errors.New("out of ideas") }

func ExamplePlay() {
	set, _ := rules.Parse("size=2 fleet=2,2")
	g := game.New("example", set, game.Two)
	player.Play(g, reader{seed: 1}, reader{seed: 2})
	winner, _ := g.Winner()
	fmt.Println("side", winner, "wins after", len(g.Moves()), "moves")
	// Output: side 2 wins after 7 moves
}

func TestAPlayerThatFailsOrBreaksARuleForfeits(t *testing.T) {
	for reason, p := range map[string]player.Player{
		"already fired at A1":          stuck{},
		"the Battleship is not placed": shipless{},
		"out of ideas":                 broken{},
	} {
		g := game.New("test", rules.Classic(), game.One)
		player.Play(g, reader{}, p)
		if c, _ := g.Concession(); c.Side != game.Two || !strings.Contains(c.Forfeit, reason) {
			t.Errorf("got %+v, want side 2 to forfeit with %q", c, reason)
		}
	}
}
