package accept

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samber/lo"
)

// Stage is one of the five steps in which the game is built.
type Stage int

// The stages, in order.
const (
	Menu Stage = iota + 1
	Placing
	Firing
	Computer
	End
)

// Stages is how many there are.
const Stages = int(End)

// String is "Stage 3, Firing".
func (s Stage) String() string {
	titles := []string{Menu: "Menu", Placing: "Placing", Firing: "Firing", Computer: "The computer", End: "The end"}
	return fmt.Sprintf("Stage %d, %s", int(s), titles[s])
}

// Outcome is how a program did at one stage.
type Outcome int

// The outcomes.
const (
	NotReached Outcome = iota // because of a fault at an earlier stage. It earns nothing
	Passed
	Failed
	NotFollowed // kata could not tell, so it has no mark
)

// Summary says how a stage did, after its name, unless it has passed or failed.
func (o Outcome) Summary() string {
	texts := map[Outcome]string{NotReached: ": not reached", NotFollowed: ": no mark, since kata could not follow it"}
	return texts[o]
}

// Verdict is how a program did at each stage.
type Verdict struct {
	Outcome [Stages + 1]Outcome
	Fault   [Stages + 1]*Fault // that each has failed by, if it has
	lostAt  *Fault             // where kata first could not follow
}

// Passes reports whether a stage was seen to work, and had no fault.
func (v Verdict) Passes(s Stage) bool {
	return v.Outcome[s] == Passed
}

// Faults lists those of the stages up to some last one, in order.
func (v Verdict) Faults(last Stage) []*Fault {
	return lo.Compact(v.Fault[:last+1])
}

// Count returns how many of the stages up to some last one pass.
func (v Verdict) Count(last Stage) int {
	return lo.Count(v.Outcome[:last+1], Passed)
}

// IsMarked reports whether every stage up to some last one has a mark.
func (v Verdict) IsMarked(last Stage) bool {
	return !slices.Contains(v.Outcome[:last+1], NotFollowed)
}

// NotFollowedText says where kata lost the game, and what can be done about that.
func (v Verdict) NotFollowedText() string {
	text := "kata could not follow this game, so some stages have no mark. Play it by hand.\n"
	if v.lostAt != nil {
		const advice = "kata follows a game best if it asks, draws and tells as the brief shows.\n"
		text += "\n" + v.lostAt.evidence() + "\n" + advice
	}
	return text
}

// charge fails a stage, unless it has failed already.
func (v *Verdict) charge(s Stage, f *Fault) {
	f.Stage, v.Fault[s], v.Outcome[s] = s, cmp.Or(v.Fault[s], f), Failed
}

// giveUp leaves a stage with no mark, unless it has failed. The place where kata was lost may be nil.
func (v *Verdict) giveUp(s Stage, at *Fault) {
	if v.Outcome[s] != Failed {
		v.Outcome[s] = NotFollowed
	}
	v.lostAt = cmp.Or(v.lostAt, at)
}
