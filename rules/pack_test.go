package rules_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

func parse(t testing.TB, text string) rules.Set {
	t.Helper()
	set, err := rules.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

var (
	// This fleet passes the test of area, and is more than the search can settle.
	hopeless = "size=14x14 touch=no fleet=" + strings.Repeat("9,", 9) + "8,7"
	tight    = []string{
		"size=2 fleet=2,2",
		"size=3 touch=no fleet=3,3",
		"size=7 touch=no fleet=4,3,3,2,2,2,1,1,1,1",
		"size=10 fleet=" + strings.Repeat("5,", 20),
		"size=20 fleet=" + strings.Repeat("20,", 20),
		"size=26 touch=no fleet=" + strings.Repeat("12,", 20),
		"size=15x14 fleet=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,14,13,12,11,10",
		"size=26 touch=no fleet=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20",
	}
)

func TestAFleetThatPassesCheckFitIsAlwaysPlaced(t *testing.T) {
	for _, text := range tight {
		set := parse(t, text)
		if err := set.CheckFit(); err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		for seed := range uint64(2) {
			fleet, err := set.RandomFleet(nil, rngFrom(seed))
			if err != nil || set.CheckFleet(fleet) != nil {
				t.Errorf("%s, seed %d: %v, %v", text, seed, fleet, err)
			}
		}
	}
}

func TestAFleetThatCannotFitIsRefused(t *testing.T) {
	for text, want := range map[string]error{
		"size=3 touch=no fleet=3,3,1":    rules.ErrNoFit,
		"size=4 fleet=5":                 rules.ErrNoFit,
		"size=2 fleet=2,2,1":             rules.ErrNoFit,
		"size=6 fleet=4,4,4,4,4,4,4,4,4": rules.ErrNoFit,
		hopeless:                         rules.ErrTooTight,
	} {
		set := parse(t, text)
		_, err := set.RandomFleet(nil, rngFrom(1))
		if !errors.Is(err, want) || !errors.Is(set.CheckFit(), want) {
			t.Errorf("%s: got %v and %v, want %v", text, err, set.CheckFit(), want)
		}
	}
}

func TestShipsPlacedByHandCanLeaveNoRoom(t *testing.T) {
	set := parse(t, "size=3 touch=no fleet=Middle:1,Long:3")
	if _, err := set.RandomFleet([]ship.Ship{placement("Middle", "B2")}, rngFrom(1)); !errors.Is(err, rules.ErrNoFit) {
		t.Errorf("got %v, want %v", err, rules.ErrNoFit)
	}
}

func TestNoSideIsFavouredOverItsMirrorImage(t *testing.T) {
	var lean struct{ down, right, upright int }
	set, rng := rules.Classic(), rngFrom(2)
	const fleets = 10_000
	sign := func(n int) int { return max(-1, min(n, 1)) }
	for range fleets {
		fleet, _ := set.RandomFleet(nil, rng)
		for _, s := range fleet {
			lean.down += sign(s.Bow.Row + s.Stern.Row - 11)
			lean.right += sign(s.Bow.Col + s.Stern.Col - 11)
			lean.upright += sign(s.Stern.Row - s.Bow.Row - (s.Stern.Col - s.Bow.Col))
		}
	}
	// Chance alone gives a standard deviation of about 220.
	if max(lean.down, -lean.down, lean.right, -lean.right, lean.upright, -lean.upright) > 800 {
		t.Errorf("50,000 ships lean %+v", lean)
	}
}

func BenchmarkRandomFleet(b *testing.B) {
	for name, text := range map[string]string{"classic": "classic", "russian": "russian", "twenty5s": tight[3], "mixed": tight[6], "notouch": tight[7], "hopeless": hopeless} {
		set, rng := parse(b, text), rngFrom(1)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				set.RandomFleet(nil, rng)
			}
		})
	}
}

func TestAFleetThatDoesNotFitIsToldWhy(t *testing.T) {
	crowded, _ := rules.Parse("size=2 fleet=2,2,2")
	err := crowded.CheckFit()
	if err == nil || !strings.HasSuffix(err.Error(), "does not fit on a board of 2x2") {
		t.Errorf("on an empty board: %v", err)
	}
	set, _ := rules.Parse("size=3 fleet=3,3 touch=no")
	middle := ship.New(set.Fleet[0].Name, space.Coord{Row: 2, Col: 1}, space.Coord{Row: 2, Col: 3})
	_, err = set.RandomFleet([]ship.Ship{middle}, game.Seed(1).Rand())
	if err == nil || !strings.HasSuffix(err.Error(), "around the ships already placed without touching") {
		t.Errorf("around a ship: %v", err)
	}
}

func TestAShipMayBeAsLongAsTheLargestBoard(t *testing.T) {
	if _, err := rules.Parse("size=26 fleet=26"); err != nil {
		t.Error(err)
	}
}
