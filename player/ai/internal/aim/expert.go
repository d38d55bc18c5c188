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

// guarded is a stance for a style whose weights already favour the shortest ship.
func (st huntWeights) guarded(shortest int, finishing bool) huntWeights {
	switch {
	case shortest == 1:
	case finishing:
		st = huntWeights{shortness: 0.2, remoteness: 0.7, nets: [2]float64{0.35}, hunting: 1.3 * (st.hunting - 0.2)}
	case shortest == 2:
		st = huntWeights{shortness: 1, remoteness: 0.15, nets: [2]float64{1.05, 0.85}}
	}
	return st
}

// finishShort favours a wounded ship's short placements, which sink soonest.
const finishShort = 0.25

// Style is how Expert plays one game.
type Style struct {
	Weights   odds.Weights
	Symmetry  Symmetry
	Guarded   bool    // the opponent chooses their fleet, and may hide where Expert is weak
	Suspicion float64 // from 0 to 1, when guarded: that the shortest ship shelters against another
}

// Expert fires to end the game soonest, which is not always at the likeliest
// square: a miss is worth more where it helps to corner the last ship.
func (s *Shooter) Expert(v game.View, style Style) []space.Coord {
	s.Study(v, style)
	return s.volley(v.Due, s.choose)
}

// walk is how far Expert walks among the covers, when there are too many to list.
const walk = 100

// Study weighs the placements in a view, as Expert does before it chooses.
func (s *Shooter) Study(v game.View, style Style) {
	s.style = style
	s.Read(v, style.Weights)
	s.Estimate()
	s.Refine(walk)
	s.lengths = s.UnhitLengths()
	if style.Guarded && len(s.lengths) > 0 {
		s.suspectShelter(v)
	}
}

// choose returns the best square. It leaves the worth of each square for the hunt in s.free.
func (s *Shooter) choose() odds.Square {
	finishing := s.heatWounded(finishShort)
	if len(s.lengths) == 0 {
		s.free.reset(len(s.Tried))
		return s.best(s.hurt, s.style.Symmetry)
	}
	st := huntWeightsFor(s.lengths[0], finishing)
	if s.style.Guarded {
		st = st.guarded(s.lengths[0], finishing)
	}
	s.heatFree(s.lengths[0], st)
	for i, strength := range st.nets {
		if i < len(s.lengths) && strength != 0 {
			s.favourNet(s.lengths[i], strength)
		}
	}
	if !finishing {
		return s.best(s.free, s.style.Symmetry)
	}
	for at := range s.hurt {
		if s.hurt[at] > 0 {
			s.hurt[at] += st.hunting * s.free[at]
		}
	}
	return s.best(s.hurt, s.style.Symmetry)
}

// heatFree adds up the placements without hits. It does so twice, since a placement's
// worth depends on how hot its hottest square is.
func (s *Shooter) heatFree(shortest int, st huntWeights) {
	s.first.reset(len(s.Tried))
	s.bonus.reset(len(s.Tried))
	s.free.reset(len(s.Tried))
	first := s.first
	placements := s.Unhit()
	worth := worthByLength{shortest: shortest, power: st.shortness}
	for i := range placements {
		b := &placements[i]
		first.add(b, b.Chance*worth.of(b.Length))
	}
	hottest := slices.Max(first)
	for at, h := range first {
		if h > 0 {
			s.bonus[at] = exp(st.remoteness * (1 - h/hottest))
		}
	}
	for i := range placements {
		b := &placements[i]
		top := b.First
		for at := b.First + b.Step; at < b.End; at += b.Step {
			if first[at] > first[top] {
				top = at
			}
		}
		s.free.add(b, b.Chance*worth.of(b.Length)*s.bonus[top])
	}
}

func (s *Shooter) favourNet(length int, strength float64) {
	const usual = 0.7 // the chance of being in the net that earns no favour
	s.net.compute(&s.Position, length)
	for at, h := range s.free {
		if h > 0 {
			s.free[at] = h * exp(strength*(s.net.chanceIn(at)-usual))
		}
	}
}

// exp is close enough to math.Exp between -1 and 1, and several times as fast.
func exp(x float64) float64 {
	x = 1 + x/16
	x *= x
	x *= x
	x *= x
	return x * x
}
