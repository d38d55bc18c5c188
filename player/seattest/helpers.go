package seattest

import (
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
)

func beginner() rules.Set {
	set, _ := rules.Named("beginner")
	return set
}

// arrange places a beginner's fleet, given as berths such as "A1-A2 B1-B3".
func arrange(berths string) player.Action {
	fleet, _ := notation.ReadBerths(berths)
	for i := range fleet {
		fleet[i].Name = beginner().Fleet[i].Name
	}
	return player.Arrange{Fleet: fleet}
}

func fire(squares string) player.Action {
	volley, _ := space.ParseList(squares)
	return player.Fire{Volley: volley}
}

// battle opens a beginner's game that is ready for Red's first shot.
func battle(t *testing.T, open Open, blueFleet string) (red, blue player.Seat) {
	t.Helper()
	red, blue = open(t, beginner())
	do(t, red, arrange("A1-A2 B1-B3"))
	do(t, blue, arrange(blueFleet))
	return red, blue
}

func do(t *testing.T, seat player.Seat, a player.Action) {
	t.Helper()
	if err := seat.Do(t.Context(), a); err != nil {
		t.Fatalf("%+v: %v", a, err)
	}
}

func look(t *testing.T, seat player.Seat) player.State {
	t.Helper()
	state, err := seat.State(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	return state
}
