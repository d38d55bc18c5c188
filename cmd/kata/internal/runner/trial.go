package runner

import (
	"cmp"
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// Trial is a run of all of a student's own tests, as go test ./... would make it.
type Trial struct {
	Source
	Judged    gosrc.Files // the code to measure and the tests to run
	Skip      []Test
	Time      time.Duration // for each package
	Vet       bool
	Unaltered bool // as in a Command
}

// Test is a test or a subtest.
type Test struct {
	Dir, Name string
}

// SetUp stands for a test, where a package fails outside any.
const SetUp = "the tests' set-up"

// String is its name.
func (t Test) String() string {
	return t.Name
}

// Results is what came of a trial.
type Results struct {
	Broken         bool     // the code itself does not build
	Unbuilt        []string // the folders whose tests do not
	Passed, Failed []Test
	Stopped        bool   // some test never finished
	Detail         string // what the first failure printed
	Breach         string // the rule of the sandbox that it broke, if any
	Note           string // as of an Outcome

	Statements int
	Unreached  []gosrc.Statement // by any test that ran to its end
}

// Green reports whether everything builds, and no test fails.
func (r Results) Green() bool {
	return !r.Broken && len(r.Unbuilt) == 0 && len(r.Failed) == 0
}

// Coverage is the share of the statements that the tests reach.
func (r Results) Coverage() float64 {
	return float64(r.Statements-len(r.Unreached)) / float64(max(1, r.Statements))
}

// Blames reports whether each failure to build is put down to a line.
func (r Results) Blames() bool {
	return !r.Broken && len(r.Unbuilt) == 0 || len(Blamed(r.Detail)) > 0
}

// Test makes the module hold a trial's files, and runs it.
func (m *Module) Test(ctx context.Context, t Trial) (Results, error) {
	source := t.Files.Source().Where(func(name string) bool { return t.Judged[name] != "" })
	code := source.Where(gosrc.IsCode)
	tests := source.Where(gosrc.IsTest)
	if err := m.Sync(ctx, t.Source); err != nil {
		return Results{}, err
	}
	untested := slices.DeleteFunc(code.Dirs(), func(dir string) bool { return len(tests.In(dir)) > 0 })
	if len(untested) > 0 {
		if complaints, err := m.Compile(ctx, untested); err != nil || complaints != "" {
			return Results{Broken: true, Detail: firstLines(complaints)}, err
		}
	}
	dirs := tests.Dirs()
	outcomes := make([]Outcome, len(dirs))
	profiles := make([]string, len(dirs))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, dir := range dirs {
		group.Go(func() (err error) {
			outcomes[i], profiles[i], err = m.testPackage(ctx, t, dir, source.Dirs())
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Results{}, err
	}
	r := resultsOf(dirs, outcomes)
	all := gosrc.Statements(code)
	r.Statements = len(all)
	r.Unreached = gosrc.Unreached(all, strings.Join(profiles, "\n"), t.Files.ModulePath())
	return r, nil
}

// testPackage also returns the profile of what the tests reach in some folders.
func (m *Module) testPackage(ctx context.Context, t Trial, dir string, measured []string) (Outcome, string, error) {
	cover := "-coverpkg=" + strings.Join(patterns(measured), ",")
	program, err := m.Build(ctx, Target{Dir: dir, Tests: true, Vet: t.Vet, Flags: []string{cover}})
	if err != nil {
		return Outcome{}, "", err
	}
	f, err := m.folder.runner.NewFolder(t.Files)
	if err != nil {
		return Outcome{}, "", err
	}
	defer f.Close()
	profile := filepath.Join(f.Home, "cover.out")
	o, err := f.RunTests(ctx, Tests{
		Program: program, Dir: dir, Flags: []string{"-test.coverprofile=" + profile},
		Skip: t.Skip, Time: t.Time, Unaltered: t.Unaltered,
	})
	return o, f.Read(profile), err
}

func resultsOf(dirs []string, outcomes []Outcome) (r Results) {
	complaints := ""
	for i, o := range outcomes {
		switch o.Ending {
		case Unbuilt:
			r.Unbuilt = append(r.Unbuilt, dirs[i])
			complaints += o.Detail + "\n"
		case Passed:
			r.Note = cmp.Or(r.Note, o.Note())
		default:
			r.noteFailure(dirs[i], o)
		}
		for _, name := range o.Passes {
			r.Passed = append(r.Passed, Test{dirs[i], name})
		}
	}
	if complaints != "" {
		r.Detail = firstLines(tidyComplaints(complaints))
		r.Broken = slices.ContainsFunc(Blamed(complaints), gosrc.IsCode) || !strings.Contains(complaints, "_test.go")
	}
	return r
}

func (r *Results) noteFailure(dir string, o Outcome) {
	if len(r.Failed) == 0 {
		r.Detail = o.Detail
		r.Breach = o.Breach()
		if o.Ending == Panicked {
			r.Detail = "panic: " + o.Detail
		}
	}
	r.Stopped = r.Stopped || o.Stopped == TimeLimit || o.Stopped == OutputLimit
	if len(o.Misses) == 0 {
		o.Misses = []string{SetUp}
	}
	for _, name := range o.Misses {
		r.Failed = append(r.Failed, Test{dir, name})
	}
}

func firstLines(complaints string) string {
	lines := strings.Split(complaints, "\n")
	return strings.Join(lines[:min(len(lines), 100)], "\n")
}
