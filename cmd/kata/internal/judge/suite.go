package judge

import (
	"go/build"
	"io"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
)

// suite is some tests, and the files that it takes to compile them.
type suite struct {
	names []string
	files course.Files
}

var testName = regexp.MustCompile(`^(Test|Fuzz)($|[^\p{Ll}])`)

func isTestName(name string) bool {
	return testName.MatchString(name) && name != "TestMain"
}

func testNames(files course.Files) []string {
	names := slices.DeleteFunc(files.Functions(), func(name string) bool { return !isTestName(name) })
	return append(names, files.Examples()...)
}

// suiteOf picks a lesson's tests, with the helpers that they share with others.
func suiteOf(l course.Lesson, work course.Files) suite {
	tests := TestFiles(l, work)
	spare := course.Files{}
	for name, text := range buildable(work.In(l.Dir)).Where(course.IsTest).Without(tests) {
		spare[name] = course.WithoutDeclarations(text, func(d course.Declaration) bool {
			return slices.ContainsFunc(d.Names, isTestName)
		})
	}
	return suite{testNames(tests), tests.WithHelpers(spare, "TestMain")}
}

// asserts reports whether anything in the suite can report a failure. A test
// that only panics on the starter has checked nothing.
func asserts(files course.Files) bool {
	mentioned := files.Mentioned()
	ways := []string{"Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow"}
	return len(files.Examples()) > 0 || slices.ContainsFunc(ways, func(name string) bool { return mentioned[name] })
}

// TestFiles picks, from a student's files, the tests of one lesson. Where several
// lessons share a package, each has the files named after its own. A file that is
// named after none belongs to the lessons whose functions it uses.
func TestFiles(l course.Lesson, work course.Files) course.Files {
	tests := buildable(work.In(l.Dir).Where(course.IsTest))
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

// buildable picks the Go files that the go command would build here.
func buildable(files course.Files) course.Files {
	here := build.Default
	here.GOOS = runtime.GOOS
	here.GOARCH = runtime.GOARCH
	here.JoinPath = path.Join
	here.OpenFile = func(name string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(files[name])), nil
	}
	return files.Where(func(name string) bool {
		match, err := here.MatchFile(path.Split(name))
		return course.IsGo(name) && (match || err != nil) // a damaged file is left for the compiler to explain
	})
}
