package game_test

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// oneWins sinks Two's fleet while Two only misses.
var oneWins = []string{"C1", "A4", "C2", "B4", "D1", "C4", "D2", "D4", "D3"}

// twoWins is the other way round.
var twoWins = []string{"A1", "A1", "A2", "A2", "A3", "B1", "A4", "B2", "B1", "B3"}

func TestAShotIsAnswered(t *testing.T) {
	tests := []struct {
		name, changes string
		volleys       []string
		want          string
	}{
		{"a miss", "", []string{"A1"}, "[A1 miss]"},
		{"a hit", "", []string{"C1"}, "[C1 hit]"},
		{"a sinking", "", []string{"C1", "A4", "C2"}, "[C2 sunk Destroyer]"},
		{"a salvo, in the order given", "firing=salvo", []string{"C2 C1"}, "[C2 hit C1 sunk Destroyer]"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := fmt.Sprint(play(t, ready(t, test.changes), test.volleys...)); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestWhoseTurnItIs(t *testing.T) {
	tests := []struct {
		name, changes string
		volleys       []string
		want          game.Side
	}{
		{"at the start", "", nil, game.One},
		{"after a miss", "", []string{"A1"}, game.Two},
		{"after a hit", "", []string{"C1"}, game.Two},
		{"after a shot each", "", []string{"A1", "A4"}, game.One},
		{"when a hit earns another shot", "firing=again", []string{"C1"}, game.One},
		{"when a sinking earns another shot", "firing=again", []string{"C1", "C2"}, game.One},
		{"when a miss ends the run", "firing=again", []string{"C1", "A1"}, game.Two},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			g := ready(t, test.changes)
			play(t, g, test.volleys...)
			if got := g.Turn(); got != test.want {
				t.Errorf("it is side %d's turn, want side %d's", got, test.want)
			}
		})
	}
}

func TestEitherSideMayFireFirst(t *testing.T) {
	if got := game.New("test", rules.Classic(), game.Two).Turn(); got != game.Two {
		t.Errorf("it is side %d's turn, want side 2's", got)
	}
}

func TestARefusedMoveChangesNothing(t *testing.T) {
	tests := []struct {
		name   string
		side   game.Side
		volley string
		want   error
	}{
		{"a repeat", game.One, "C1", rules.ErrRepeat},
		{"off the board", game.One, "E5", rules.ErrOffBoard},
		{"two shots", game.One, "C2 D1", rules.ErrVolleySize},
		{"out of turn", game.Two, "A1", game.ErrNotYourTurn},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			g, untouched := ready(t, ""), ready(t, "")
			play(t, g, "C1", "A4")
			play(t, untouched, "C1", "A4")
			if _, err := g.Fire(test.side, squares(test.volley)); !errors.Is(err, test.want) {
				t.Errorf("got %v, want %v", err, test.want)
			}
			if !reflect.DeepEqual(g, untouched) {
				t.Errorf("the game changed: its moves are %v", g.Moves())
			}
		})
	}
}

func TestNobodyFiresUntilBothFleetsArePlaced(t *testing.T) {
	for _, late := range game.Sides() {
		g := ready(t, "")
		g.Arrange(late, nil)
		if _, err := g.Fire(game.One, squares("A1")); !errors.Is(err, game.ErrNotReady) {
			t.Errorf("without side %d's fleet: got %v, want %v", late, err, game.ErrNotReady)
		}
	}
}

func TestTheGameEndsOnTheShotThatSinksTheLastShip(t *testing.T) {
	for want, volleys := range map[game.Side][]string{game.One: oneWins, game.Two: twoWins} {
		g := ready(t, "")
		for _, volley := range volleys {
			if _, over := g.Winner(); over {
				t.Fatalf("the game is over before %s", volley)
			}
			play(t, g, volley)
		}
		if winner, over := g.Winner(); winner != want || !over {
			t.Errorf("Winner() = %d, %v; want %d, true", winner, over, want)
		}
		for _, side := range game.Sides() {
			if _, err := g.Fire(side, squares("D4")); !errors.Is(err, game.ErrOver) {
				t.Errorf("side %d fires after the end: got %v, want %v", side, err, game.ErrOver)
			}
		}
	}
}

func TestAConcessionEndsTheGame(t *testing.T) {
	g := ready(t, "")
	g.Concede(game.Concession{Side: game.One})
	if winner, over := g.Winner(); winner != game.Two || !over {
		t.Errorf("Winner() = %d, %v; want 2, true", winner, over)
	}
}

func TestAViewHoldsOwnFleetAndWhatWasAnnounced(t *testing.T) {
	g := ready(t, "firing=salvo")
	play(t, g, "C1 C2")
	want := game.View{
		Rules: g.Rules(),
		Side:  game.Two,
		Fleet: fleet(g.Rules(), "C1-C2 D1-D3"),
		Shots: []game.Shot{
			{By: game.One, At: squares("C1")[0], Outcome: game.Hit},
			{By: game.One, At: squares("C2")[0], Outcome: game.Sunk, Ship: "Destroyer"},
		},
		Due: 1,
	}
	if got := g.View(game.Two); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestAViewsShotsAreACopy(t *testing.T) {
	g := ready(t, "")
	play(t, g, "C1")
	clear(g.View(game.One).Shots)
	if got := fmt.Sprint(g.View(game.One).Shots); got != "[C1 hit]" {
		t.Errorf("the game's shots are now %s", got)
	}
}
