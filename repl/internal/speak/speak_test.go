package speak_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// battle returns a game in which you have hit at C1 and missed at A4, and the enemy has hit your Tug.
func battle(t *testing.T) scene.Scene {
	t.Helper()
	r, err := record.Read(strings.NewReader(`battleship record 1
		rules size=4 fleet=Tug:2
		player 1 human
		player 2 computer easy
		1 place Tug A1-A2
		2 place Tug C1-C2
		1 fire A4
		2 fire A2
		1 fire C1`))
	if err != nil {
		t.Fatal(err)
	}
	you := r.Game.View(game.One)
	return scene.Scene{Boards: [2]scene.Board{
		{Owner: "enemy", Whose: "Enemy", View: game.View{Rules: you.Rules, Side: game.Two, Shots: you.Shots}},
		{Owner: "you", Whose: "Your", View: you, Open: true},
	}}
}

var voice speak.Voice

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestAPercentageIsNeverRoundedToNeverOrAlways(t *testing.T) {
	for share, want := range map[float64]string{0: "0%", 0.00001: "0.1%", 0.214: "21.4%", 0.99999: "99.9%", 1: "100%"} {
		if got := speak.Percent(share); got != want {
			t.Errorf("%v: got %s, want %s", share, got, want)
		}
	}
}

func TestThousandsAreSetApartByCommas(t *testing.T) {
	for n, want := range map[float64]string{999: "999", 1000: "1,000", 30093975536: "30,093,975,536"} {
		if got := speak.Thousands(n); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestADurationHasMinutesFromSixtySecondsOn(t *testing.T) {
	for seconds, want := range map[int]string{59: "59 seconds", 60: "1 minute 0 seconds", 121: "2 minutes 1 second"} {
		if got := speak.Duration(time.Duration(seconds) * time.Second); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestTheBoardsAreReadWithHitsBeforeMisses(t *testing.T) {
	wantLines(t, voice.Boards(battle(t)),
		"Enemy waters: Hit at C1. Miss at A4. The rest is untried.", "Your fleet:", "The Tug on A1 to A2, 1 hit.")
}

func TestAFewSquaresAreEachNamed(t *testing.T) {
	s := battle(t)
	rowA := s.Rules().Size.Coords()[:4]
	if got, want := speak.Describe(s.Boards[1], rowA), "Tug hit at A2. Tug at A1. Water at A3 and A4."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachShipIsReadForBothFleets(t *testing.T) {
	wantLines(t, voice.Fleets(battle(t)), "The Tug, 2 squares: enemy afloat, yours 1 hit.")
}

func TestATrendIsTheLatestTenValues(t *testing.T) {
	wantLines(t, voice.Trend([]int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}), "2, 3, 4, 5, 6, 7, 8, 9, 10, 11.")
}
