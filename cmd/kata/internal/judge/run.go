package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/contain"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/gotool"
)

// run says how to run some of a program's tests.
type run struct {
	program  program
	tests    []string
	data     gosrc.Files // put in the folder that they run in
	variant  course.Variant
	failFast bool
	limit    time.Duration // if less than the judge's
}

// run runs tests. If they are stopped without having had the processor for much of
// their time, the machine may be to blame, so they get a longer try.
func (j *Judge) run(ctx context.Context, r run) (outcome, error) {
	if r.program.complaints != "" {
		return outcome{ending: unbuilt, detail: r.program.complaints}, nil
	}
	if err := j.cores.Acquire(ctx, 1); err != nil {
		return outcome{}, err
	}
	defer j.cores.Release(1)
	limit := min(cmp.Or(r.limit, j.Limit), j.Limit)
	o, err := execute(ctx, r, limit)
	if err == nil && o.ending == timedOut && o.worked < limit/2 {
		o, err = execute(ctx, r, 3*limit)
	}
	return o, errors.Join(err, ctx.Err())
}

// execute gives each run a fresh folder, so that none can leave word for the next.
func execute(ctx context.Context, r run, limit time.Duration) (outcome, error) {
	dir, err := os.MkdirTemp(filepath.Dir(r.program.path), "run")
	if err != nil {
		return outcome{}, err
	}
	defer os.RemoveAll(dir)
	if err := r.data.Write(dir); err != nil {
		return outcome{}, err
	}
	cmd := exec.Command(r.program.path, "-test.v=test2json", "-test.paniconexit0",
		fmt.Sprint("-test.failfast=", r.failFast), "-test.run=^("+strings.Join(r.tests, "|")+")$")
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(),
		"BATTLESHIP_HOME="+filepath.Join(dir, "home"), fmt.Sprint(course.VariantVariable, "=", r.variant))
	ran, err := contain.Run(ctx, cmd, contain.Limits{Time: limit, Output: gotool.MaxOutput})
	if err != nil {
		return outcome{}, fmt.Errorf("this machine cannot run the tests that it built: %w", err)
	}
	o := read(ran.Output, r.tests, ran.Success, ran.Stopped)
	o.worked = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	answers, _ := os.ReadFile(filepath.Join(dir, course.ProbeFile))
	o.answers = string(answers)
	return o, nil
}
