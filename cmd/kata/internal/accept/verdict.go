package accept

import "slices"

// Outcome is how a program did at one stage.
type Outcome int

// The outcomes.
const (
	NotReached Outcome = iota // because of a fault at an earlier stage. It earns nothing
	Passed
	Failed
	NotFollowed // kata could not tell, so it has no mark
)

// Verdict is how a program did at each stage.
type Verdict struct {
	outcomes [Stages + 1]Outcome
	faults   [Stages + 1]*Fault
	lostAt   *Fault // where kata first could not follow
}

// Outcome returns that of one stage.
func (v Verdict) Outcome(s Stage) Outcome {
	return v.outcomes[s]
}

// Fault returns the one that a stage has failed by, if it has.
func (v Verdict) Fault(s Stage) *Fault {
	return v.faults[s]
}

// Passes reports whether a stage was seen to work, and had no fault.
func (v Verdict) Passes(s Stage) bool {
	return v.outcomes[s] == Passed
}

// Faults lists those of the stages up to some last one, in order.
func (v Verdict) Faults(last Stage) []*Fault {
	return only(v.faults[:last+1], func(f *Fault) bool { return f != nil })
}

// Count returns how many of the stages up to some last one pass.
func (v Verdict) Count(last Stage) int {
	return len(only(v.outcomes[:last+1], func(o Outcome) bool { return o == Passed }))
}

// IsMarked reports whether every stage up to some last one has a mark.
func (v Verdict) IsMarked(last Stage) bool {
	return !slices.Contains(v.outcomes[:last+1], NotFollowed)
}

// NotFollowedText says where kata lost the game, and what can be done about that.
func (v Verdict) NotFollowedText() string {
	text := "kata could not follow this game, so some stages have no mark. Play it by hand.\n"
	if v.lostAt == nil {
		return text
	}
	const advice = "kata follows a game best if it asks, draws and tells as the brief shows.\n"
	return text + "\n" + v.lostAt.evidence() + "\n" + advice
}

// Summary says how a stage did, after its name, unless it has passed or failed.
func (o Outcome) Summary() string {
	switch o {
	case NotReached:
		return ": not reached"
	case NotFollowed:
		return ": no mark, since kata could not follow it"
	}
	return ""
}

func (v *Verdict) pass(s Stage) {
	if v.outcomes[s] == NotReached {
		v.outcomes[s] = Passed
	}
}

// charge fails a stage, unless it has failed already. The fault may be nil.
func (v *Verdict) charge(s Stage, f *Fault) {
	if f != nil && v.faults[s] == nil {
		f.Stage = s
		v.faults[s], v.outcomes[s] = f, Failed
	}
}

// giveUp leaves a stage with no mark, unless it has failed. The place where kata was lost may be nil.
func (v *Verdict) giveUp(s Stage, at *Fault) {
	if v.faults[s] == nil {
		v.outcomes[s] = NotFollowed
	}
	if v.lostAt == nil {
		v.lostAt = at
	}
}
