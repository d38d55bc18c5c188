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
	lesson   course.Lesson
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
	differs bool   // one of those is not the reference's
	step    int    // the first for which the code is not right, if the probe ran
}

func (j *Judge) run(ctx context.Context, r run) (outcome, error) {
	folder, err := j.runner.NewFolder(r.data)
	if err != nil {
		return outcome{}, err
	}
	defer folder.Close()
	o, err := folder.RunTests(ctx, runner.Tests{
		Program: r.program.Program, Names: r.tests,
		// Go spends more CPU time on the same work when it has idle cores, so it is given one.
		Env:      []string{fmt.Sprint(r.lesson.VariantVariable(), "=", r.variant), "GOMAXPROCS=1"},
		FailFast: r.failFast, Time: cmp.Or(r.limit, j.Limit),
	})
	return outcome{Outcome: o, answers: folder.Read(filepath.Join(folder.Dir, course.ProbeFile))}, err
}

func (o outcome) passed() bool {
	return o.Ending == runner.Passed && !o.differs
}

// problem says in plain words what went wrong in a run.
func (o outcome) problem() string {
	test := "the run"
	if len(o.Misses) > 0 {
		test = fmt.Sprintf("%.100s", prose.Plain(strings.TrimPrefix(o.Misses[0], course.ReferencePrefix)))
		test = strings.Replace(test, course.ProbeTest, "one case", 1)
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
	return test + " is too slow, or never finishes"
}

// selfCheck builds a lesson with nothing of a student's in it, and returns its probe's
// answers. If that fails, no failure of a student's would mean anything.
func (j *Judge) selfCheck(ctx context.Context, l course.Lesson) (string, error) {
	bugged, err := j.Bugged(l)
	if err != nil {
		return "", err
	}
	checks, _ := l.Checks()
	programs, err := j.runner.NewFolder(nil)
	if err != nil {
		return "", err
	}
	defer programs.Close()
	p, err := j.tryBuild(ctx, programs, testsOf(l, bugged.With(checks), nil))
	if err != nil {
		return "", err
	}
	o, err := j.run(ctx, run{lesson: l, program: p, tests: []string{course.ProbeTest}})
	if err != nil || o.passed() {
		return o.answers, err
	}
	return "", fmt.Errorf("%w, because kata's own code for lesson %d fails here: %s\n%s\n"+
		"That is a fault of this machine's Go, which must be 1.26 or later, or else of kata",
		runner.ErrMachine, l.Number, o.problem(), strings.Join(runner.Excerpt(o.Detail), "\n"))
}

func (j *Judge) selfCheckOnce(ctx context.Context, l course.Lesson) (string, error) {
	return j.once(fmt.Sprint("self-check ", l.Number), func() (string, error) { return j.selfCheck(ctx, l) })
}

// rightAnswers returns what the reference answers to a lesson's probe.
func (j *Judge) rightAnswers(ctx context.Context, l course.Lesson) (string, error) {
	return j.once(fmt.Sprint("right answers ", l.Number), func() (string, error) {
		checks, _ := l.Checks()
		name := course.Reference().With(checks).Checksum()
		if answers, found := j.runner.Recall(name); found {
			return answers, nil
		}
		answers, err := j.selfCheckOnce(ctx, l)
		if err == nil {
			j.runner.Remember(name, answers)
		}
		return answers, err
	})
}

// againstReference holds a program that was built with a lesson's checks to the
// game's own tests and to the probe. The outcome passes if the code is right.
func (j *Judge) againstReference(ctx context.Context, r run) (outcome, error) {
	_, r.tests = r.lesson.Checks()
	return j.probe(ctx, r)
}

// probe adds the probe to a run, and compares its answers with the reference's.
func (j *Judge) probe(ctx context.Context, r run) (outcome, error) {
	r.tests = append(r.tests, course.ProbeTest)
	o, err := j.run(ctx, r)
	if err != nil || o.answers == "" && !o.passed() {
		return o, err
	}
	want, err := j.rightAnswers(ctx, r.lesson)
	if err != nil {
		return o, err
	}
	o.Detail = strings.ReplaceAll(o.Detail, "_reference.go:", "_test.go:")
	o.step = len(r.lesson.Steps())
	if o.answers == want {
		return o, nil
	}
	step, mistake := firstMistake(o.answers, want)
	o.step = cmp.Or(step, o.step)
	if mistake != "" || o.passed() {
		o.Detail = mistake
		o.differs = true
	}
	return o, nil
}
