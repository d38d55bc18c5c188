package mutant

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// suite is the tests of one package.
type suite struct {
	whole *run
	alone []*run // one for each test
}

// run is a way to run a test program, and how it goes when there is no fault.
type run struct {
	program runner.Program
	dir     string
	test    string // or none, for all of them
	skip    []runner.Test

	steady  bool // it passed every time
	reaches map[site]bool
	steps   int
	took    time.Duration
}

func newSuite(program runner.Program, dir string, tests []string, skip []runner.Test) *suite {
	s := &suite{whole: &run{program: program, dir: dir, skip: skip}}
	for _, test := range tests {
		s.alone = append(s.alone, &run{program: program, dir: dir, test: test, skip: skip})
	}
	return s
}

// worker is a copy of the planted code for one run at a time, since tests may write files.
type worker struct {
	*runner.Folder
}

func (b worker) passes(ctx context.Context, r *run, limit time.Duration, settings ...string) (bool, error) {
	tests := runner.Tests{Program: r.program, Dir: r.dir, Skip: r.skip, Env: settings, FailFast: true, Time: limit}
	if r.test != "" {
		tests.Names = []string{r.test}
	}
	o, err := b.RunTests(ctx, tests)
	return o.Success, err
}

// runBaseline makes a run some times with no fault, and notes how it goes.
func (b worker) runBaseline(ctx context.Context, r *run, times int) (err error) {
	log := filepath.Join(b.Home, "kata.log")
	r.steady = true
	r.reaches = map[site]bool{}
	for i := 0; i < times && r.steady && err == nil; i++ {
		start := time.Now()
		r.steady, err = b.passes(ctx, r, 3*runner.TestTime, logVariable+"="+log)
		r.took = max(r.took, time.Since(start))
		r.note(b.Read(log))
	}
	return err
}

func (r *run) note(log string) {
	for line := range strings.Lines(log) {
		var what string
		var number int
		fmt.Sscan(line, &what, &number)
		if what == "site" {
			r.reaches[site(number)] = true
		} else {
			r.steps = max(r.steps, number)
		}
	}
}

// notices reports whether a run fails on a mutant, or takes far longer than it should.
func (b worker) notices(ctx context.Context, r *run, m *Mutant) (bool, error) {
	passed, err := b.passes(ctx, r, 3*time.Second+10*r.took,
		fmt.Sprint(activeVariable, "=", m.id), fmt.Sprint(stepsVariable, "=", 200_000+20*r.steps))
	return !passed, err
}
