package rules

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/battleship/battleship/rules/internal/packing"
	"github.com/battleship/battleship/ship"
)

// maxDeals is how many fair deals may fail before a fleet counts as tight.
// The tightest built-in fleet, russian, needs about 4,000 on average.
const maxDeals = 80_000

// CheckFit reports whether the fleet can be placed, with ErrNoFit or
// ErrTooTight. If it can, RandomFleet always places it on an empty board.
func (s Set) CheckFit() error {
	_, err := s.search(nil, fixedRNG(), packing.Thorough)
	return err
}

// pack places a tight fleet by a search. Should that be unlucky, it repeats
// the very search that CheckFit made.
func (s Set) pack(placed []ship.Ship, rng *rand.Rand) ([]ship.Ship, error) {
	fleet, err := s.search(placed, rng, packing.Quick)
	if errors.Is(err, ErrTooTight) {
		return s.search(placed, fixedRNG(), packing.Thorough)
	}
	return fleet, err
}

func fixedRNG() *rand.Rand {
	return rand.New(rand.NewPCG(1, 1))
}

func (s Set) search(placed []ship.Ship, rng *rand.Rand, effort packing.Effort) ([]ship.Ship, error) {
	fleet, fit := packing.Search(s.Size, s.margin(), placed, s.Unplaced(placed), rng, effort)
	where := fmt.Sprintf("on a board of %v", s.Size)
	if len(placed) > 0 {
		where = "around the ships already placed"
	}
	if s.Touch == NoTouching {
		where += " without touching"
	}
	switch fit {
	case packing.Impossible:
		return nil, fmt.Errorf("%w %s", ErrNoFit, where)
	case packing.GaveUp:
		return nil, fmt.Errorf("%w %s", ErrTooTight, where)
	}
	return fleet, nil
}
