package habit

import (
	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// history is the fleets seen so far, as counts. Its tables go by ship length.
type history struct {
	size       board.Size
	placements [rules.MaxSide + 1][]ship.Ship
	ships      [rules.MaxSide + 1]float64
	times      odds.Weights // how often each placement was used
	used       []float64    // by square: how often a ship lay there
	squares    float64      // the sum of used
	familiar   []familiarPlaces
	lateness   odds.Weights // a fading mean of when each placement was first fired into
	watched    *places      // the theory that ships hide there, if it is held
}

// Game is what was learned from one.
type Game struct {
	Fleet []ship.Ship   // the opponent's
	Shots []space.Coord // that were fired at it, in order, if they are known
}

// places is a weight for each placement, with the totals of flat and upright ones.
type places struct {
	weights odds.Weights
	totals  [rules.MaxSide + 1][2]float64
}

// familiarPlaces is the theory that ships keep within reach of where they have lain.
type familiarPlaces struct {
	*places
	reach int
}

func newHistory(set rules.Set, seen []Game) *history {
	h := &history{size: set.Size, used: make([]float64, set.Size.Rows*set.Size.Cols)}
	want := func(length int) {
		if h.placements[length] == nil {
			h.placements[length] = ship.Class{Length: length}.Berths(h.size)
		}
	}
	for _, class := range set.Fleet {
		want(class.Length)
	}
	for _, g := range seen {
		for _, s := range g.Fleet {
			want(s.Length())
		}
	}
	h.times = h.table()
	h.lateness = h.table()
	return h
}

func (h *history) table() odds.Weights {
	table := make(odds.Weights, len(h.placements))
	for length, placements := range h.placements {
		if placements != nil {
			table[length] = make([]float64, 2*len(h.used))
		}
	}
	return table
}

func (h *history) fixed(weight PlacementWeight) *places {
	p := &places{weights: h.table()}
	h.weigh(p, weight)
	return p
}

func (h *history) nearEarlierShips(reach int) *places {
	p := h.fixed(Even)
	h.familiar = append(h.familiar, familiarPlaces{p, reach})
	return p
}

func (h *history) weigh(p *places, weight PlacementWeight) {
	for length, placements := range h.placements {
		p.totals[length] = [2]float64{}
		for _, placement := range placements {
			slot := odds.Slot(h.size, placement)
			weight := weight(h.size, placement)
			p.weights[length][slot] = weight
			p.totals[length][slot%2] += weight
		}
	}
}

func (h *history) add(fleet []ship.Ship) {
	for _, s := range fleet {
		h.ships[s.Length()]++
		h.times[s.Length()][odds.Slot(h.size, s)]++
		for _, c := range s.Squares() {
			h.used[odds.SquareOf(h.size, c)]++
			h.squares++
		}
	}
	for _, theory := range h.familiar {
		h.weigh(theory.places, h.reuseWeight(theory.reach))
	}
}

// reuseWeight likes a placement as much as its least worn square. A square is fully
// worn once the squares within reach have had their fair share of ships.
func (h *history) reuseWeight(reach int) PlacementWeight {
	const benefitOfTheDoubt = 0.5 // in ships
	rows, cols := h.size.Rows, h.size.Cols
	worn := make([]float64, len(h.used))
	share := h.squares / float64(len(h.used))
	for at := range worn {
		had, fair := benefitOfTheDoubt, benefitOfTheDoubt
		for row := max(0, at/cols-reach); row < min(rows, at/cols+reach+1); row++ {
			for col := max(0, at%cols-reach); col < min(cols, at%cols+reach+1); col++ {
				had += h.used[row*cols+col]
				fair += share
			}
		}
		worn[at] = min(1, had/fair)
	}
	return func(_ board.Size, placement ship.Ship) float64 {
		least := 1.0
		for row := placement.Bow.Row - 1; row < placement.Stern.Row; row++ {
			for _, w := range worn[row*cols+placement.Bow.Col-1 : row*cols+placement.Stern.Col] {
				if w < least {
					least = w
				}
			}
		}
		return least * least
	}
}
