package runner

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// TestTime is how long the tests of a package may usually take.
const TestTime = 10 * time.Second

// Tests describes a run of a program that was built from a package's tests.
type Tests struct {
	Program  Program
	Names    []string // or none, for all
	Skip     []Test   // of any package
	Dir      string   // of the package, among the folder's files
	Env      []string
	Flags    []string
	FailFast bool
	Time     time.Duration

	Patient   bool // give them a longer try, if a busy machine may be why they were late
	Unaltered bool // as in a Command
}

// RunTests runs tests on a fresh copy of the folder's files, so that no run can leave word for
// the next.
func (f *Folder) RunTests(ctx context.Context, t Tests) (Outcome, error) {
	if t.Program.Complaints != "" {
		return Outcome{Ending: Unbuilt, Detail: t.Program.Complaints}, nil
	}
	if err := f.runner.cores.Acquire(ctx, 1); err != nil {
		return Outcome{}, err
	}
	defer f.runner.cores.Release(1)
	o, err := f.runTestsOnce(ctx, t)
	if err == nil && t.Patient && o.Stopped == TimeLimit && o.CPU < t.Time/2 {
		t.Time *= 3
		return f.runTestsOnce(ctx, t)
	}
	return o, err
}

func (f *Folder) runTestsOnce(ctx context.Context, t Tests) (Outcome, error) {
	if err := f.Sync(f.files); err != nil {
		return Outcome{}, err
	}
	// The tests' own clock can say where they were stuck. Ours is for when they get round it.
	c := t.Program.Command("-test.v=test2json", "-test.paniconexit0",
		fmt.Sprint("-test.failfast=", t.FailFast), fmt.Sprint("-test.timeout=", t.Time))
	c.Limits.Time = t.Time + time.Second
	if len(t.Names) > 0 {
		c.Args = append(c.Args, "-test.run=^("+strings.Join(t.Names, "|")+")$")
	}
	c.Args = append(c.Args, "-test.skip="+skipPattern(t))
	c.Args = append(c.Args, t.Flags...)
	c.Dir = filepath.Join(f.Dir, t.Dir)
	// Collecting garbage less often saves a quarter of the time. Near the limit, Go goes back to it.
	c.Env = slices.Concat(c.Env, t.Env, []string{"GOGC=400", fmt.Sprintf("GOMEMLIMIT=%d", f.Memory()/4*3)})
	c.Unaltered = t.Unaltered
	ran, err := f.Run(ctx, c)
	if err != nil {
		return Outcome{}, err
	}
	if f.runner.Lack() != nil && strings.Contains(ran.Output, disarmedMark) {
		return Outcome{}, refusal("the tests use a part of the game that has files or a terminal")
	}
	return outcomeOf(ran, t), nil
}

// skipPattern names each level of a subtest exactly, so that its neighbours still run.
func skipPattern(t Tests) string {
	var patterns []string
	for _, test := range t.Skip {
		if test.Dir == t.Dir {
			patterns = append(patterns, "^"+strings.ReplaceAll(regexp.QuoteMeta(test.Name), "/", "$/^")+"$")
		}
	}
	return strings.Join(patterns, "|")
}
