package game_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/rulestest"
)

func TestAShipCanBeMovedUntilTheFirstShot(t *testing.T) {
	g := ready(t, "")
	moved := fleet(g.Rules(), "C2-C3")[0]
	if err := g.Place(game.Two, moved); err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(play(t, g, "C1"), play(t, g, "A4", "C3")); got != "[C1 miss] [C3 hit]" {
		t.Errorf("got %s", got)
	}
	if err := g.Place(game.Two, moved); !errors.Is(err, game.ErrStarted) {
		t.Errorf("got %v, want %v", err, game.ErrStarted)
	}
}

func TestARefusedShipStaysWhereItWas(t *testing.T) {
	g := ready(t, "")
	err := g.Place(game.One, fleet(g.Rules(), "A1-B1")[0])
	if !errors.Is(err, rules.ErrOverlap) || !reflect.DeepEqual(g, ready(t, "")) {
		t.Errorf("got %v, and the fleet is %v", err, g.Fleet(game.One))
	}
}

func TestAShipIsNamedOnEveryHitIfTheRulesSaySo(t *testing.T) {
	if got := fmt.Sprint(play(t, ready(t, "announce=hit"), "D2")); got != "[D2 hit Submarine]" {
		t.Errorf("got %s", got)
	}
}

func TestASalvoStopsAtTheShotThatWins(t *testing.T) {
	g := ready(t, "firing=salvo")
	if got := fmt.Sprint(play(t, g, "C1 C2", "A4", "D1 D2", "B4", "D3 A1")); got != "[D3 sunk Submarine]" {
		t.Errorf("got %s", got)
	}
}

func TestChangingAViewDoesNotChangeTheGame(t *testing.T) {
	g, untouched := ready(t, ""), ready(t, "")
	play(t, untouched, "C1")
	clear(play(t, g, "C1"))
	v := g.View(game.One)
	clear(v.Fleet)
	clear(v.Shots)
	clear(v.Rules.Fleet)
	clear(g.Moves()[0].Volley)
	if !reflect.DeepEqual(g, untouched) {
		t.Errorf("the game is now %+v", g.View(game.One))
	}
}

func TestUndoNeedsAMoveOfThatSide(t *testing.T) {
	g := ready(t, "")
	play(t, g, "C1")
	if err := g.Undo(game.Two); !errors.Is(err, game.ErrNoMove) {
		t.Errorf("got %v, want %v", err, game.ErrNoMove)
	}
}

func TestUndoThenTheSameMovesGivesTheSameGame(t *testing.T) {
	undone := 0
	for seed := range game.Seed(200) {
		g := rulestest.Game(seed)
		g = g.After(max(0, len(g.Moves())-1)) // so that it is not over
		if g.Fired(game.One) == 0 {
			continue
		}
		want, moves := g.After(len(g.Moves())), g.Moves()
		if err := g.Undo(game.One); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		undone++
		if g.Turn() != game.One || len(g.Moves()) >= len(moves) {
			t.Fatalf("seed %d: after undo it is side %d's turn, with %d moves", seed, g.Turn(), len(g.Moves()))
		}
		for _, move := range moves[len(g.Moves()):] {
			g.Fire(move.Side, move.Volley)
		}
		if !reflect.DeepEqual(g, want) {
			t.Fatalf("seed %d: got %v, want %v", seed, g.Moves(), moves)
		}
	}
	if undone < 150 {
		t.Errorf("only %d games had a move to undo", undone)
	}
}

func TestASideThatDoesNotExistIsRefused(t *testing.T) {
	for _, side := range []game.Side{0, 7} {
		g := ready(t, "")
		ships := g.Fleet(game.One)
		for _, err := range []error{g.Concede(game.Concession{Side: side}), g.Place(side, ships[0]), g.Arrange(side, ships)} {
			if !errors.Is(err, game.ErrNoSide) || !reflect.DeepEqual(g, ready(t, "")) {
				t.Errorf("side %d: got %v, want %v and no change", side, err, game.ErrNoSide)
			}
		}
	}
}

func TestAGameCannotBeStartedByASideThatDoesNotExist(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("side 7 may fire first")
		}
	}()
	game.New("test", rules.Classic(), 7)
}

func TestUnderAnyRulesARefusedVolleyChangesNothing(t *testing.T) {
	refused := 0
	for seed := range game.Seed(300) {
		g, rng := rulestest.Game(seed), seed.Rand()
		g, before := g.After(len(g.Moves())), g.After(len(g.Moves()))
		volley := rulestest.Volley(g.View(g.Turn()), rng)
		volley = append(volley[:max(0, len(volley)-1)], squares("A1 B2 Z9")[rng.IntN(3)])
		if _, err := g.Fire(g.Turn(), volley); err != nil {
			refused++
			if !reflect.DeepEqual(g, before) {
				t.Fatalf("seed %d: %v was refused (%v) and changed the game", seed, volley, err)
			}
		}
	}
	if refused < 100 {
		t.Errorf("only %d volleys were refused", refused)
	}
}

func TestDerivedSeedsAreRepeatableAndDistinct(t *testing.T) {
	seen := map[game.Seed]bool{}
	for seed := range game.Seed(10) {
		for n := range 10 {
			seen[seed.Derive("fleet", n)] = true
			seen[seed.Derive("fleet", n)] = true
			seen[seed.Derive("aim", n)] = true
		}
	}
	if len(seen) != 200 {
		t.Errorf("got %d different seeds, want 200", len(seen))
	}
}

func TestACloneIsTheSameGameAndGoesItsOwnWay(t *testing.T) {
	g := ready(t, "")
	play(t, g, "C1")
	clone := g.Clone()
	g.Concede(game.Concession{Side: game.One})
	if clone.Over() || len(clone.Moves()) != 1 || !reflect.DeepEqual(g.Clone(), g) {
		t.Errorf("the clones are %+v and %+v", clone, g.Clone())
	}
}

func TestAViewGroupsShotsIntoVolleys(t *testing.T) {
	shots := []game.Shot{{By: game.One}, {By: game.One}, {By: game.Two}, {By: game.Two}, {By: game.One}}
	for firing, want := range map[rules.Firing][]int{rules.Again: {1, 1, 1, 1, 1}, rules.Salvo: {2, 2, 1}, "2": {2, 2, 1}} {
		var sizes []int
		for _, volley := range (game.View{Rules: rules.Set{Firing: firing}, Shots: shots}).Volleys() {
			sizes = append(sizes, len(volley))
		}
		if !slices.Equal(sizes, want) {
			t.Errorf("firing=%s: got %v, want %v", firing, sizes, want)
		}
	}
}
