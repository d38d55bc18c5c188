package runner

import (
	"context"
	"time"
)

// stepTime is how long each command that builds a project may take.
const stepTime = 2 * time.Minute

// RunSteps runs some commands that build a project, and stops at the first that fails.
func (f *Folder) RunSteps(ctx context.Context, steps [][]string, unaltered bool) (Result, error) {
	for _, step := range steps {
		ran, err := f.Run(ctx, Command{Args: step, Limits: Limits{Time: stepTime}, Unaltered: unaltered})
		if err != nil || !ran.Success {
			return ran, err
		}
	}
	return Result{Success: true}, nil
}

// Script is a test command in any language. All that is known of its tests is its exit status.
type Script struct {
	Builds    [][]string
	Command   []string
	Time      time.Duration
	Seed      Seed
	Unaltered bool // as in a Command
}

// WholeSuite stands for a test, where single ones cannot be told apart.
const WholeSuite = "the test command"

// RunScript runs a test command on a fresh copy of the folder's files.
func (f *Folder) RunScript(ctx context.Context, s Script) (r Results, err error) {
	if err := f.runner.cores.Acquire(ctx, 1); err != nil {
		return r, err
	}
	defer f.runner.cores.Release(1)
	if err := f.Sync(f.files); err != nil {
		return r, err
	}
	ran, err := f.RunSteps(ctx, s.Builds, s.Unaltered)
	if err != nil || !ran.Success {
		return Results{Unbuilt: []string{"."}, Detail: firstLines(ran.Output)}, err
	}
	ran, err = f.Run(ctx,
		Command{Args: s.Command, Limits: Limits{Time: s.Time}, Seed: s.Seed, NoPauses: true, Unaltered: s.Unaltered})
	if ran.Success {
		return Results{Passed: []Test{{Dir: ".", Name: WholeSuite}}}, err
	}
	r = Results{Failed: []Test{{Dir: ".", Name: WholeSuite}}, Detail: firstLines(ran.Output)}
	r.Stopped = ran.Stopped == TimeLimit || ran.Stopped == OutputLimit
	if ran.Trouble() != "" && !r.Stopped {
		r.Breach = "your test " + ran.Trouble()
	}
	return r, err
}
