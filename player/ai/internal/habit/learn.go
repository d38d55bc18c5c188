package habit

import (
	"cmp"
	"math"
	"slices"

	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules"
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
	return []option{{0.5, 0.96}, {0.25, 0.01}, {0.75, 0.01}, {0.02, 0.01}, {0.98, 0.01}}
}

// reuses are the shares of ships that lie exactly where one has lain before.
func reuses() []option {
	return []option{{0, 0.96}, {0.35, 0.02}, {0.9, 0.02}}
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
		return h.weights([]theory{{where: h.fixed(wary(set)), upright: 0.5, prior: 1}}, 0)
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
			{where: h.fixed(wary(set)), prior: 0.25},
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

func (h *history) weights(theories []theory, doubt float64) odds.Weights {
	best := slices.MaxFunc(theories, func(a, b theory) int { return cmp.Compare(a.evidence, b.evidence) })
	beliefs := make([]float64, len(theories))
	total := 0.0
	for i, t := range theories {
		beliefs[i] = t.prior * math.Exp(t.evidence-best.evidence)
		total += beliefs[i]
	}
	weights := h.table()
	for length, placements := range h.placements {
		for _, placement := range placements {
			slot := odds.Slot(h.size, placement)
			weight := doubt
			for i := range theories {
				if belief := beliefs[i] / total; belief > 1e-3 {
					weight += belief * h.chance(&theories[i], length, slot) * float64(len(placements))
				}
			}
			weights[length][slot] = weight
		}
	}
	return weights
}
