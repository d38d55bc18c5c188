package odds

import (
	"math"
	"slices"
)

// doubt is how near an estimate may come to 0 or to 1, unless it is proven.
const doubt = 0.001

// CalibratedChances returns estimated chances that are fit to show. They are 0 or 1 only where that is
// proven, and those of the untried squares add up to the ship squares that are left.
func (p *Position) CalibratedChances() []float64 {
	chances := p.Chances()
	possible := p.possible(chances)
	forced := p.forced()
	left := -len(p.hits)
	for _, s := range p.ships {
		left += s.length
	}
	var open []int
	for at := range chances {
		row, col := at/p.Size.Cols, at%p.Size.Cols
		switch {
		case p.answers[at].shot > 0:
			chances[at] = 1
		case !possible[at]:
			chances[at] = 0
		case p.wall.has(row, col), forced[at]: // every placement of some ship lies there, or of some hit
			chances[at] = 1
			left--
		default:
			open = append(open, at)
		}
	}
	scaleToTotal(chances, open, left)
	return chances
}

// possible finds the squares that some placement may cover. Only an estimate that went through
// every cover can rule out a placement that fits the answers.
func (p *Position) possible(chances []float64) []bool {
	possible := make([]bool, len(chances))
	for _, placement := range p.Placements {
		for at := placement.First; at < placement.End; at += placement.Step {
			possible[at] = !p.scratch.listed || chances[at] > 0
		}
	}
	return possible
}

// forced finds the squares that lie in every placement over some hit.
func (p *Position) forced() []bool {
	forced := make([]bool, len(p.Tried))
	for _, hit := range p.hits {
		for _, at := range p.commonTo(hit) {
			forced[at] = true
		}
	}
	return forced
}

// commonTo lists the squares that lie in every placement over a hit.
func (p *Position) commonTo(hit Square) (common []Square) {
	for i := range p.Wounded() {
		placement := &p.Placements[i]
		if !placement.Covers(hit) {
			continue
		}
		if common == nil {
			for at := placement.First; at < placement.End; at += placement.Step {
				common = append(common, at)
			}
		}
		if common = slices.DeleteFunc(common, func(at Square) bool { return !placement.Covers(at) }); len(common) == 1 {
			break // only the hit itself is left
		}
	}
	return common
}

// scaleToTotal multiplies the odds on some squares by whatever makes their chances add up to a total.
func scaleToTotal(chances []float64, squares []int, total int) {
	if total == 0 || total == len(squares) {
		for _, at := range squares {
			chances[at] = float64(min(total, 1))
		}
		return
	}
	scaled := func(at int, by float64) float64 {
		chance := min(max(chances[at], doubt/1000), 1-doubt/1000)
		return min(max(by*chance/(by*chance+1-chance), doubt), 1-doubt)
	}
	low, high := 1e-12, 1e12 // the multiplier is found by halving this range
	for range 50 {
		middle := math.Sqrt(low * high)
		sum := 0.0
		for _, at := range squares {
			sum += scaled(at, middle)
		}
		if sum < float64(total) {
			low = middle
		} else {
			high = middle
		}
	}
	for _, at := range squares {
		chances[at] = scaled(at, low)
	}
}
