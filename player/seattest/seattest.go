// Package seattest is the tests that every player.Seat must pass, wherever its
// game is kept.
package seattest

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
)

// Open starts a game under some rules between two people, Red and Blue, with no
// ship placed. It returns their seats. Red is side One, and fires first.
type Open func(t *testing.T, set rules.Set) (red, blue player.Seat)

// Run runs the whole suite.
func Run(t *testing.T, open Open) {
	for _, test := range []struct {
		name string
		run  func(*testing.T, Open)
	}{
		{"a game goes from placing through battle to its result", playsAGame},
		{"a refusal changes nothing", refusesAndChangesNothing},
		{"a hidden fleet makes no difference to the other seat", hidesTheFleet},
		{"a resignation needs no turn", resignsOutOfTurn},
		{"changing a state does not change the game", handsOutCopies},
		{"two players play every rule set to its end", playsEveryRuleSet},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, open) })
	}
}

func playsAGame(t *testing.T, open Open) {
	red, blue := open(t, beginner())
	s := look(t, blue)
	if s.Phase != player.Placing || !s.MustMove || s.Side != game.Two || s.Players.One.Name != "Red" {
		t.Errorf("at the start Blue sees %+v", s)
	}
	do(t, red, arrange("A1-A2 B1-B3"))
	if s := look(t, red); s.Phase != player.Placing || s.MustMove {
		t.Errorf("while Blue places, Red sees %+v", s)
	}
	do(t, blue, arrange("C1-C2 D1-D3"))
	if s := look(t, red); s.Phase != player.Battle || !s.MustMove || s.Turn != game.One || s.Result.Enemy != nil {
		t.Errorf("before the first shot Red sees %+v", s)
	}
	for i, square := range strings.Fields("C1 A4 C2 B4 D1 C4 D2 D4 D3") {
		if i%2 == 0 {
			do(t, red, fire(square))
		} else {
			do(t, blue, fire(square))
		}
	}
	s = look(t, blue)
	got := fmt.Sprintf("%s %v %d %v %v", s.Phase, s.MustMove, s.Result.Winner, s.Result.Enemy, s.Shots[7:])
	if want := "over false 1 [A1-A2 B1-B3] [D4 miss D3 sunk Submarine]"; got != want {
		t.Errorf("at the end Blue sees %s, want %s", got, want)
	}
}

func refusesAndChangesNothing(t *testing.T, open Open) {
	red, blue := open(t, beginner())
	refuse := func(seat player.Seat, a player.Action, want error) {
		t.Helper()
		before := []player.State{look(t, red), look(t, blue)}
		if err := seat.Do(t.Context(), a); !errors.Is(err, want) {
			t.Errorf("%+v: got %v, want %v", a, err, want)
		}
		if after := []player.State{look(t, red), look(t, blue)}; !reflect.DeepEqual(before, after) {
			t.Errorf("%+v changed %+v to %+v", a, before, after)
		}
	}
	refuse(red, arrange("A1-A2 A2-C2"), rules.ErrOverlap)
	do(t, red, arrange("A1-A2 B1-B3"))
	refuse(red, fire("A1"), game.ErrNotReady)
	do(t, blue, arrange("C1-C2 D1-D3"))
	refuse(blue, fire("A1"), game.ErrNotYourTurn)
	refuse(red, fire("E5"), rules.ErrOffBoard)
	refuse(red, fire("A1 A2"), rules.ErrVolleySize)
	do(t, red, fire("A1"))
	do(t, blue, fire("A1"))
	refuse(red, fire("A1"), rules.ErrRepeat)
	refuse(red, arrange("C1-C2 D1-D3"), game.ErrStarted)
	do(t, blue, player.Resign{})
	refuse(red, fire("A2"), game.ErrOver)
	refuse(red, player.Resign{}, game.ErrOver)
}

func hidesTheFleet(t *testing.T, open Open) {
	var seen []player.State
	for _, hidden := range []string{"C1-C2 D1-D3", "B1-C1 A2-A4"} {
		red, _ := battle(t, open, hidden)
		do(t, red, fire("C1"))
		seen = append(seen, look(t, red))
	}
	if !reflect.DeepEqual(seen[0], seen[1]) || len(seen[0].Shots) != 1 {
		t.Errorf("after the same answer Red sees\n%+v or\n%+v", seen[0], seen[1])
	}
}

func resignsOutOfTurn(t *testing.T, open Open) {
	red, blue := battle(t, open, "C1-C2 D1-D3")
	do(t, red, fire("A1"))
	do(t, red, player.Resign{})
	result := look(t, blue).Result
	if result.Winner != game.Two || result.Concession != (game.Concession{Side: game.One}) {
		t.Errorf("the result is %+v", result)
	}
}

func handsOutCopies(t *testing.T, open Open) {
	red, _ := battle(t, open, "C1-C2 D1-D3")
	do(t, red, fire("C1"))
	s := look(t, red)
	want := fmt.Sprintf("%+v", s)
	clear(s.Fleet)
	clear(s.Shots)
	clear(s.Rules.Fleet)
	if got := fmt.Sprintf("%+v", look(t, red)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func playsEveryRuleSet(t *testing.T, open Open) {
	for _, name := range rules.Names() {
		set, _ := rules.Named(name)
		red, blue := open(t, set)
		seat, other := red, blue
		for state := look(t, seat); state.Phase != player.Over; state = look(t, seat) {
			if state.MustMove {
				do(t, seat, choose(ai.New(ai.Medium, game.Seed(state.Side), ai.Habits{}), state))
			}
			seat, other = other, seat
		}
		r, b := look(t, red), look(t, blue)
		if !slices.Equal(r.Shots, b.Shots) || r.Result.Winner != b.Result.Winner || r.Result.Concession.Side != 0 {
			t.Errorf("%s: Red sees %+v, and Blue %+v", name, r, b)
		}
	}
}

// Move has p make the next move in a seat: its fleet, or else a volley.
func Move(t *testing.T, seat player.Seat, p player.Player) {
	t.Helper()
	do(t, seat, choose(p, look(t, seat)))
}

func choose(p player.Player, state player.State) player.Action {
	if len(state.Fleet) == 0 {
		fleet, _ := p.Place(state.Rules)
		return player.Arrange{Fleet: fleet}
	}
	volley, _ := p.Aim(state.View)
	return player.Fire{Volley: volley}
}

func beginner() rules.Set {
	set, _ := rules.Named("beginner")
	return set
}

// arrange places a beginner's fleet, given as placements such as "A1-A2 B1-B3".
func arrange(placements string) player.Action {
	fleet, _ := notation.ReadPlacements(placements)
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
	state, err := seat.State(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return state
}
