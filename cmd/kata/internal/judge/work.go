package judge

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
)

// suite is some tests, and the files that it takes to compile them.
type suite struct {
	names []string
	files course.Files
}

func suiteOf(tests, helpers course.Files) suite {
	isTest := regexp.MustCompile(`^(Test|Fuzz)($|[^\p{Ll}])`)
	s := suite{files: tests.WithHelpers(helpers)}
	for _, name := range tests.Declared() {
		if isTest.MatchString(name) && name != "TestMain" {
			s.names = append(s.names, name)
		}
	}
	s.names = append(s.names, tests.Examples()...)
	return s
}

// asserts reports whether anything in the suite can report a failure. A test
// that only panics on the starter has checked nothing.
func (s suite) asserts() bool {
	mentioned := s.files.Mentioned()
	return len(s.files.Examples()) > 0 ||
		slices.ContainsFunc([]string{"Error", "Errorf", "Fatal", "Fatalf", "Fail", "FailNow"}, func(name string) bool { return mentioned[name] })
}

// TestFiles picks, from a student's files, the tests of one lesson. Where several
// lessons share a package, each has the files named after its own, and the
// others only if it has none.
func TestFiles(l course.Lesson, work course.Files) course.Files {
	namedFor := func(lesson course.Lesson, name string) bool {
		return slices.ContainsFunc(lesson.Stems, func(stem string) bool { return strings.HasPrefix(path.Base(name), stem) })
	}
	tests := work.In(l.Dir).Where(course.IsTest)
	neighbours := slices.DeleteFunc(course.Lessons(), func(other course.Lesson) bool { return other.Dir != l.Dir || other.Number == l.Number })
	if named := tests.Where(func(name string) bool { return namedFor(l, name) }); len(named) > 0 && len(neighbours) > 0 {
		return named
	}
	return tests.Where(func(name string) bool {
		return !slices.ContainsFunc(neighbours, func(other course.Lesson) bool { return namedFor(other, name) })
	})
}

// codeFiles picks the student's code for one lesson: the files that it owns, and
// any of the student's own that they need. Changes to other files are ignored.
func codeFiles(l course.Lesson, work course.Files) course.Files {
	extra := work.In(l.Dir).Where(func(name string) bool {
		_, given := course.Reference()[name]
		return !given && !course.IsTest(name)
	})
	return work.Only(l.Owned()).WithHelpers(extra, l.Starter().Declared()...)
}
