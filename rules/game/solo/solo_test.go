package solo_test

import (
	"errors"
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/ship"
)

func squares(text string) []space.Coord {
	list, _ := space.ParseList(text)
	return list
}

// boats returns rules for a 2x2 board with a boat of one square on each of some squares.
func boats(firing rules.Firing, where string) (rules.Set, []ship.Ship) {
	set := rules.Set{Size: board.Size{Rows: 2, Cols: 2}, Touch: rules.MayTouch, Firing: firing}
	var fleet []ship.Ship
	for _, c := range squares(where) {
		name := ship.Name("Boat" + c.String())
		set.Fleet = append(set.Fleet, ship.Class{Name: name, Length: 1})
		fleet = append(fleet, ship.New(name, c, c))
	}
	return set, fleet
}

func TestTheShooterFiresAgainAndAgainUntilTheFleetIsSunk(t *testing.T) {
	set, fleet := boats(rules.Single, "B1")
	g, _ := solo.New("test", set, fleet)
	for _, step := range []struct {
		square string
		want   error
	}{{"A1", nil}, {"A1", rules.ErrRepeat}, {"A2", nil}, {"B1", nil}, {"B2", game.ErrOver}} {
		if _, err := g.Fire(squares(step.square)); !errors.Is(err, step.want) {
			t.Errorf("%s: got %v, want %v", step.square, err, step.want)
		}
	}
	if winner, _ := g.Winner(); winner != game.One || len(g.Moves()) != 3 {
		t.Errorf("side %d has won, after %v", winner, g.Moves())
	}
}

func TestASalvoHasAShotForEachShipUntilTheSquaresRunOut(t *testing.T) {
	set, fleet := boats(rules.Salvo, "A1 A2 B1")
	g, _ := solo.New("test", set, fleet)
	if _, err := g.Fire(squares("A1 A2 B2")); err != nil {
		t.Fatal(err)
	}
	if got := g.View().Due; got != 1 {
		t.Errorf("%d shots are due, want 1", got)
	}
}

func TestShootStopsAtTheLastShipOrAnIllegalShot(t *testing.T) {
	set, fleet := boats(rules.Single, "B1")
	inOrder := func(v game.View) ([]space.Coord, error) { return v.Untried()[:1], nil }
	if v, err := solo.Shoot(inOrder, set, fleet); len(v.Shots) != 3 || err != nil {
		t.Errorf("got %v, %v; want three shots", v.Shots, err)
	}
	stuck := func(game.View) ([]space.Coord, error) { return squares("A1"), nil }
	if _, err := solo.Shoot(stuck, set, fleet); !errors.Is(err, rules.ErrRepeat) {
		t.Errorf("got %v, want %v", err, rules.ErrRepeat)
	}
}
