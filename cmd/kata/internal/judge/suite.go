package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// suite is some tests, and the files that it takes to compile them.
type suite struct {
	names []string
	files gosrc.Files
}

// suiteOf picks a lesson's tests, with the helpers that they share with others.
func suiteOf(l course.Lesson, work gosrc.Files) suite {
	tests := TestFiles(l, work)
	spare := gosrc.Files{}
	for name, text := range work.In(l.Dir).Buildable().Where(gosrc.IsTest).Without(tests) {
		spare[name] = gosrc.WithoutDeclarations(text, func(d gosrc.Declaration) bool {
			return slices.ContainsFunc(d.Names, gosrc.IsTestName)
		})
	}
	return suite{tests.Tests(), tests.WithHelpers(spare, "TestMain")}
}

// asserts reports whether anything in the suite can report a failure. A test
// that only panics on the starter has checked nothing.
func asserts(files gosrc.Files) bool {
	mentioned := files.Mentioned()
	ways := []string{"Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow"}
	return len(files.Examples()) > 0 || slices.ContainsFunc(ways, func(name string) bool { return mentioned[name] })
}

// TestFiles picks, from a student's files, the tests of one lesson. Where several
// lessons share a package, each has the files named after its own. A file that is
// named after none belongs to the lessons whose functions it uses.
func TestFiles(l course.Lesson, work gosrc.Files) gosrc.Files {
	tests := work.In(l.Dir).Where(gosrc.IsTest).Buildable()
	neighbours := slices.DeleteFunc(course.Lessons(), func(other course.Lesson) bool {
		return other.Dir != l.Dir || other.Number == l.Number
	})
	if len(neighbours) == 0 {
		return tests
	}
	if named := tests.Where(func(name string) bool { return isNamedFor(l, name) }); len(named) > 0 {
		return named
	}
	return tests.Where(func(name string) bool {
		taken := slices.ContainsFunc(neighbours, func(other course.Lesson) bool { return isNamedFor(other, name) })
		return !taken && tests.Only([]string{name}).Uses(l.Starter())
	})
}

func isNamedFor(l course.Lesson, name string) bool {
	return slices.ContainsFunc(l.Stems, func(stem string) bool { return strings.HasPrefix(path.Base(name), stem) })
}
