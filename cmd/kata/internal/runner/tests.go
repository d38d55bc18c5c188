package runner

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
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
	Time     time.Duration // counted as CPU time, so that a busy machine does not make them late
	CPU      time.Duration // in place of Time, where it does not matter which test was stuck
	Seed     Seed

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
	hadTheirTime := o.CPU > t.Time*9/10
	if err != nil || t.CPU > 0 || o.Stopped != TimeLimit || hadTheirTime {
		return o, err
	}
	t.CPU, t.Time = t.Time, 0
	if o.CPU < t.CPU/50 {
		t.Time = 3 * t.CPU // they seem to be waiting for something other than a core
	}
	if again, err := f.runTestsOnce(ctx, t); err != nil || again.Stopped != TimeLimit {
		return again, err
	}
	return o, nil // only the first try says where they were stuck
}

func (f *Folder) runTestsOnce(ctx context.Context, t Tests) (Outcome, error) {
	if err := f.Sync(f.files); err != nil {
		return Outcome{}, err
	}
	// The tests' own clock can say where they were stuck. Ours is for when they get round it.
	c := t.Program.Command("-test.v=test2json", "-test.paniconexit0",
		fmt.Sprint("-test.failfast=", t.FailFast), fmt.Sprint("-test.timeout=", t.Time))
	c.Limits.Time = t.Time + time.Second
	c.Limits.CPU = c.Limits.Time // or many idle cores would give them more than a busy machine does
	if t.CPU > 0 {
		c.Limits = LimitsFor(t.CPU)
	}
	if len(t.Names) > 0 {
		c.Args = append(c.Args, "-test.run=^("+strings.Join(t.Names, "|")+")$")
	}
	c.Args = append(c.Args, "-test.skip="+skipPattern(t))
	c.Args = append(c.Args, t.Flags...)
	c.Dir = filepath.Join(f.Dir, t.Dir)
	// Collecting garbage less often saves a quarter of the time. Near the limit, Go goes back to it.
	c.Env = slices.Concat(c.Env, t.Env, []string{"GOGC=400", fmt.Sprintf("GOMEMLIMIT=%d", f.Memory()/4*3)})
	c.Unaltered, c.Seed = t.Unaltered, t.Seed
	ran, err := f.Run(ctx, c)
	if err != nil {
		return Outcome{}, err
	}
	if f.runner.WhyNoSandbox() != nil && strings.Contains(ran.Output, trapMark) {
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

// Ending is how a run of tests came out. The exit status alone cannot say: a
// failed build, a failed test and a panic all give 1, and no tests at all give 0.
type Ending int

// The ways in which a run of tests can end.
const (
	Passed Ending = iota
	Failed
	Unbuilt
	Panicked
	Exited
	PastLimit
)

// Outcome is one run of tests.
type Outcome struct {
	Result
	Ending         Ending
	Passes, Misses []string // the tests and subtests that passed, and that did not
	Detail         string   // the compiler's errors, or the first failure's output
}

// maxDetail is about how many bytes are kept of what a failure printed.
const maxDetail = 2000

// withoutErrorMarks drops the bytes that Go 1.27 puts around a test's errors, and undoes its
// escaping of them.
var withoutErrorMarks = strings.NewReplacer("\x1b\x1b", "\x1b", "\x1b\x16", "?", "\x0f", "", "\x0e", "")

// outcomeOf makes sense of a test program's output and of how it ended.
func outcomeOf(ran Result, t Tests) Outcome {
	ran.Output = withoutErrorMarks.Replace(ran.Output)
	o := readTests(ran.Output)
	_, crash, crashed := strings.Cut("\n"+strings.Replace(ran.Output, "fatal error: ", "panic: ", 1), "\npanic: ")
	crashed = crashed && !ran.Success
	isUnrun := func(name string) bool { return !strings.Contains(ran.Output, ": "+name+" (") }
	if crashed && strings.HasPrefix(crash, "test timed out") {
		ran.Stopped = TimeLimit
	}
	switch {
	case len(o.Misses) > 0 && TopTest(o.Misses[0]) != TopTest(o.Misses[len(o.Misses)-1]):
		o.Ending = Failed // whatever befell a later test, this came first
	case ran.Stopped != "":
		o.Ending, o.Detail = PastLimit, strings.TrimSpace(placesIn(crash, t.Program.sourceRoot))
	case crashed && strings.HasPrefix(crash, "unexpected call to os.Exit"):
		o.Ending, o.Detail = Exited, ""
	case crashed:
		message, _, _ := strings.Cut(crash, "\n")
		message, _, _ = strings.Cut(message, " [recovered")
		o.Ending, o.Detail = Panicked, message+placesIn(crash, t.Program.sourceRoot)
	case len(o.Misses) > 0 && strings.Contains(ran.Output, "\x16--- FAIL: "+o.Misses[0]):
		o.Ending = Failed
	case len(o.Misses) > 0 || slices.ContainsFunc(t.Names, isUnrun) || !ran.Success:
		o.Ending = Exited
	}
	o.Result = ran
	o.Output = "" // which may be large, and has been read
	return o
}

// readTests follows the lines that the testing package marks as its own with a
// control byte. A test that never ended is a miss.
func readTests(output string) (o Outcome) {
	var running []string
	var current string
	logs := map[string]string{}
	for line := range strings.Lines(strings.ReplaceAll(output, "\x16", "\n\x16")) {
		rest, marked := strings.CutPrefix(line, "\x16")
		if !marked {
			if len(logs[current]) < maxDetail && strings.TrimSpace(line) != "" {
				logs[current] += line
			}
			continue
		}
		var frame, event, test string
		fmt.Sscan(rest, &frame, &event, &test)
		if frame == "===" {
			current = test
		}
		if frame == "---" {
			running = slices.DeleteFunc(running, func(name string) bool { return name == test })
		}
		switch event {
		case "RUN":
			running = append(running, test)
		case "PASS:":
			o.Passes = append(o.Passes, test)
		case "FAIL:":
			o.Misses = append(o.Misses, test)
		}
	}
	o.Misses = append(o.Misses, running...)
	if len(o.Misses) > 0 {
		o.Detail = logs[o.Misses[0]]
	} else if len(o.Passes) == 0 {
		o.Detail = logs[""] // of their set-up
	}
	return o
}

// TopTest returns the test that a subtest belongs to.
func TopTest(test string) string {
	test, _, _ = strings.Cut(test, "/")
	return test
}

// placesIn returns a line for each place in a stack trace that is in the student's module.
func placesIn(stack, sourceRoot string) (places string) {
	for line := range strings.Lines(stack) {
		place, isOwn := strings.CutPrefix(line, "\t"+sourceRoot)
		place, _, _ = strings.Cut(strings.TrimSpace(place), " +0x")
		if isOwn && !strings.Contains(place, "kata") && len(places) < maxDetail {
			places += "\nat " + place
		}
	}
	return places
}

// Note says what tests that passed were not let do, if anything.
func (o Outcome) Note() string {
	if o.Ending != Passed || o.Trouble() == "" {
		return ""
	}
	return "Your test " + o.Trouble() + ". That was refused, though it still passed."
}

// Breach says which rule of the sandbox made the tests fail, if any did. A loop that never
// ends, or prints for ever, is left for the caller to describe.
func (o Outcome) Breach() string {
	isLoop := o.Stopped == TimeLimit || o.Stopped == OutputLimit
	isOfLaterTest := o.Stopped != "" && o.Ending != PastLimit
	if o.Ending == Passed || isLoop || isOfLaterTest || o.Trouble() == "" {
		return ""
	}
	return "your test " + o.Trouble()
}

// Trial is a run of all of a student's own tests, as go test ./... would make it.
type Trial struct {
	Source
	Judged    gosrc.Files // the code to measure and the tests to run
	Skip      []Test
	Time      time.Duration // for each package
	Seed      Seed
	Vet       bool
	Unaltered bool // as in a Command
}

// Test is a test or a subtest.
type Test struct {
	Dir, Name string
}

// SetUp stands for a test, where a package fails outside any.
const SetUp = "the tests' set-up"

// String returns the test's name.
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

// testPackage runs the tests of one package. It also returns the profile of what they reach in the measured
// folders.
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
		Skip: t.Skip, Time: t.Time, Seed: t.Seed, Unaltered: t.Unaltered,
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
			r.Passed = append(r.Passed, Test{Dir: dirs[i], Name: name})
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
		r.Failed = append(r.Failed, Test{Dir: dir, Name: name})
	}
}

func firstLines(complaints string) string {
	lines := strings.Split(complaints, "\n")
	const maxLines = 100
	return strings.Join(lines[:min(len(lines), maxLines)], "\n")
}
