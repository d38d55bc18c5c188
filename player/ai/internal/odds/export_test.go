package odds

// WasListed reports whether the last estimate went through every cover.
func (p *Position) WasListed() bool {
	return p.scratch.listed
}
