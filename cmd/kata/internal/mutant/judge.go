package mutant

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// Module is a project in Go, whose code builds.
type Module struct {
	Files gosrc.Files
	Code  gosrc.Files   // to make faults in
	Skip  []runner.Test // that are red
}

// judging is one project in Go while it is being judged.
type judging struct {
	Module
	runner  *runner.Runner
	module  *runner.Module
	survey  *survey
	queue   []*Mutant // to be judged
	planted gosrc.Files
	suites  []*suite
	report  Report
}

// Judge tries a module's tests on faults in its code. It calls start with the number of faults, and
// what that returns after each.
func Judge(ctx context.Context, r *runner.Runner, m Module, start func(total int) (step func())) (Report, error) {
	module, err := r.NewModule(ctx, runner.Source{Files: m.Files, Own: m.Files})
	if err != nil {
		return Report{}, err
	}
	defer module.Close()
	j := &judging{Module: m, runner: r, module: module, survey: surveyOf(m.Code)}
	j.queue = j.survey.sample()
	if err := j.plant(ctx); err != nil {
		return Report{}, err
	}
	if j.suites, err = j.buildSuites(ctx); err != nil {
		return Report{}, err
	}
	if err := j.runBaseline(ctx); err != nil {
		return Report{}, err
	}
	step := start(len(j.queue))
	err = onEveryCore(r, j.planted, j.queue, each(func(folder *runner.Folder, m *Mutant) (err error) {
		defer step()
		m.Status, err = j.judge(ctx, folder, m)
		return err
	}))
	j.report.Mutants = reportOf(j.survey.mutants).Mutants
	return j.report, err
}

// runBaseline finds which tests can be trusted, and what each reaches. A test that fails with no
// fault, or only sometimes, would seem to notice everything.
func (j *judging) runBaseline(ctx context.Context) error {
	var wholes, alone []*run
	for _, s := range j.suites {
		wholes = append(wholes, s.whole)
		alone = append(alone, s.alone...)
	}
	const timesWhole, timesIfUnsteady = 5, 10
	repeat := func(runs []*run, times int) error {
		return onEveryCore(j.runner, j.planted, runs, each(func(folder *runner.Folder, r *run) error {
			return r.baseline(ctx, folder, times)
		}))
	}
	if err := repeat(wholes, timesWhole); err != nil {
		return err
	}
	times := 1
	if slices.ContainsFunc(wholes, func(r *run) bool { return !r.steady }) {
		times = timesIfUnsteady
	}
	err := repeat(alone, times)
	for _, s := range j.suites {
		for _, r := range s.alone {
			if !r.steady && !s.whole.steady {
				j.report.SetAside = append(j.report.SetAside, r.test)
			}
		}
	}
	return err
}

func (j *judging) judge(ctx context.Context, folder *runner.Folder, m *Mutant) (Status, error) {
	quick, alone := j.runsFor(m)
	status, err := try(ctx, folder, quick, m)
	if status != Crashed || err != nil {
		return status, err
	}
	// A crash ends a whole package's run, and so may have kept a later test from noticing.
	if status, err = try(ctx, folder, alone, m); status == Noticed {
		return status, err
	}
	return Crashed, err
}

// runsFor lists the runs that reach a mutant, cheapest first. Most faults are
// noticed by the first test, and a survivor must have passed whole packages, as in go test.
// The single tests that this leaves out are listed apart.
func (j *judging) runsFor(m *Mutant) (quick, others []*run) {
	var first, rest []*run
	isUseless := func(r *run) bool { return !r.steady || !r.reaches[m.site] }
	for _, s := range j.suites {
		reaching := slices.DeleteFunc(slices.Clone(s.alone), isUseless)
		if !s.whole.steady {
			rest = append(rest, reaching...)
		} else if s.whole.reaches[m.site] {
			first = append(first, reaching...)
			rest = append(rest, s.whole)
		}
	}
	byCost := func(a, b *run) int {
		return cmp.Or(cmp.Compare(a.steps, b.steps), cmp.Compare(len(a.reaches), len(b.reaches)))
	}
	slices.SortStableFunc(first, byCost)
	slices.SortStableFunc(rest, byCost)
	tried := min(len(first), 2)
	return slices.Concat(first[:tried], rest), first[tried:]
}

