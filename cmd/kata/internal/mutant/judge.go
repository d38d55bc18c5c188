package mutant

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// Limit is how long the runs for one project may take. The share is then of those judged so far.
const Limit = 5 * time.Minute

// Module is a project in Go, whose code builds.
type Module struct {
	Files gosrc.Files
	Skip  []runner.Test // that are red
	Game  string        // the folder of its main package, if it has one
	Plays Plays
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
	files := m.Files
	module, err := r.NewModule(ctx, runner.Source{Files: files, Own: files})
	if err != nil {
		return Report{}, err
	}
	defer module.Close()
	j := &judging{Module: m, runner: r, module: module, survey: surveyOf(files.Source().Where(gosrc.IsCode))}
	j.queue = j.survey.sample()
	if err := j.plant(ctx); err != nil {
		return Report{}, err
	}
	if j.suites, err = j.buildSuites(ctx); err != nil {
		return Report{}, err
	}
	limited, cancel := context.WithTimeout(ctx, Limit)
	defer cancel()
	err = j.judgeAll(limited, start)
	j.report.Mutants = reportOf(j.survey.mutants).Mutants
	return j.report, unlessLate(ctx, err)
}

func (j *judging) judgeAll(ctx context.Context, start func(total int) (step func())) error {
	if err := j.runBaseline(ctx); err != nil {
		return err
	}
	step := start(len(j.queue))
	err := onEveryCore(j.runner, j.planted, j.queue, func(w worker, m *Mutant) error {
		defer step()
		return j.judge(ctx, w, m)
	})
	if err != nil || j.Game == "" {
		return err
	}
	return j.discountBreakages(ctx)
}

// unlessLate returns the error that a judging ends with. To reach the Limit is none, since the
// share is then of the mutants that were judged in time.
func unlessLate(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}

func (j *judging) discountBreakages(ctx context.Context) error {
	game, err := j.module.Build(ctx, runner.Target{Dir: j.Game, Flags: []string{j.compilerFlags()}})
	if err != nil || game.Complaints != "" {
		return err
	}
	return discountBreakages(j.runner, j.Files, j.queue, func(w worker, m *Mutant) (int, error) {
		c := game.Command()
		if m != nil {
			c.Env = []string{fmt.Sprint(activeVariable, "=", m.id), stepsVariable + "=5000000"}
		}
		return j.Plays(ctx, w.Folder, c)
	})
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
	err := onEveryCore(j.runner, j.planted, wholes, func(w worker, r *run) error {
		return w.runBaseline(ctx, r, timesWhole)
	})
	if err != nil {
		return err
	}
	times := 1
	if slices.ContainsFunc(wholes, func(r *run) bool { return !r.steady }) {
		times = timesIfUnsteady
	}
	err = onEveryCore(j.runner, j.planted, alone, func(w worker, r *run) error { return w.runBaseline(ctx, r, times) })
	for _, s := range j.suites {
		for _, r := range s.alone {
			if !r.steady && !s.whole.steady {
				j.report.SetAside = append(j.report.SetAside, r.test)
			}
		}
	}
	return err
}

func (j *judging) judge(ctx context.Context, w worker, m *Mutant) error {
	status := Unreached
	for _, r := range j.runsFor(m) {
		noticed, err := w.notices(ctx, r, m)
		if err != nil {
			return err
		}
		status = Survived
		if noticed {
			status = Noticed
			break
		}
	}
	m.Status = status
	return nil
}

// runsFor lists the runs that reach a mutant, cheapest first. Most faults are
// noticed by the first test, and a survivor must have passed whole packages, as in go test.
func (j *judging) runsFor(m *Mutant) []*run {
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
	return append(first[:min(len(first), 2)], rest...)
}

// onEveryCore does something with each of some jobs, on every core.
func onEveryCore[Job *run | *Mutant](
	r *runner.Runner, files gosrc.Files, jobs []Job, do func(worker, Job) error,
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
			for job := range queue {
				if err := do(worker{folder}, job); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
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

func (w worker) passes(ctx context.Context, r *run, limit time.Duration, settings ...string) (bool, error) {
	tests := runner.Tests{Program: r.program, Dir: r.dir, Skip: r.skip, Env: settings, FailFast: true, Time: limit}
	if r.test != "" {
		tests.Names = []string{r.test}
	}
	o, err := w.RunTests(ctx, tests)
	return o.Success, err
}

// runBaseline makes a run some times with no fault, and notes how it goes.
func (w worker) runBaseline(ctx context.Context, r *run, times int) (err error) {
	log := filepath.Join(w.Home, "kata.log")
	r.steady = true
	r.reaches = map[site]bool{}
	for i := 0; i < times && r.steady && err == nil; i++ {
		start := time.Now()
		r.steady, err = w.passes(ctx, r, 3*runner.TestTime, logVariable+"="+log)
		r.took = max(r.took, time.Since(start))
		r.note(w.Read(log))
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
func (w worker) notices(ctx context.Context, r *run, m *Mutant) (bool, error) {
	passed, err := w.passes(ctx, r, 3*time.Second+10*r.took,
		fmt.Sprint(activeVariable, "=", m.id), fmt.Sprint(stepsVariable, "=", 200_000+20*r.steps))
	return !passed, err
}

// About half of all faults stop a game from being played at all. A test that checks no answer,
// and asks only that a game ends, notices those. So they count only along with subtler ones.

// breakagesEach is how many faults that break the game count, for each subtler one that is noticed.
const breakagesEach = 2

// Plays runs a game, and says how far it gets. More is further.
type Plays func(ctx context.Context, folder *runner.Folder, game runner.Command) (progress int, err error)

// discountBreakages plays the game with each fault that was noticed, until it is plain that they
// all count. For the game with no fault, progress is given nil.
func discountBreakages(
	r *runner.Runner, files gosrc.Files, tried []*Mutant, progress func(worker, *Mutant) (int, error),
) error {
	noticed := slices.DeleteFunc(slices.Clone(tried), func(m *Mutant) bool { return m.Status != Noticed })
	var usual int
	err := onEveryCore(r, files, []*Mutant{nil}, func(w worker, _ *Mutant) (err error) {
		usual, err = progress(w, nil)
		return err
	})
	if err != nil {
		return err
	}
	var subtle atomic.Int64
	excess := func() int { return len(noticed) - (1+breakagesEach)*int(subtle.Load()) }
	err = onEveryCore(r, files, noticed, func(w worker, m *Mutant) error {
		if excess() <= 0 {
			return nil
		}
		got, err := progress(w, m)
		if err != nil {
			return err
		}
		m.breaks = got < usual
		if !m.breaks {
			subtle.Add(1)
		}
		return nil
	})
	if err != nil {
		return err
	}
	breakages := slices.DeleteFunc(slices.Clone(noticed), func(m *Mutant) bool { return !m.breaks })
	for i := range excess() {
		breakages[i].Status = Discounted
	}
	return nil
}
