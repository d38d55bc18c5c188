package odds

import "slices"

// Negligible is the chance below which a berth may be taken to be impossible.
const Negligible = 1e-9

// Wounded returns the berths that lie over hits.
func (p *Position) Wounded() []Berth { return p.Berths[:p.wounded] }

// Unhit returns the other berths.
func (p *Position) Unhit() []Berth { return p.Berths[p.wounded:] }

// WasListed reports whether the last estimate went through every cover, as a quick one does.
func (p *Position) WasListed() bool { return p.scratch.listed }

// Hits returns the squares that have been hit.
func (p *Position) Hits() []Square { return p.hits }

// UnhitLengths lists the lengths of the ships that may be unhit, shortest first.
func (p *Position) UnhitLengths() (lengths []int) {
	for k := range p.kinds {
		if slices.ContainsFunc(p.free(k), func(b Berth) bool { return b.Chance > Negligible }) {
			lengths = append(lengths, p.kinds[k].length)
		}
	}
	slices.Sort(lengths)
	return lengths
}

// Chances returns, for each square, the chance that a ship lies on it.
func (p *Position) Chances() []float64 {
	chances := make([]float64, len(p.Tried))
	for i := range p.Berths {
		b := &p.Berths[i]
		for at := b.First; at < b.End; at += b.Step {
			chances[at] += b.Chance
		}
	}
	return chances
}
