package aim

import (
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules/game"
)

// How much more a placement is suspected for the hits around it, over its length.
const (
	firstContact   = 0.2
	furtherContact = 0.5
	cornerContact  = 0.05
)

// suspectShelter favours the placements in which the shortest ship would lie alongside other ships.
// They are few, so by the plain odds they are tried last, and a hider who knows it gains most there.
func (s *Shooter) suspectShelter(v game.View) {
	s.sides.reset(len(s.Tried))
	s.corners.reset(len(s.Tried))
	for _, shot := range v.Shots {
		if shot.By == v.Side && shot.Outcome != game.Miss {
			s.countContacts(shot.At)
		}
	}
	placements := s.Unhit()
	for i := range placements {
		if b := &placements[i]; int(b.Length) == s.lengths[0] {
			sides := s.sides.sum(b)
			shelter := firstContact*min(sides, 1) + furtherContact*max(0, sides-1) + cornerContact*s.corners.sum(b)
			b.Chance *= exp(s.style.Suspicion * shelter / float64(b.Length))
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
