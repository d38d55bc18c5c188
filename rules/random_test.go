package rules_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

func TestARandomFleetIsWholeAndLegal(t *testing.T) {
	for _, name := range rules.Names() {
		set, _ := rules.Named(name)
		for seed := range uint64(20) {
			fleet, err := set.RandomFleet(nil, rngFrom(seed))
			if err == nil {
				err = set.CheckFleet(fleet)
			}
			if err != nil {
				t.Fatalf("%s, seed %d: %v: %v", name, seed, fleet, err)
			}
			if !slices.EqualFunc(fleet, set.Fleet, func(s ship.Ship, class ship.Class) bool { return s.Name == class.Name }) {
				t.Fatalf("%s, seed %d: the ships of %#v are out of order", name, seed, fleet)
			}
		}
	}
}

func TestAShipThatIsTooLongForTheBoardIsAnError(t *testing.T) {
	set, _ := rules.Parse("size=3 fleet=4")
	if fleet, err := set.RandomFleet(nil, rngFrom(1)); !errors.Is(err, rules.ErrNoFit) {
		t.Errorf("got %v, %v; want %v", fleet, err, rules.ErrNoFit)
	}
}

func TestARandomFleetKeepsTheShipsAlreadyPlaced(t *testing.T) {
	set, cruiser := rules.Classic(), placement("Cruiser", "E4-E7")
	for seed := range uint64(20) {
		fleet, _ := set.RandomFleet([]ship.Ship{cruiser}, rngFrom(seed))
		if err := set.CheckFleet(fleet); err != nil || fleet[0] != cruiser {
			t.Fatalf("got %v (%v), want a legal fleet that starts with %v", fleet, err, cruiser)
		}
	}
}

func TestTheSeedDecidesTheFleet(t *testing.T) {
	one, _ := rules.Classic().RandomFleet(nil, rngFrom(1))
	same, _ := rules.Classic().RandomFleet(nil, rngFrom(1))
	other, _ := rules.Classic().RandomFleet(nil, rngFrom(2))
	if !slices.Equal(one, same) || slices.Equal(one, other) {
		t.Errorf("seeds 1, 1 and 2 gave %v, %v and %v", one, same, other)
	}
}

func TestEveryPlacementOccurs(t *testing.T) {
	set, _ := rules.Parse("size=4x5 fleet=3,2")
	seen, rng := map[ship.Ship]bool{}, rngFrom(1)
	for range 2000 {
		fleet, _ := set.RandomFleet(nil, rng)
		for _, s := range fleet {
			seen[s] = true
		}
	}
	const forLong, forShort = 22, 31 // the ways for each ship to lie on that board
	if want := forLong + forShort; len(seen) != want {
		t.Errorf("2,000 fleets used %d different placements, want %d", len(seen), want)
	}
}

// The long ship can lie along four edges, which each leave the short one 7 placements, or in two middle
// lines, which leave it 4. That is 36 layouts. Choosing the long ship's place first would favour the last 8.
func TestEveryLayoutIsEquallyLikely(t *testing.T) {
	set := rules.Set{
		Size:  board.Size{Rows: 3, Cols: 3},
		Fleet: []ship.Class{{Name: "Long", Length: 3}, {Name: "Short", Length: 2}},
	}
	const layouts, each = 36, 1000
	counts, rng := map[string]int{}, rngFrom(1)
	for range layouts * each {
		fleet, _ := set.RandomFleet(nil, rng)
		if len(fleet) != 2 {
			t.Fatalf("got %v, want two ships", fleet)
		}
		counts[fmt.Sprint(fleet)]++
	}
	for layout, n := range counts {
		if n < each*0.85 || n > each*1.15 {
			t.Errorf("%v came up %d times, want about %d", layout, n, each)
		}
	}
}

func TestATightFleetIsStillPlaced(t *testing.T) {
	set, _ := rules.Classic().With(rules.OptionFleet, "5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5,5")
	fleet, _ := set.RandomFleet(nil, rngFrom(1))
	if err := set.CheckFleet(fleet); err != nil {
		t.Errorf("twenty 5s on 10x10: %v", err)
	}
}