// onEveryCore shares some jobs among the cores. Each has its own copy of some files, since tests may write there.
func onEveryCore[Job *run | *Mutant](
	r *runner.Runner, files gosrc.Files, jobs []Job, work func(*runner.Folder, <-chan Job) error,
) error {
	queue := make(chan Job, len(jobs))
	for _, job := range jobs {
		queue <- job
	}
	close(queue)
	var group errgroup.Group
	for range min(len(jobs), runtime.GOMAXPROCS(0)) {
		group.Go(func() error {
			folder, err := r.NewFolder(files)
			if err != nil {
				return err
			}
			defer folder.Close()
			return work(folder, queue)
		})
	}
	return group.Wait()
}

// each returns the work of doing something with each job.
func each[Job *run | *Mutant](do func(*runner.Folder, Job) error) func(*runner.Folder, <-chan Job) error {
	return func(folder *runner.Folder, jobs <-chan Job) error {
		for job := range jobs {
			if err := do(folder, job); err != nil {
				return err
			}
		}
		return nil
	}
}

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
	cpu     time.Duration
}

func newSuite(program runner.Program, dir string, tests []string, skip []runner.Test) *suite {
	s := &suite{whole: &run{program: program, dir: dir, skip: skip}}
	for _, test := range tests {
		s.alone = append(s.alone, &run{program: program, dir: dir, test: test, skip: skip})
	}
	return s
}

// Seed is what tests are given for their randomness, when faults are tried. Those that follow it are for
// finding the tests that pass only by luck.
const Seed runner.Seed = 1

func (r *run) once(ctx context.Context, folder *runner.Folder, tests runner.Tests) (runner.Outcome, error) {
	tests.Program, tests.Dir, tests.Skip, tests.FailFast = r.program, r.dir, r.skip, true
	if r.test != "" {
		tests.Names = []string{r.test}
	}
	return folder.RunTests(ctx, tests)
}

// baseline makes a run some times with no fault, and notes how it goes.
func (r *run) baseline(ctx context.Context, folder *runner.Folder, times int) error {
	log := filepath.Join(folder.Home, "kata.log")
	r.steady = true
	r.reaches = map[site]bool{}
	for i := 0; i < times && r.steady; i++ {
		o, err := r.once(ctx, folder, runner.Tests{
			CPU: 3 * runner.TestTime, Seed: Seed + runner.Seed(i), Env: []string{logVariable + "=" + log},
		})
		if err != nil {
			return err
		}
		r.steady = o.Success
		r.cpu = max(r.cpu, o.CPU)
		r.note(folder.Read(log))
	}
	return nil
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

// try makes some runs with a fault, until an assertion fails.
func try(ctx context.Context, folder *runner.Folder, runs []*run, m *Mutant) (Status, error) {
	status := Unreached
	for _, r := range runs {
		o, err := r.once(ctx, folder, runner.Tests{
			CPU: 3*time.Second + 10*r.cpu, Seed: Seed,
			Env: []string{fmt.Sprint(activeVariable, "=", m.id), fmt.Sprint(stepsVariable, "=", 20_000+20*r.steps)},
		})
		switch {
		case err != nil:
			return Unjudged, err
		case o.Ending == runner.Failed && o.Status == "exit status 1": // a crash among parallel tests is Failed too
			return Noticed, nil
		case o.Stopped == runner.TimeLimit: // which each of the rest might take too
			return Crashed, nil
		case !o.Success:
			status = Crashed
		case status == Unreached:
			status = Survived
		}
	}
	return status, nil
}
