package runner

import (
	"bufio"
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// Repeater runs one Script on many versions of a project. A run that takes far more of the processor's time than
// the true version does is stopped.
//
// Ruby takes much longer to start, and to load its libraries, than most tests take. So where it can, a Repeater
// starts it once, and has it fork for each run.
type Repeater struct {
	folder *Folder
	script Script
	forks  bool
	parent *forker // or nil, until it is next needed
}

//go:embed repeat.rb
var forkerSource string

const forkerFile = ".kata_repeat.rb"

// Repeat returns a Repeater for the files that the folder holds, whose tests have had some results. It must be
// closed.
func (f *Folder) Repeat(ctx context.Context, s Script, usual ScriptResults) (*Repeater, error) {
	r := &Repeater{folder: f, script: s}
	r.forks = len(s.Builds) == 0 && (s.Command[0] == "ruby" || s.Command[0] == "rspec")
	if r.forks {
		// Windows cannot fork, and a library may mind being loaded early.
		forked, err := r.Run(ctx, f.files)
		if err != nil {
			r.Close()
			return nil, err
		}
		isFresh := func(test Failure) bool {
			return !slices.ContainsFunc(usual.Failures, func(other Failure) bool { return other.Name == test.Name })
		}
		if forked.Green() == usual.Green() && forked.Ran == usual.Ran && forked.cpu > 0 &&
			!slices.ContainsFunc(forked.Failures, isFresh) {
			r.script.Time = time.Second/2 + 5*forked.cpu
			return r, nil
		}
		r.Close()
		r.forks = false
	}
	r.script.Time = time.Second + 5*usual.cpu
	return r, nil
}

// Close stops whatever the Repeater has kept running.
func (r *Repeater) Close() {
	if r.parent != nil {
		r.parent.stop()
		<-r.parent.ended
		r.parent.requests.Close()
		r.parent.answers.Close()
		r.parent = nil
	}
}

// Run runs the tests on some files.
func (r *Repeater) Run(ctx context.Context, files gosrc.Files) (results ScriptResults, err error) {
	f := r.folder
	if !r.forks {
		if err := f.Sync(files); err != nil {
			return results, err
		}
		return f.RunScript(ctx, r.script)
	}
	if err := f.runner.cores.Acquire(ctx, 1); err != nil {
		return results, err
	}
	defer f.runner.cores.Release(1)
	if err := f.Sync(files.With(gosrc.Files{forkerFile: forkerSource})); err != nil {
		return results, err
	}
	report := filepath.Join(f.Home, "report")
	if r.parent == nil {
		if r.parent, err = f.startForker(ctx, r.script, report); err != nil {
			return results, err
		}
	}
	ran, answered := r.parent.fork(LimitsFor(r.script.Time))
	if !answered {
		r.Close() // it was stopped with its child, for passing some limit
	}
	if ran.Stopped == "" {
		ran.Output = f.Read(report)
	}
	return f.scriptResults(ran), ctx.Err()
}

// forker is a Ruby that runs repeat.rb.
type forker struct {
	requests, answers *os.File
	stop              context.CancelFunc
	ended             chan struct{}
}

func (f *Folder) startForker(ctx context.Context, s Script, report string) (*forker, error) {
	args := s.Command[1:]
	if s.Command[0] != "ruby" {
		args = append([]string{"-S"}, s.Command...)
	}
	stdin, requests, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer stdin.Close()
	answers, stdout, err := os.Pipe()
	if err != nil {
		requests.Close()
		return nil, err
	}
	defer stdout.Close()
	ctx, stop := context.WithCancel(ctx)
	parent := &forker{requests: requests, answers: answers, stop: stop, ended: make(chan struct{})}
	process, err := f.Start(ctx, Command{
		Args: append([]string{"ruby", "-r./" + forkerFile}, args...), Env: []string{"KATA_REPORT=" + report},
		Stdin: stdin, Stdout: stdout, StderrApart: true, Seed: s.Seed, Unaltered: s.Unaltered,
	})
	go func() {
		defer close(parent.ended)
		if process != nil {
			process.Wait()
		}
	}()
	return parent, err
}

// fork has the tests run once.
func (p *forker) fork(limits Limits) (ran Result, answered bool) {
	defer time.AfterFunc(limits.Time, p.stop).Stop()
	fmt.Fprintln(p.requests, limits.CPU.Seconds())
	for lines := bufio.NewScanner(p.answers); lines.Scan(); {
		_, answer, found := strings.Cut(lines.Text(), "kata ") // a library may print as it is loaded
		var killed bool
		var seconds float64
		if _, err := fmt.Sscan(answer, &ran.Success, &killed, &seconds); !found || err != nil {
			continue
		}
		ran.CPU = time.Duration(seconds * float64(time.Second))
		if killed {
			ran.Stopped = TimeLimit
		}
		return ran, true
	}
	return Result{Stopped: TimeLimit}, false
}
