package katatest

import (
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/slowtest"
)

// Runner returns a runner that uses the sandbox, if this machine has one.
func Runner(t testing.TB) *runner.Runner {
	t.Helper()
	r := RunnerWith(t, runner.Options{})
	if r.Lack() != nil {
		return RunnerWith(t, runner.Options{NoSandbox: true})
	}
	return r
}

// RunnerWith returns a runner that lasts as long as the test.
func RunnerWith(t testing.TB, options runner.Options) *runner.Runner {
	t.Helper()
	r, err := runner.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

// NeedSandbox skips a test on a machine that has none, unless the slow tests were asked for.
func NeedSandbox(t testing.TB) {
	t.Helper()
	lack := RunnerWith(t, runner.Options{}).Lack()
	if lack != nil && !slowtest.Enabled {
		t.Skip("there is no sandbox:", lack)
	}
	if lack != nil {
		t.Fatal(lack)
	}
}

// RunFolder returns a folder of a runner's that holds some files.
func RunFolder(t testing.TB, r *runner.Runner, files gosrc.Files) *runner.Folder {
	t.Helper()
	f, err := r.NewFolder(files)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// Trial runs all of a module's tests.
func Trial(t testing.TB, r *runner.Runner, files gosrc.Files, limit time.Duration) runner.Results {
	t.Helper()
	source := runner.Source{Files: files, Own: files}
	m, err := r.NewModule(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	results, err := m.Test(t.Context(), runner.Trial{Source: source, Judged: files, Time: limit})
	if err != nil {
		t.Fatal(err)
	}
	return results
}
