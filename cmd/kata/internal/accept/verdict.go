package accept

import (
	"cmp"
	"slices"
)

// Verdict is how a program did at each stage.
type Verdict struct {
	faults  [Stages + 1]*Fault
	reached [Stages + 1]bool
}

// Fault returns the one that was found at a stage, if any was.
func (v Verdict) Fault(s Stage) *Fault {
	return v.faults[s]
}

// Passes reports whether a stage could be tried, and had no fault.
func (v Verdict) Passes(s Stage) bool {
	return v.faults[s] == nil && (s == Menu || v.reached[s])
}

// Faults lists those of the stages up to some last one, in order.
func (v Verdict) Faults(last Stage) []*Fault {
	return slices.DeleteFunc(slices.Clone(v.faults[:last+1]), func(f *Fault) bool { return f == nil })
}

// Count returns how many of the stages up to some last one pass.
func (v Verdict) Count(last Stage) (count int) {
	for s := Menu; s <= last; s++ {
		if v.Passes(s) {
			count++
		}
	}
	return count
}

// charge keeps the shortest fault of each stage.
func (v *Verdict) charge(s Stage, f *Fault) {
	if f != nil {
		f.Stage = s
		v.faults[s] = shorter(v.faults[s], f)
	}
}

// chargeFaults puts each fault down to one stage, so that one slip costs one point.
//
// A fault that follows only plain lines belongs to the stage whose phrase was wrong. After a
// tricky line, such as a diagonal ship, any wrong phrase belongs to the stage that had to deal with
// that line. It is let off if a stage that has already failed could be the cause.
func (j *judge) chargeFaults(v *Verdict) {
	var all []*Fault
	for _, ref := range j.referees {
		all = append(all, ref.faults...)
		for _, s := range ref.reached {
			v.reached[s] = true
		}
	}
	slices.SortStableFunc(all, func(a, b *Fault) int {
		return cmp.Or(len(a.suspects)-len(b.suspects), int(a.seenIn-b.seenIn))
	})
	var failed, failedPlainly [Stages + 1]bool
	for _, f := range all {
		stage := f.chargedTo()
		isOtherCause := func(s Stage) bool { return s != stage && failed[s] }
		isEarlyWin := f.isEarlyWin && failedPlainly[Firing] // as when the computer's ships overlap
		if slices.ContainsFunc(f.suspects, isOtherCause) || f.seenIn != stage && failedPlainly[f.seenIn] || isEarlyWin {
			continue
		}
		v.charge(stage, f)
		failed[stage] = true
		failedPlainly[stage] = failedPlainly[stage] || len(f.suspects) == 0
	}
}
