package aim

import (
	"cmp"
	"math"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules/game"
)

// Appraisal is what Expert makes of one square of a volley.
type Appraisal struct {
	Loss    float64     // the shots that it wastes on average, beside Instead
	Chance  float64     // of a hit, as estimated
	Instead space.Coord // Expert's own choice
}

// These turn merit into shots lost. They were set so that the losses of the other levels add up
// to their true distance from Expert; see docs/coach.md.
const (
	steepness = 2.0 // a square that is nearly as good loses almost nothing
	delayed   = 0.7 // the worth of hunting while a ship is wounded
)

// Appraise returns an appraisal for each square of a volley, in its order. Call Study first. The
// squares are weighed from the best down, each knowing of those before, as Expert would have chosen.
func (s *Shooter) Appraise(volley []space.Coord) []Appraisal {
	chances := s.Chances()
	appraisals := make([]Appraisal, len(volley))
	left := slices.Clone(volley)
	for len(left) > 0 {
		choice := s.choose()
		finish := s.finishingMerit()
		waste := s.wasteOf(finish)
		next := slices.MinFunc(left, func(a, b space.Coord) int {
			return cmp.Compare(waste[odds.SquareOf(s.Size, a)], waste[odds.SquareOf(s.Size, b)])
		})
		if slices.Contains(left, choice.Coord(s.Size)) {
			next = choice.Coord(s.Size)
		}
		at := odds.SquareOf(s.Size, next)
		loss := max(0, waste[at]-waste[choice]) / max(odds.Negligible, 1-waste[choice])
		appraisals[slices.Index(volley, next)] = Appraisal{
			Loss:    max(0, min(loss, 1-chances[at])), // only a miss can be wasted
			Chance:  chances[at],
			Instead: choice.Coord(s.Size),
		}
		left = slices.DeleteFunc(left, func(c space.Coord) bool { return c == next })
		s.Tried[at] = true
		s.discount(at)
	}
	return appraisals
}

// wasteOf says how much of a shot each square would waste: all of it, if it does nothing for the
// hunt or for any wounded ship, and none if it is the best for either.
func (s *Shooter) wasteOf(finish heat) heat {
	unhit := 0.0
	for _, placement := range s.Unhit() {
		unhit += placement.Chance
	}
	worth := min(1, unhit) * (1 - (1-delayed)*slices.Max(finish))
	hunt := s.asShares(slices.Clone(s.huntHeat))
	waste := make(heat, len(hunt))
	for at := range waste {
		waste[at] = math.Pow((1-worth*hunt[at])*(1-finish[at]), steepness)
	}
	return waste
}

// finishingMerit sets each square beside the best for the same hit. Every wounded ship must be
// sunk some time, so it does not matter which is taken first.
func (s *Shooter) finishingMerit() heat {
	merit := make(heat, len(s.Tried))
	var near heat
	for _, hit := range s.Hits() {
		afloat := 0.0
		near.reset(len(s.Tried))
		for i := range s.Wounded() {
			placement := &s.Placements[i]
			if placement.Hits < placement.Length && placement.Chance > 0 && placement.Covers(hit) {
				near.add(placement, placement.Chance)
				afloat += placement.Chance
			}
		}
		if afloat == 0 {
			continue
		}
		for at, share := range s.asShares(near) {
			merit[at] = max(merit[at], min(1, afloat)*share)
		}
	}
	return merit
}

// asShares makes each untried square's figure a share of the largest, and the rest 0.
func (s *Shooter) asShares(h heat) heat {
	for at := range h {
		if s.Tried[at] {
			h[at] = 0
		}
	}
	if most := slices.Max(h); most > 0 {
		for at := range h {
			h[at] /= most
		}
	}
	return h
}

// netLead is how much more surely one square is in the net for the shortest ship than another.
func (s *Shooter) netLead(a, b odds.Square) float64 {
	if len(s.lengths) == 0 || s.lengths[0] == 1 {
		return 0
	}
	s.net.compute(&s.Position, s.lengths[0])
	return s.net.chanceIn(int(a)) - s.net.chanceIn(int(b))
}

// Edge is the ways in which Expert's first choice is better than another square.
type Edge struct {
	Shortest  int  // the length of the shortest ship that may be unhit, or 0
	Finishing bool // the choice could be part of a wounded ship
	RivalToo  bool // the other square could be too
	Favoured  bool // it is the likelier, given where this opponent likes to hide
	Hunts     bool // it does more to find the unhit ships
	Shorter   bool // it is the likelier to hold the shortest ship
	Netted    bool // it is more surely in the net for that ship
}

// Compare sets Expert's first choice beside a rival.
func (s *Shooter) Compare(v game.View, style Style, rival space.Coord) Edge {
	const clearly = 1.02
	s.Study(v, style)
	choice := s.choose()
	other := odds.SquareOf(s.Size, rival)
	chances := s.Chances()
	e := Edge{
		Finishing: s.woundedHeat[choice] > 0,
		RivalToo:  s.woundedHeat[other] > 0,
		Favoured:  style.Weights != nil && chances[choice] > clearly*chances[other],
		Hunts:     s.huntHeat[choice] > clearly*s.huntHeat[other],
		Netted:    s.netLead(choice, other) > 0.01,
	}
	if len(s.lengths) > 0 {
		e.Shortest = s.lengths[0]
		short := make(heat, len(chances))
		for _, placement := range s.Unhit() {
			if int(placement.Length) == e.Shortest {
				short.add(&placement, placement.Chance)
			}
		}
		e.Shorter = short[choice] > clearly*short[other]
	}
	return e
}
