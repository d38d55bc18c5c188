package gotool

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// TestLimit is how long the tests of a package may usually take.
const TestLimit = 10 * time.Second

// Trial is a run of go test.
type Trial struct {
	Files gosrc.Files // all of the module
	Own   gosrc.Files // the code to measure and the tests to run, among them
	Limit time.Duration
	Vet   bool // as plain go test does
}

// Test is a test or a subtest.
type Test struct {
	Dir, Name string
}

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

// Blames reports whether each failure to build is put down to a line. One that is not may be
// the machine's fault.
func (r Results) Blames() bool {
	return !r.Broken && len(r.Unbuilt) == 0 || position.MatchString(r.Detail)
}

// position matches the file and line that begin a complaint.
var position = regexp.MustCompile(`(?m)^\s*(\S.*?\.go):\d+`)

// Test makes the module hold a trial's files, and runs it.
func (m *Module) Test(ctx context.Context, t Trial) (Results, error) {
	source := t.Files.Source().Where(func(name string) bool { return t.Own[name] != "" })
	code := source.Where(gosrc.IsCode)
	tests := source.Where(gosrc.IsTest)
	if err := m.Become(t.Files.With(watchdogs(tests))); err != nil {
		return Results{}, err
	}
	// Those without tests are only compiled, since go test would link each to measure it.
	untested := slices.DeleteFunc(code.Dirs(), func(dir string) bool { return len(tests.In(dir)) > 0 })
	if len(untested) > 0 {
		ran, err := m.Go(ctx, append([]string{"list", "-export", "-f={{\"\"}}"}, Patterns(untested)...)...)
		if err != nil || !ran.Success {
			return Results{Broken: true, Detail: Complaints(ran.Output)}, err
		}
	}
	profile := filepath.Join(m.Scratch, "cover.out")
	os.Remove(profile)
	var r Results
	if len(tests) > 0 {
		args := []string{"test", "-json", "-ldflags=-s -w", "-timeout", t.Limit.String(), "-coverprofile", profile,
			"-coverpkg", strings.Join(Patterns(source.Dirs()), ",")}
		if !t.Vet {
			args = append(args, "-vet=off")
		}
		ran, err := m.Go(ctx, append(args, Patterns(tests.Dirs())...)...)
		if err != nil {
			return Results{}, err
		}
		r = readEvents(ran, t.Files.ModulePath())
	}
	reached, _ := os.ReadFile(profile)
	all := gosrc.Statements(code)
	r.Statements = len(all)
	r.Unreached = gosrc.Unreached(all, string(reached), t.Files.ModulePath())
	return r, nil
}

func watchdogs(tests gosrc.Files) gosrc.Files {
	dogs := gosrc.Files{}
	for name, text := range tests {
		if clause := gosrc.PackageOf(text); clause != "" {
			external := strings.TrimSuffix(clause, "_test") + "_test"
			dogs[path.Join(path.Dir(name), "zz_kata_watchdog_test.go")] = Watchdog(external)
		}
	}
	return dogs
}

// Complaints returns what the go command said of a failed build, without headings or repeats.
func Complaints(output string) string {
	var kept []string
	for line := range strings.Lines(strings.TrimSpace(output) + "\n") {
		if !noise.MatchString(line) && len(kept) < 100 && !slices.Contains(kept, line) {
			kept = append(kept, line)
		}
	}
	return strings.TrimSpace(strings.Join(kept, ""))
}

var noise = regexp.MustCompile(`^(#|FAIL|warning: no packages being tested)`)
