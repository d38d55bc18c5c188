package odds

import "slices"

// Negligible is the chance below which a placement may be taken to be impossible.
const Negligible = 1e-9

// Wounded returns the placements that lie over hits.
func (p *Position) Wounded() []Placement { return p.Placements[:p.wounded] }

// Unhit returns the other placements.
func (p *Position) Unhit() []Placement { return p.Placements[p.wounded:] }

// WasListed reports whether the last estimate went through every cover, as a quick one does.
func (p *Position) WasListed() bool { return p.scratch.listed }

// Hits returns the squares that have been hit.
func (p *Position) Hits() []Square { return p.hits }

// UnhitLengths lists the lengths of the ships that may be unhit, shortest first.
func (p *Position) UnhitLengths() (lengths []int) {
	for k := range p.kinds {
		if slices.ContainsFunc(p.free(k), func(b Placement) bool { return b.Chance > Negligible }) {
			lengths = append(lengths, p.kinds[k].length)
		}
	}
	slices.Sort(lengths)
	return lengths
}

// Chances returns, for each square, the chance that a ship lies on it.
func (p *Position) Chances() []float64 {
	chances := make([]float64, len(p.Tried))
	for i := range p.Placements {
		b := &p.Placements[i]
		for at := b.First; at < b.End; at += b.Step {
			chances[at] += b.Chance
		}
	}
	return chances
}
