package judge

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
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

// outcome is one run of tests.
type outcome struct {
	runner.Outcome
	answers string // the probe's, if it ran
	differs bool   // the tests passed, but those answers are not the reference's
}

func (j *Judge) run(ctx context.Context, r run) (outcome, error) {
	folder, err := j.runner.NewFolder(r.data)
	if err != nil {
		return outcome{}, err
	}
	defer folder.Close()
	o, err := folder.RunTests(ctx, runner.Tests{
		Program: r.program.Program, Names: r.tests,
		Env:      []string{fmt.Sprint(r.program.lessons[0].VariantVariable(), "=", r.variant)},
		FailFast: r.failFast, Time: min(cmp.Or(r.limit, j.Limit), j.Limit), Patient: true,
	})
	return outcome{Outcome: o, answers: folder.Read(filepath.Join(folder.Dir, course.ProbeFile))}, err
}

func (o outcome) passed() bool {
	return o.Ending == runner.Passed && !o.differs
}

// verdict says in plain words what went wrong in a run.
func (o outcome) verdict() string {
	test := "the run"
	if len(o.Misses) > 0 {
		test = fmt.Sprintf("%.100s", prose.Plain(strings.TrimPrefix(o.Misses[0], course.ReferencePrefix)))
	}
	switch {
	case o.differs:
		return "your code gives a wrong answer"
	case o.Ending == runner.Unbuilt:
		return "it does not compile"
	case o.Breach() != "":
		return o.Breach() + " (" + test + ")"
	case o.Ending == runner.Panicked:
		return test + " panics"
	case o.Ending == runner.Exited:
		return "the program exits before the tests are finished"
	case o.Ending == runner.Failed:
		return test + " fails"
	case o.Stopped == runner.OutputLimit:
		return test + " floods its output: is there an endless loop?"
	}
	return test + " never finishes: is there an endless loop?"
}
