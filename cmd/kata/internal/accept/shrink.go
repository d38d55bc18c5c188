package accept

import (
	"slices"

	"github.com/samber/lo"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// prove fails a stage, if a fault can be seen again. It shows the shortest exchange that it can find.
func (j *judge) prove(stage Stage, f *Fault) {
	if j.verdict.Outcome[stage] == Failed {
		return
	}
	shortest := j.shrink(f)
	// The same seed shows that it fails again, and others show whether it always does. A program whose
	// randomness kata cannot supply may need many tries.
	tries := 32
	if f.isSlow {
		tries = 1
	}
	reseeded := func(i int) script {
		return script{seed: shortest.script.seed + runner.Seed(i), lines: shortest.script.lines}
	}
	runs, again := j.playUntil(lo.Times(tries, reseeded), 1, f.isLike)
	if len(again) == 0 && shortest == f && !slices.ContainsFunc(lo.Without(faultsOf(j.runs), f), f.isLike) {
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

// shrink looks for fewer lines that fail in the same way. It leaves out a stretch of mistakes or of shots at
// a time, and halves the stretch when none can go. It counts its tries, so it may stop short of the shortest.
func (j *judge) shrink(f *Fault) *Fault {
	tries := 48
	if f.isSlow {
		tries = min(len(f.script.tricks()), 2*together)
	}
	trickLines := func(f *Fault) []int { return f.script.tricks() }
	for _, linesOf := range []func(*Fault) []int{trickLines, (*Fault).shotLines} {
		for size := len(linesOf(f)); size > 0 && tries > 0; {
			stretches := lo.Take(lo.Chunk(linesOf(f), size), tries)
			scripts := lo.Map(stretches, func(lines []int, _ int) script { return f.script.without(lines...) })
			runs, found := j.playUntil(scripts, 1, f.isLike)
			tries -= len(runs)
			if len(found) > 0 {
				f, size = found[0], min(size, len(linesOf(found[0])))
			} else {
				size = (size + 1) / 2 % size
			}
		}
	}
	return f
}

// shotLines lists the good shots of the last game that come before the fault.
func (f *Fault) shotLines() []int {
	return lo.FilterMap(lo.DropRight(f.script.lines, 1), func(l line, i int) (int, bool) {
		return i, i >= f.game.firstLine && f.Stage != End && len(squaresIn(l.text)) == 1 && !l.isTrick
	})
}
