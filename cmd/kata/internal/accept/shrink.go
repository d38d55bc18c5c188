package accept

import (
	"slices"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// prove fails a stage, if a fault can be seen again. It shows the shortest exchange that it can find.
func (j *judge) prove(stage Stage, f *Fault) {
	if j.verdict.Fault(stage) != nil {
		return
	}
	shortest := j.shrink(f)
	// The same seed shows that it fails again, and others show whether it always does. A program whose
	// randomness kata cannot supply may need many tries.
	const mostTries = 32
	scripts := slices.Repeat([]script{shortest.script.upTo(shortest.line)}, mostTries)
	for i := 1; i < len(scripts); i++ {
		scripts[i].seed += runner.Seed(i)
	}
	if f.isSlow {
		scripts = scripts[:1]
	}
	failsAgain := func(run *referee) bool { return run.faultLike(shortest) != nil }
	runs := j.playAll(scripts, func(runs []*referee) bool { return slices.ContainsFunc(runs, failsAgain) })
	isSeenElsewhere := slices.ContainsFunc(faultsOf(j.runs), func(other *Fault) bool {
		return other != f && other.check == f.check
	})
	if !slices.ContainsFunc(runs, failsAgain) && shortest == f && !isSeenElsewhere {
		j.verdict.giveUp(stage, f)
		return
	}
	shortest.needsLuck = len(slices.DeleteFunc(runs, failsAgain)) > 0
	// A refused line can do no damage, so if the game then fails to end, the fault is in how it ends.
	if stage == Firing && (shortest.isPastTheEnd || shortest.Stage == End && !shortest.hasRepeat) {
		stage, shortest.trickRule = End, ""
		if shortest.Stage == Computer {
			shortest.Rule, shortest.Expected = nobodyFires, "the end of the game"
		}
	}
	shortest.explain(stage)
	j.verdict.charge(stage, shortest)
}

// faultLike returns a run's fault of the same kind as another, if it has one.
func (ref *referee) faultLike(f *Fault) *Fault {
	for _, other := range ref.faults {
		if other.check == f.check {
			return other
		}
	}
	return nil
}

// shrink looks for fewer lines that fail in the same way. It leaves out a stretch of mistakes or of shots at
// a time, and halves the stretch when none can go. It counts its tries, so it may stop short of the shortest.
func (j *judge) shrink(f *Fault) *Fault {
	tries := 48
	if f.isSlow {
		tries = min(len(f.trickLines()), 2*together)
	}
	for _, linesOf := range []func(*Fault) []int{(*Fault).trickLines, (*Fault).shotLines} {
		for size := len(linesOf(f)); size > 0 && tries > 0; {
			var scripts []script
			for stretch := range slices.Chunk(linesOf(f), size) {
				scripts = append(scripts, f.script.upTo(f.line).without(stretch))
			}
			failsToo := func(run *referee) bool { return run.faultLike(f) != nil }
			hasFailed := func(runs []*referee) bool { return slices.ContainsFunc(runs, failsToo) }
			runs := j.playAll(scripts[:min(len(scripts), tries)], hasFailed)
			tries -= len(runs)
			if i := slices.IndexFunc(runs, failsToo); i >= 0 {
				f = runs[i].faultLike(f)
				size = min(size, len(linesOf(f)))
			} else {
				size = (size + 1) / 2 % size
			}
		}
	}
	return f
}

// trickLines lists the lines of the script, up to the fault, that are the player's mistakes.
func (f *Fault) trickLines() []int {
	return f.script.upTo(f.line).tricks
}

// shotLines lists the good shots of the last game that come before the fault.
func (f *Fault) shotLines() (lines []int) {
	for i := f.gameLine; i < f.line && f.Stage != End; i++ {
		if len(squaresIn(f.script.lines[i])) == 1 && !slices.Contains(f.script.tricks, i) {
			lines = append(lines, i)
		}
	}
	return lines
}
