package mutant

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// About half of all faults stop a game from being played at all. A test that checks no answer,
// and asks only that a game ends, notices those. So they count only along with subtler ones.

// breakagesEach is how many such faults count, for each subtler one that is noticed.
const breakagesEach = 2

// Plays runs a game, and says how far it gets. More is further.
type Plays func(ctx context.Context, folder *runner.Folder, game runner.Command) (progress int, err error)

// discountBreakages plays the game with each fault that was noticed, until it is plain that they
// all count. For the game with no fault, progress is given nil.
func discountBreakages(
	r *runner.Runner, files gosrc.Files, tried []*Mutant, progress func(worker, *Mutant) (int, error),
) error {
	noticed := slices.DeleteFunc(slices.Clone(tried), func(m *Mutant) bool { return m.Verdict != Noticed })
	var usual int
	err := onEveryCore(r, files, []*Mutant{nil}, func(b worker, _ *Mutant) (err error) {
		usual, err = progress(b, nil)
		return err
	})
	if err != nil {
		return err
	}
	var subtle atomic.Int64
	excess := func() int { return len(noticed) - (1+breakagesEach)*int(subtle.Load()) }
	err = onEveryCore(r, files, noticed, func(b worker, m *Mutant) error {
		if excess() <= 0 {
			return nil
		}
		got, err := progress(b, m)
		if m.breaks = got < usual; !m.breaks {
			subtle.Add(1)
		}
		return err
	})
	breakages := slices.DeleteFunc(slices.Clone(noticed), func(m *Mutant) bool { return !m.breaks })
	for i := 0; i < excess() && err == nil; i++ {
		breakages[i].Verdict = Discounted
	}
	return err
}
