package accept

import (
	"context"
	"slices"
	"time"
)

// shrinkTime is the most that is spent on all of a program's faults.
const shrinkTime = 5 * time.Second

func (j *judge) shrinkFaults(ctx context.Context, v *Verdict, limit time.Duration) error {
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for _, f := range v.Faults(End) {
		if f.check != "" && !f.isSlow {
			v.charge(f.Stage, j.shrink(limited, f))
		}
	}
	return ctx.Err()
}

// shrink looks for fewer lines that fail the same check. It leaves out a stretch of them at a time,
// and halves the stretch when none can go. A game has dice, so this may stop short of the shortest.
func (j *judge) shrink(ctx context.Context, f *Fault) *Fault {
	for size := len(f.typed) / 2; size > 0 && ctx.Err() == nil; {
		var scripts []script
		for from := 0; from+size <= len(f.typed); from += size {
			scripts = append(scripts, script{lines: slices.Delete(slices.Clone(f.typed), from, from+size)})
		}
		found := j.shortestLike(ctx, f, scripts)
		if found == nil {
			size /= 2
		} else {
			f = found
			size = max(1, min(size, len(f.typed)/2))
		}
	}
	return f
}

func (j *judge) shortestLike(ctx context.Context, f *Fault, scripts []script) (found *Fault) {
	for batch := range slices.Chunk(scripts, together) {
		runs, err := j.runAll(ctx, batch)
		if err != nil {
			return nil
		}
		for _, r := range runs {
			for _, other := range j.refereeOf(r).faults {
				if other.check == f.check && other.chargedTo() == f.chargedTo() {
					found = shorter(found, other)
				}
			}
		}
		if found != nil {
			break
		}
	}
	return found
}
