package project

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// setAside drops the tests that do not build, and skips those that do not pass, until the rest do.
// One test that is still red would otherwise take its whole package with it.
func (p project) setAside(ctx context.Context, t *Tested) (left mutant.Module, err error) {
	const rounds = 8
	left.Files = p.Files
	t.rest = t.Results
	for round := 0; round < rounds && !t.rest.Green() && !t.rest.Broken; round++ {
		if round > 0 && t.rest.Stopped {
			break // each of those takes the whole limit
		}
		fewer, red := withoutUnbuilt(left.Files, t.rest), innermost(t.rest.Failed)
		if maps.Equal(fewer, left.Files) && len(red) == 0 {
			break
		}
		left.Files, left.Skip = fewer, append(left.Skip, red...)
		trial := trialOf(left.Files)
		trial.Skip = left.Skip
		if t.rest, err = p.module.Test(ctx, trial); err != nil {
			return left, err
		}
	}
	built := testsIn(left.Files).Tests()
	t.red = slices.DeleteFunc(testsIn(p.Files).Tests(), func(name string) bool { return slices.Contains(built, name) })
	for _, test := range left.Skip {
		t.red = append(t.red, test.Name)
	}
	return left, nil
}

// innermost leaves out each test that may have failed only because a subtest of it did.
func innermost(failed []runner.Test) []runner.Test {
	return slices.DeleteFunc(slices.Clone(failed), func(test runner.Test) bool {
		return test.Name == runner.SetUp || slices.ContainsFunc(failed, func(other runner.Test) bool {
			return other.Dir == test.Dir && strings.HasPrefix(other.Name, test.Name+"/")
		})
	})
}

func testsIn(files gosrc.Files) gosrc.Files {
	return files.Source().Where(gosrc.IsTest)
}

func withoutUnbuilt(files gosrc.Files, r runner.Results) gosrc.Files {
	if len(r.Unbuilt) == 0 {
		return files
	}
	tests := testsIn(files)
	whole := tests.Where(func(name string) bool { return gosrc.Parses(tests[name]) })
	return files.Without(tests).With(whole.WithoutBlamed(r.Detail))
}

// ignoredTests names the files that hold tests which go test would not run.
func ignoredTests(files gosrc.Files) (notes []string) {
	for _, name := range files.Without(testsIn(files)).Names() {
		isGo := strings.Contains(strings.ToLower(path.Base(name)), ".go")
		if isGo && !strings.Contains(name, "testdata/") && !strings.HasPrefix(name, "vendor/") &&
			len(gosrc.Files{name: files[name]}.Tests()) > 0 {
			notes = append(notes, runner.Line(name)+" is not run. A test file's name must end in _test.go, "+
				"in small letters, and neither it nor its folder may begin with _.")
		}
	}
	return notes[:min(3, len(notes))]
}

// assertNothing reports whether some tests have no way to fail but by a crash. Those that use a
// library for their assertions get the benefit of the doubt.
func assertNothing(tests gosrc.Files, module string) bool {
	mentioned := tests.Mentioned()
	for _, way := range []string{"Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow", "panic", "Exit"} {
		if mentioned[way] {
			return false
		}
	}
	for _, text := range tests {
		for _, imported := range gosrc.Imports(text) {
			isOwn := strings.HasPrefix(imported, module)
			if !isOwn && strings.Contains(imported, ".") || isOwn && strings.Contains(path.Base(imported), "test") {
				return false
			}
		}
	}
	return len(tests.Examples()) == 0
}
