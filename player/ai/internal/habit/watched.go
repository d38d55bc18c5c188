package habit

import (
	"math"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/ship"
)

// These describe an opponent who watches. Times are shares of the board's squares.
const (
	keenness = 15   // how strongly they prefer a late placement
	recall   = 0.85 // how much of their impression outlasts a game
	unseen   = 0.6  // how late a placement seems that was never fired into
)

// whereShotsCameLate is the theory that ships hide where the shots have lately been slow to come.
func (h *history) whereShotsCameLate() *places {
	h.watched = h.fixed(Even)
	return h.watched
}

// addShots notes when each placement was first fired into, in one game.
func (h *history) addShots(shots []space.Coord) {
	if len(shots) == 0 || h.watched == nil {
		return
	}
	times := make([]float64, len(h.used))
	for at := range times {
		times[at] = math.Inf(1)
	}
	for n, c := range shots {
		times[odds.SquareOf(h.size, c)] = float64(n+1) / float64(len(times))
	}
	for length, placements := range h.placements {
		for _, placement := range placements {
			slot := odds.Slot(h.size, placement)
			first := math.Inf(1)
			for at := range odds.SquaresOf(h.size, length, slot) {
				first = min(first, times[at])
			}
			if math.IsInf(first, 1) {
				first = unseen
			}
			h.lateness[length][slot] = recall*h.lateness[length][slot] + (1-recall)*first
		}
	}
	h.weigh(h.watched, func(size board.Size, placement ship.Ship) float64 {
		return math.Exp(keenness * h.lateness[placement.Length()][odds.Slot(size, placement)])
	})
}
