package runner

import (
	"context"
	"regexp"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// stepTime is how long each command that builds a project may take.
const stepTime = 2 * time.Minute

// RunSteps runs some commands that build a project, and stops at the first that fails.
func (f *Folder) RunSteps(ctx context.Context, steps [][]string, unaltered bool) (Result, error) {
	for _, step := range steps {
		ran, err := f.Run(ctx, Command{Args: step, Limits: Limits{Time: stepTime}, Unaltered: unaltered})
		if err != nil || !ran.Success {
			return ran, err
		}
	}
	return Result{Success: true}, nil
}

// Script is a test command in any language.
type Script struct {
	Builds    [][]string
	Command   []string
	Time      time.Duration // of the processor's
	Seed      Seed
	Unaltered bool // as in a Command
}

// WholeSuite stands for all the tests of a Script.
const WholeSuite = "the test command"

// foundNoneStatus is how Python's frameworks end when they find no test.
const foundNoneStatus = "exit status 5"

// ScriptResults is what came of a Script. Its Results go by the exit status, and tell only of the WholeSuite.
type ScriptResults struct {
	Results
	Output    string
	Reported  bool // a framework that kata knows came to its end, and so told the rest
	Ran       int
	FoundNone bool // it had no test to run, and no error kept it from finding any
	Failures  []Failure

	cpu time.Duration
}

// RunScript runs a test command on a fresh copy of the folder's files.
func (f *Folder) RunScript(ctx context.Context, s Script) (r ScriptResults, err error) {
	if err := f.runner.cores.Acquire(ctx, 1); err != nil {
		return r, err
	}
	defer f.runner.cores.Release(1)
	if err := f.Sync(f.files); err != nil {
		return r, err
	}
	ran, err := f.RunSteps(ctx, s.Builds, s.Unaltered)
	if err != nil || !ran.Success {
		r.Results = Results{Unbuilt: []string{"."}, Detail: firstLines(ansi.Strip(ran.Output))}
		return r, err
	}
	ran, err = f.Run(ctx, Command{Args: s.Command, Limits: LimitsFor(s.Time), Seed: s.Seed, Unaltered: s.Unaltered})
	return f.scriptResults(ran), err
}

// LimitsFor returns the limits for tests that may have some of the processor's time. The clock stops only those
// that wait for ever, and so is far more patient than a busy machine needs.
func LimitsFor(cpu time.Duration) Limits {
	return Limits{CPU: cpu, Time: 30*time.Second + 10*cpu}
}

// address is how Ruby and Python show where an object is. That differs from run to run, and may be in a test's name.
var address = regexp.MustCompile(`(:| at )0x[0-9a-f]{8,}`)

func (f *Folder) scriptResults(ran Result) (r ScriptResults) {
	r.cpu = ran.CPU
	r.Stopped = ran.Stopped == TimeLimit || ran.Stopped == OutputLimit
	report := ran.Output
	if r.Stopped {
		report = firstLines(report) // the rest may be megabytes from a loop
	}
	report = strings.NewReplacer("\r\n", "\n", f.Dir, ".").Replace(ansi.Strip(report))
	report = address.ReplaceAllString(report, "")
	r.Output = report
	for _, framework := range frameworks {
		if !r.Stopped && framework.summary.MatchString(report) {
			r.Reported, r.Ran = true, framework.count(report)
			r.Failures = framework.failures(report)
			r.FoundNone = r.Ran == 0 && (ran.Success || ran.Status == foundNoneStatus)
			break
		}
	}
	if ran.Success && len(r.Failures) == 0 {
		r.Passed = []Test{{Dir: ".", Name: WholeSuite}}
		return r
	}
	r.Failed = []Test{{Dir: ".", Name: WholeSuite}}
	r.Detail = gist(report)
	if len(r.Failures) > 0 {
		r.Detail = gist(r.Failures[0].Detail)
	}
	if ran.Trouble() != "" && !r.Stopped {
		r.Breach = "your test " + ran.Trouble()
	}
	return r
}
