package project

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// setAside drops the tests that do not build or do not pass, until the rest do. One test that
// is still red would otherwise take its whole package with it. It returns the files that are left.
func (p project) setAside(ctx context.Context, t *Tested) (files gosrc.Files, err error) {
	const rounds = 5
	files = p.files
	t.rest = t.Results
	for round := 0; round < rounds && !t.rest.Green() && !t.rest.Broken; round++ {
		if round > 0 && t.rest.Stopped {
			break // each of those takes the whole limit
		}
		fewer := withoutRed(files, t.rest)
		if maps.Equal(fewer, files) {
			break
		}
		files = fewer
		if t.rest, err = p.module.Test(ctx, trialOf(files)); err != nil {
			return nil, err
		}
	}
	left := testsIn(files).Tests()
	t.red = slices.DeleteFunc(testsIn(p.files).Tests(), func(name string) bool { return slices.Contains(left, name) })
	return files, nil
}

func testsIn(files gosrc.Files) gosrc.Files {
	return files.Source().Where(gosrc.IsTest)
}

func withoutRed(files gosrc.Files, r runner.Results) gosrc.Files {
	tests := testsIn(files)
	if len(r.Unbuilt) > 0 {
		whole := tests.Where(func(name string) bool { return gosrc.Parses(tests[name]) })
		return files.Without(tests).With(whole.WithoutBlamed(r.Detail))
	}
	for name, text := range tests {
		tests[name] = gosrc.WithoutDeclarations(text, func(d gosrc.Declaration) bool {
			return slices.ContainsFunc(r.Failed, func(failed runner.Test) bool {
				return failed.Dir == path.Dir(name) && slices.Contains(d.Names, runner.TopTest(failed.Name))
			})
		})
	}
	return files.With(tests)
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
