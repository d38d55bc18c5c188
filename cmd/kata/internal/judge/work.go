package judge

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// A lesson is built with the reference in place of the others, so that one mistake is
// never charged twice. This file chooses what to take from the student.

// codeOf picks the files that some lessons own, and those of the student's own that
// they or the tests need.
func codeOf(lessons []course.Lesson, work, tests gosrc.Files) gosrc.Files {
	code := ownPackages(work)
	for _, l := range lessons {
		spare := extras(work, l.Dir)
		wanted := append(l.Starter().Declared(), spare.UsedBy(tests)...)
		code = code.With(work.Only(l.Owned()).WithHelpers(spare, wanted...))
	}
	return code
}

// extras picks the files that a student has added to a package.
func extras(work gosrc.Files, dir string) gosrc.Files {
	return work.In(dir).Buildable().Where(func(name string) bool {
		return !gosrc.IsTest(name) && !course.IsOwned(name)
	})
}

// ownPackages picks the packages that a student has added. Each is built only if it
// is imported.
func ownPackages(work gosrc.Files) gosrc.Files {
	return work.Where(func(name string) bool {
		return gosrc.IsGo(name) && !gosrc.IsTest(name) && len(course.Reference().In(path.Dir(name))) == 0
	})
}

// withBorrowed adds the helpers that the code or the tests take from the student's
// other lessons. It may take too much, so it is for code that does not build without.
func withBorrowed(lessons []course.Lesson, work, code, tests gosrc.Files) gosrc.Files {
	spare := gosrc.Files{}
	for _, other := range course.Lessons() {
		spare = spare.With(extras(work, other.Dir))
		if !slices.ContainsFunc(lessons, func(l course.Lesson) bool { return l.Number == other.Number }) {
			spare = spare.With(other.Helpers(work))
		}
	}
	for before := -1; before < len(code); {
		before = len(code)
		for _, l := range course.Lessons() {
			here := spare.In(l.Dir)
			code = code.With(code.In(l.Dir).WithHelpers(here, here.UsedBy(code.With(tests))...))
		}
	}
	return code
}

// withoutClashes renames whatever the student declares that the reference's files
// also do, since the student has no reason to know those names.
func withoutClashes(lessons []course.Lesson, files gosrc.Files) gosrc.Files {
	others := course.Reference()
	for _, l := range lessons {
		others = others.Without(l.Starter())
	}
	for _, l := range course.Lessons() {
		here := files.In(l.Dir).Where(gosrc.IsGo)
		inside := here.Where(func(name string) bool {
			return !strings.HasSuffix(gosrc.PackageOf(here[name]), "_test")
		})
		if len(inside) > 0 {
			files = files.With(here.Renamed(inside.Clashes(others.In(l.Dir)), "_"))
		}
	}
	return files
}

// with adds a student's code and tests to a recipe.
func (r recipe) with(code, tests gosrc.Files) recipe {
	r.own = r.own.With(withoutClashes(r.lessons, code.With(tests)))
	return r
}

// buildCode builds a recipe whose files hold no code yet, with a student's.
func (j *Judge) buildCode(
	ctx context.Context, into *runner.Folder, r recipe, work, tests gosrc.Files,
) (program, error) {
	code := codeOf(r.lessons, work, tests)
	p, err := j.build(ctx, into, r.with(code, tests))
	if err != nil || !strings.Contains(p.Complaints, "undefined") {
		return p, err
	}
	wider := withBorrowed(r.lessons, work, code, tests)
	if len(wider) == len(code) {
		return p, nil
	}
	return j.build(ctx, into, r.with(wider, tests))
}

// dataOf picks the files, other than Go, that lie in or below a lesson's folder.
func dataOf(l course.Lesson, work gosrc.Files) gosrc.Files {
	return work.Where(func(name string) bool {
		inTestdata := strings.HasPrefix(name, l.Dir+"/testdata/")
		isSource := slices.Contains([]string{".go", ".s", ".c", ".h", ".syso"}, path.Ext(name))
		return inTestdata || path.Dir(name) == l.Dir && !isSource
	})
}

// isWritten reports whether there is more to a lesson's code than the starter.
func isWritten(l course.Lesson, work gosrc.Files) bool {
	for _, text := range work.Only(l.Owned()).WithHelpers(extras(work, l.Dir), l.Starter().Declared()...) {
		if !course.IsStub(text) {
			return true
		}
	}
	return false
}
