package judge

import (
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
	limit := j.Limit
	if r.limit > 0 {
		limit = min(r.limit, j.Limit)
	}
	folder, err := j.runner.NewFolder(r.data)
	if err != nil {
		return outcome{}, err
	}
	defer folder.Close()
	o, err := folder.RunTests(ctx, runner.Tests{
		Program: r.program.Program, Names: r.tests,
		Env:      []string{fmt.Sprint(r.program.lessons[0].VariantVariable(), "=", r.variant)},
		FailFast: r.failFast, Time: limit, Patient: true,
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
	o, err := j.run(ctx, run{program: p, tests: []string{course.ProbeTest}})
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
		return j.remembered(course.Reference().With(checks).Checksum(), func() (string, error) {
			return j.selfCheckOnce(ctx, l)
		})
	})
}

// smallestDifference describes the shortest question that a student's code answers
// wrongly. It is empty if every answer is right.
func smallestDifference(got, want string) string {
	if got == want {
		return ""
	}
	theirs := strings.Split(got, "\x00")
	ours := strings.Split(want, "\x00")
	best := -1
	for i := 0; i+1 < min(len(theirs), len(ours)); i += 2 {
		// A question may depend on earlier answers, and then there is nothing to compare.
		if theirs[i] == ours[i] && theirs[i+1] != ours[i+1] && (best < 0 || len(ours[i]) < len(ours[best])) {
			best = i
		}
	}
	if best < 0 {
		return "it does not answer all of the reference's questions\n"
	}
	yours, right := firstDifferentLines(theirs[best+1], ours[best+1])
	return fmt.Sprintf("%s\n  your code gives %s\n  it should give  %s\n", ours[best], yours, right)
}

// firstDifferentLines cuts long answers, such as drawings, down to where they part.
func firstDifferentLines(a, b string) (string, string) {
	if !strings.Contains(a+b, "\n") {
		return a, b
	}
	linesA := append(strings.Split(a, "\n"), "(no more lines)")
	linesB := append(strings.Split(b, "\n"), "(no more lines)")
	i := 0
	for i+1 < min(len(linesA), len(linesB)) && linesA[i] == linesB[i] {
		i++
	}
	return fmt.Sprintf("%q in line %d", linesA[i], i+1), fmt.Sprintf("%q", linesB[i])
}

// againstReference holds a program that was built with a lesson's checks to the
// game's own tests and to the probe. The outcome passes if the code is right.
func (j *Judge) againstReference(ctx context.Context, l course.Lesson, r run) (outcome, error) {
	_, tests := l.Checks()
	r.tests = append(tests, course.ProbeTest)
	o, err := j.run(ctx, r)
	if err != nil || o.Ending == runner.Unbuilt {
		return o, err
	}
	o.Detail = strings.ReplaceAll(o.Detail, "_reference.go:", "_test.go:")
	if o.answers == "" && !o.passed() {
		return o, nil
	}
	want, err := j.rightAnswers(ctx, l)
	if err != nil {
		return o, err
	}
	if difference := smallestDifference(o.answers, want); difference != "" {
		o.Detail = difference
		o.differs = o.passed()
	}
	return o, nil
}
