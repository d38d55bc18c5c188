package mutant

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/contain"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/gotool"
)

// suite is the tests of one package.
type suite struct {
	whole *run
	alone []*run // one for each test
}

// run is a way to run a test program, and how it goes when there is no fault.
type run struct {
	program, dir string
	test         string // or none, for all of them

	steady  bool // it passed every time
	reaches map[site]bool
	steps   int
	took    time.Duration
}

func newSuite(program, dir string, tests []string) *suite {
	s := &suite{whole: &run{program: program, dir: dir}}
	for _, test := range tests {
		s.alone = append(s.alone, &run{program: program, dir: dir, test: test})
	}
	return s
}

// bench is a copy of the planted code for one run at a time, since tests may write files.
type bench struct {
	*gotool.Module
	planted gosrc.Files
}

// passes makes a run, in a folder that nothing has been left in.
func (b bench) passes(ctx context.Context, r *run, limit time.Duration, settings ...string) (bool, error) {
	if err := b.Become(b.planted); err != nil {
		return false, err
	}
	cmd := exec.Command(r.program, "-test.failfast", "-test.paniconexit0")
	if r.test != "" {
		cmd.Args = append(cmd.Args, "-test.run=^"+r.test+"$")
	}
	cmd.Dir = filepath.Join(b.Dir, r.dir)
	cmd.Env = append(cmd.Environ(), settings...)
	ran, err := contain.Run(ctx, cmd, contain.Limits{Time: limit, Output: gotool.MaxOutput})
	return ran.Success, err
}

// rehearse makes a run some times with no fault, and notes how it goes.
func (b bench) rehearse(ctx context.Context, r *run, times int) (err error) {
	log := filepath.Join(b.Scratch, "log")
	defer os.Remove(log)
	r.steady = true
	for i := 0; i < times && r.steady && err == nil; i++ {
		start := time.Now()
		r.steady, err = b.passes(ctx, r, 3*gotool.TestLimit, logVariable+"="+log)
		r.took = max(r.took, time.Since(start))
	}
	r.reaches = map[site]bool{}
	logged, _ := os.ReadFile(log)
	for line := range strings.Lines(string(logged)) {
		var what string
		var number int
		fmt.Sscan(line, &what, &number)
		if what == "site" {
			r.reaches[site(number)] = true
		} else {
			r.steps = max(r.steps, number)
		}
	}
	return err
}

// notices reports whether a run fails on a mutant, or takes far longer than it should.
func (b bench) notices(ctx context.Context, r *run, m *Mutant) (bool, error) {
	passed, err := b.passes(ctx, r, 3*time.Second+10*r.took,
		fmt.Sprint(activeVariable, "=", m.id), fmt.Sprint(stepsVariable, "=", 200_000+20*r.steps))
	return !passed, err
}
