package habit

import (
	"math"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/ship"
)

// Lateness keeps, for each placement, a fading mean of when a shooter first fired into it. Times
// are shares of the board's squares, to suit any board.
type Lateness struct {
	size       board.Size
	recall     float64 // how much of a mean outlasts a game
	placements placementsByLength
	means      odds.Weights
}

// NewLateness returns the lateness of a shooter who has not been seen yet, for some kinds of ship.
func NewLateness(size board.Size, classes []ship.Class, recall float64) *Lateness {
	return newLateness(size, placementsOf(size, classes), recall)
}

func newLateness(size board.Size, placements placementsByLength, recall float64) *Lateness {
	return &Lateness{size: size, recall: recall, placements: placements, means: placements.table(size)}
}

// See adds the shots of one game, in the order that they were fired.
func (l *Lateness) See(shots []space.Coord) {
	const never = 0.6 // how late a placement seems that was not fired into
	times := make([]float64, l.size.Rows*l.size.Cols)
	for at := range times {
		times[at] = math.Inf(1)
	}
	for n, c := range shots {
		times[odds.SquareOf(l.size, c)] = float64(n+1) / float64(len(times))
	}
	for length, placements := range l.placements {
		for _, placement := range placements {
			slot := odds.Slot(l.size, placement)
			first := math.Inf(1)
			for at := range odds.SquaresOf(l.size, length, slot) {
				first = min(first, times[at])
			}
			if math.IsInf(first, 1) {
				first = never
			}
			l.means[length][slot] = l.recall*l.means[length][slot] + (1-l.recall)*first
		}
	}
}

// Weight likes the late placements, and the more so the greater the keenness.
func (l *Lateness) Weight(keenness float64) PlacementWeight {
	return func(size board.Size, placement ship.Ship) float64 {
		return math.Exp(keenness * l.means[placement.Length()][odds.Slot(size, placement)])
	}
}
