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
	scripts := slices.Repeat([]script{shortest.script}, mostTries)
	for i := range scripts {
		scripts[i].seed += runner.Seed(i)
	}
	if f.isSlow {
		scripts = scripts[:1]
	}
	runs, again := j.playUntil(scripts, 1, f.isLike)
	isAnother := func(other *Fault) bool { return other != f && f.isLike(other) }
	if len(again) == 0 && shortest == f && !slices.ContainsFunc(faultsOf(j.runs), isAnother) {
		j.verdict.giveUp(stage, f)
		return
	}
	shortest.needsLuck = len(again) < len(runs)
	// A refused line can do no damage, so if the game then fails to end, the fault is in how it ends.
	if stage == Firing && shortest.isOfTheEnd {
		stage, shortest.trickRule = End, ""
		if shortest.Stage == Computer {
			shortest.Rule, shortest.Expected = nobodyFires, "the end of the game"
		}
	}
	shortest.explain(stage)
	j.verdict.charge(stage, shortest)
}

func (f *Fault) isLike(other *Fault) bool {
	return other.check == f.check
}

// shrink looks for fewer lines that fail in the same way. It leaves out a stretch of mistakes or of shots at
// a time, and halves the stretch when none can go. It counts its tries, so it may stop short of the shortest.
func (j *judge) shrink(f *Fault) *Fault {
	tries := 48
	if f.isSlow {
		tries = min(len(f.script.tricks), 2*together)
	}
	for _, linesOf := range []func(*Fault) []int{func(f *Fault) []int { return f.script.tricks }, (*Fault).shotLines} {
		for size := len(linesOf(f)); size > 0 && tries > 0; {
			var scripts []script
			for stretch := range slices.Chunk(linesOf(f), size) {
				scripts = append(scripts, f.script.without(stretch...))
			}
			runs, found := j.playUntil(scripts[:min(len(scripts), tries)], 1, f.isLike)
			tries -= len(runs)
			if len(found) > 0 {
				f = found[0]
				size = min(size, len(linesOf(f)))
			} else {
				size = (size + 1) / 2 % size
			}
		}
	}
	return f
}

// shotLines lists the good shots of the last game that come before the fault.
func (f *Fault) shotLines() (lines []int) {
	for i := f.game.firstLine; i < len(f.script.lines)-1 && f.Stage != End; i++ {
		if len(squaresIn(f.script.lines[i])) == 1 && !slices.Contains(f.script.tricks, i) {
			lines = append(lines, i)
		}
	}
	return lines
}
