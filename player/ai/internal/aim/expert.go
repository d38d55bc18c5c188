package aim

import (
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules/game"
)

// huntWeights is how Expert values the hunt for unhit ships in one kind of position.
// The figures were tuned together on classic games; see docs/ai.md.
type huntWeights struct {
	shortness  float64    // favours the placements of the shortest ship, which is found last
	remoteness float64    // favours the placements that no good square would cover anyway
	nets       [2]float64 // favour the nets for the shortest ship and the next
	hunting    float64    // the worth of all this beside finishing a wounded ship
}

func huntWeightsFor(shortest int, finishing bool) huntWeights {
	switch {
	case shortest == 1: // no pattern of shots can corner it
		return huntWeights{shortness: 0.7}
	case finishing && shortest <= 2:
		return huntWeights{shortness: -0.5, remoteness: 0.8, nets: [2]float64{0.65}, hunting: 1.4}
	case finishing:
		return huntWeights{shortness: -0.5, remoteness: 0.8, nets: [2]float64{0.65}, hunting: 2.4}
	case shortest <= 2:
		return huntWeights{shortness: 2.15, remoteness: -0.75, nets: [2]float64{0.97, 0.37}}
	}
	return huntWeights{shortness: 2.15, remoteness: 0.25, nets: [2]float64{1.25, 0.37}}
}

// guarded adjusts the weights for a guarded Style, whose placement weights already favour the
// shortest ship.
func (weights huntWeights) guarded(shortest int, finishing bool) huntWeights {
	switch {
	case shortest == 1:
		return weights
	case finishing:
		hunting := 1.3 * (weights.hunting - 0.2)
		return huntWeights{shortness: 0.2, remoteness: 0.7, nets: [2]float64{0.35}, hunting: hunting}
	case shortest == 2:
		return huntWeights{shortness: 1, remoteness: 0.15, nets: [2]float64{1.05, 0.85}}
	}
	return weights
}

// finishShort favours a wounded ship's short placements, which sink soonest.
const finishShort = 0.25

// Style is how Expert plays one game.
type Style struct {
	Weights   odds.Weights
	Spacing   odds.Spacing
	Symmetry  Symmetry
	Guarded   bool    // the opponent chooses their fleet, and may hide where Expert is weak
	Suspicion float64 // from 0 to 1, when guarded: that the shortest ship lies against another
}

// Expert fires to end the game soonest, which is not always at the likeliest
// square: a miss is worth more where it helps to corner the last ship.
func (s *Shooter) Expert(v game.View, style Style) []space.Coord {
	s.Study(v, style)
	return s.volley(v.Due, s.choose)
}

// walkSteps is how far Expert walks among the covers, when there are too many to list.
const walkSteps = 100

// Study weighs the placements in a view, as Expert does before it chooses.
func (s *Shooter) Study(v game.View, style Style) {
	s.style = style
	s.Read(v, style.Weights)
	s.KeepApart(style.Spacing)
	s.Estimate()
	s.Refine(walkSteps)
	s.lengths = s.UnhitLengths()
	if style.Guarded && len(s.lengths) > 0 {
		s.suspectTouching(v)
	}
}

// choose returns the best square. It leaves the worth of each square for the hunt in s.huntHeat.
func (s *Shooter) choose() odds.Square {
	finishing := s.addUpWounded(finishShort)
	if len(s.lengths) == 0 {
		s.huntHeat.reset(len(s.Tried))
		return s.best(s.woundedHeat, s.style.Symmetry)
	}
	weights := huntWeightsFor(s.lengths[0], finishing)
	if s.style.Guarded {
		weights = weights.guarded(s.lengths[0], finishing)
	}
	s.addUpHunt(s.lengths[0], weights)
	for i, strength := range weights.nets {
		if i < len(s.lengths) && strength != 0 {
			s.favourNet(s.lengths[i], strength)
		}
	}
	if !finishing {
		return s.best(s.huntHeat, s.style.Symmetry)
	}
	for at := range s.woundedHeat {
		if s.woundedHeat[at] > 0 {
			s.woundedHeat[at] += weights.hunting * s.huntHeat[at]
		}
	}
	return s.best(s.woundedHeat, s.style.Symmetry)
}

// addUpHunt adds up the placements without hits. It does so twice, since a placement's
// worth depends on how hot its hottest square is.
func (s *Shooter) addUpHunt(shortest int, weights huntWeights) {
	s.first.reset(len(s.Tried))
	s.bonus.reset(len(s.Tried))
	s.huntHeat.reset(len(s.Tried))
	first := s.first
	placements := s.Unhit()
	worth := worthByLength{shortest: shortest, power: weights.shortness}
	for i := range placements {
		placement := &placements[i]
		first.add(placement, placement.Chance*worth.of(placement.Length))
	}
	hottest := slices.Max(first)
	for at, h := range first {
		if h > 0 {
			s.bonus[at] = fastExp(weights.remoteness * (1 - h/hottest))
		}
	}
	for i := range placements {
		placement := &placements[i]
		top := placement.First
		for at := placement.First + placement.Step; at < placement.End; at += placement.Step {
			if first[at] > first[top] {
				top = at
			}
		}
		s.huntHeat.add(placement, placement.Chance*worth.of(placement.Length)*s.bonus[top])
	}
}

// favourNet raises the worth of the squares in the net for ships of one length, and lowers the rest.
func (s *Shooter) favourNet(length int, strength float64) {
	const usual = 0.7 // the chance of being in the net that earns no favour
	s.net.compute(&s.Position, length)
	for at, h := range s.huntHeat {
		if h > 0 {
			s.huntHeat[at] = h * fastExp(strength*(s.net.chanceIn(at)-usual))
		}
	}
}

// fastExp is close enough to math.Exp between -1 and 1, and several times as fast.
func fastExp(x float64) float64 {
	x = 1 + x/16
	x *= x
	x *= x
	x *= x
	return x * x
}

// How much more a placement is suspected for the hits around it, over its length.
const (
	firstContact   = 0.2
	furtherContact = 0.5
	cornerContact  = 0.05
)

// suspectTouching favours the placements in which the shortest ship would lie alongside other ships.
// They are few, so by the plain odds they are tried last, and a hider who knows it gains most there.
func (s *Shooter) suspectTouching(v game.View) {
	s.sides.reset(len(s.Tried))
	s.corners.reset(len(s.Tried))
	for _, shot := range v.Shots {
		if shot.By == v.Side && shot.Outcome != game.Miss {
			s.countContacts(shot.At)
		}
	}
	placements := s.Unhit()
	for i := range placements {
		placement := &placements[i]
		if int(placement.Length) == s.lengths[0] {
			sides := s.sides.sum(placement)
			corners := s.corners.sum(placement)
			contact := firstContact*min(sides, 1) + furtherContact*max(0, sides-1) + cornerContact*corners
			placement.Chance *= fastExp(s.style.Suspicion * contact / float64(placement.Length))
		}
	}
}

// countContacts adds a hit to the count of each square that it touches.
func (s *Shooter) countContacts(hit space.Coord) {
	for _, c := range s.Size.Around(hit) {
		if c.Row == hit.Row || c.Col == hit.Col {
			s.sides[odds.SquareOf(s.Size, c)]++
		} else {
			s.corners[odds.SquareOf(s.Size, c)]++
		}
	}
}
