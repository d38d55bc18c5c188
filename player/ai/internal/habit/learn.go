package habit

import (
	"cmp"
	"math"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

const (
	// fade discounts the evidence of each older game, since people change.
	fade = 0.96
	// doubt is the weight always left for a fleet that follows no theory.
	doubt = 0.02
)

// option is one answer to a question about the opponent, and the belief that it
// starts with.
type option struct{ value, prior float64 }

// directions are the shares of ships that lie upright.
func directions() []option {
	return []option{
		{value: 0.5, prior: 0.96},
		{value: 0.25, prior: 0.01}, {value: 0.75, prior: 0.01},
		{value: 0.02, prior: 0.01}, {value: 0.98, prior: 0.01},
	}
}

// reuses are the shares of ships that lie exactly where one has lain before.
func reuses() []option {
	return []option{{value: 0, prior: 0.96}, {value: 0.35, prior: 0.02}, {value: 0.9, prior: 0.02}}
}

// theory is one guess at an opponent: where, which way, and how repetitive.
type theory struct {
	where          *places
	upright, reuse float64
	prior          float64
	evidence       float64 // the log of the chance it gave to the fleets seen
}

// Learn returns weights for an opponent's next fleet, given the earlier ones,
// oldest first. Each theory is scored by how well it foretold each fleet from
// the ones before, and the weights are the theories' average by that score.
func Learn(set rules.Set, expectPeople bool, seen []Game) odds.Weights {
	if len(seen) == 0 && !expectPeople {
		return nil
	}
	h := newHistory(set, seen)
	if len(seen) == 0 {
		return h.weights([]theory{{where: h.fixed(guardedWeight(set)), upright: 0.5, prior: 1}}, 0)
	}
	theories := h.theories(set, expectPeople)
	for _, g := range seen {
		for i := range theories {
			t := &theories[i]
			chance := 1.0
			for _, s := range g.Fleet {
				chance *= h.chance(t, s.Length(), odds.Slot(set.Size, s))
			}
			t.evidence = fade*t.evidence + math.Log(chance)
		}
		h.add(g.Fleet)
		h.addShots(g.Shots)
	}
	return h.weights(theories, doubt)
}

// belief is one answer to the question of where an opponent likes ships.
type belief struct {
	where *places
	prior float64
}

func (h *history) beliefs(set rules.Set, expectPeople bool) []belief {
	const slight = 0.005
	var beliefs []belief
	if expectPeople {
		beliefs = []belief{
			{where: h.fixed(Even), prior: 0.25},
			{where: h.fixed(Outward(0.5)), prior: 0.15},
			{where: h.fixed(Outward(1)), prior: 0.32},
			{where: h.fixed(guardedWeight(set)), prior: 0.25},
			{where: h.whereShotsCameLate(), prior: slight},
		}
	} else {
		beliefs = []belief{
			{where: h.fixed(Even), prior: 0.96},
			{where: h.fixed(Outward(0.5)), prior: slight},
			{where: h.fixed(Outward(1)), prior: slight},
		}
	}
	for _, where := range []*places{
		h.fixed(Outward(2)), h.fixed(Outward(-2)), h.fixed(Only(OnRim, 0.1)), h.fixed(Only(OnRim, 0.005)),
		h.nearEarlierShips(0), h.nearEarlierShips(1),
	} {
		beliefs = append(beliefs, belief{where: where, prior: slight})
	}
	return beliefs
}

func (h *history) theories(set rules.Set, expectPeople bool) (theories []theory) {
	for _, place := range h.beliefs(set, expectPeople) {
		for _, upright := range directions() {
			for _, reuse := range reuses() {
				theories = append(theories, theory{
					where:   place.where,
					upright: upright.value,
					reuse:   reuse.value,
					prior:   place.prior * upright.prior * reuse.prior,
				})
			}
		}
	}
	return theories
}

// chance is how likely a theory thinks one placement, for a ship of its length.
func (h *history) chance(t *theory, length, slot int) float64 {
	ways := [2]float64{1 - t.upright, t.upright}
	totals := t.where.totals[length]
	chance := t.where.weights[length][slot] * ways[slot%2] / (totals[0]*ways[0] + totals[1]*ways[1])
	if h.ships[length] == 0 {
		return chance
	}
	return (1-t.reuse)*chance + t.reuse*h.times[length][slot]/h.ships[length]
}

// weights averages some theories, each by how far it is believed.
func (h *history) weights(theories []theory, doubt float64) odds.Weights {
	const leastBelief = 1e-3 // a theory with less is left out
	best := slices.MaxFunc(theories, func(a, b theory) int { return cmp.Compare(a.evidence, b.evidence) })
	beliefs := make([]float64, len(theories))
	total := 0.0
	for i, t := range theories {
		beliefs[i] = t.prior * math.Exp(t.evidence-best.evidence)
		total += beliefs[i]
	}
	weights := h.placements.table(h.size)
	for length, placements := range h.placements {
		for _, placement := range placements {
			slot := odds.Slot(h.size, placement)
			weight := doubt
			for i := range theories {
				if belief := beliefs[i] / total; belief > leastBelief {
					weight += belief * h.chance(&theories[i], length, slot) * float64(len(placements))
				}
			}
			weights[length][slot] = weight
		}
	}
	return weights
}

// history is the fleets seen so far, as counts. Its tables go by ship length.
type history struct {
	size       board.Size
	placements placementsByLength
	ships      [rules.MaxSide + 1]float64
	times      odds.Weights // how often each placement was used
	used       []float64    // by square: how often a ship lay there
	squares    float64      // the sum of used
	familiar   []familiarPlaces
	lateness   *Lateness // of Expert's own shots
	watched    *places   // the theory that ships hide there, if it is held
}

// Game is what Expert saw of its opponent in one game.
type Game struct {
	Fleet  []ship.Ship   // the opponent's
	Shots  []space.Coord // that were fired at it, in order, if they are known
	Search []space.Coord // the opponent's own shots, but for those that went to finish a ship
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
	classes := slices.Clone(set.Fleet)
	for _, g := range seen {
		for _, s := range g.Fleet {
			classes = append(classes, ship.Class{Length: s.Length()})
		}
	}
	h := &history{size: set.Size, used: make([]float64, set.Size.Rows*set.Size.Cols)}
	h.placements = placementsOf(h.size, classes)
	h.times = h.placements.table(h.size)
	return h
}

// placementsByLength lists every placement, for each length of ship that is in use.
type placementsByLength [rules.MaxSide + 1][]ship.Ship

func placementsOf(size board.Size, classes []ship.Class) (all placementsByLength) {
	for _, class := range classes {
		if all[class.Length] == nil {
			all[class.Length] = class.Berths(size)
		}
	}
	return all
}

// table returns a weight of 0 for each placement.
func (all *placementsByLength) table(size board.Size) odds.Weights {
	table := make(odds.Weights, len(all))
	for length, placements := range all {
		if placements != nil {
			table[length] = make([]float64, 2*size.Rows*size.Cols)
		}
	}
	return table
}

// fixed is the theory that ships lie by some weight, whatever has been seen.
func (h *history) fixed(weight PlacementWeight) *places {
	p := &places{weights: h.placements.table(h.size)}
	h.weigh(p, weight)
	return p
}

func (h *history) nearEarlierShips(reach int) *places {
	p := h.fixed(Even)
	h.familiar = append(h.familiar, familiarPlaces{places: p, reach: reach})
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

// These describe an opponent who watches where Expert fires.
const (
	watcherKeenness = 15
	watcherRecall   = 0.85
)

// whereShotsCameLate is the theory that ships hide where the shots have lately been slow to come.
func (h *history) whereShotsCameLate() *places {
	h.lateness = newLateness(h.size, h.placements, watcherRecall)
	h.watched = h.fixed(Even)
	return h.watched
}

// addShots notes the shots that Expert fired in one game.
func (h *history) addShots(shots []space.Coord) {
	if len(shots) > 0 && h.watched != nil {
		h.lateness.See(shots)
		h.weigh(h.watched, h.lateness.Weight(watcherKeenness))
	}
}
