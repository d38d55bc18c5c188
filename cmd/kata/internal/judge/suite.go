package judge

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/rules/prose"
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
	return suite{names: tests.Tests(), files: tests.WithHelpers(spare, "TestMain")}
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

// ignoredTests names whatever looks like a test of a lesson, but go test would not run.
func ignoredTests(l course.Lesson, work gosrc.Files) (notes []string) {
	built := work.In(l.Dir).Buildable()
	tests := TestFiles(l, work)
	strays := Strays(work)
	for _, name := range work.Names() {
		file := gosrc.Files{name: work[name]}
		_, isBuilt := built[name]
		_, isTest := tests[name]
		home, isStray := strays[name]
		switch {
		case !strings.Contains(work[name], "*testing.T"):
		case isStray && (home.Number == l.Number || path.Dir(name) == l.Dir):
			notes = append(notes, fmt.Sprintf("%s is in the wrong folder: move it to %s.", name, home.Dir))
		case isTest:
			notes = append(notes, misnamedFunctions(name, work[name])...)
		case path.Dir(name) != l.Dir:
		case len(file.Tests()) == 0 || !isNamedFor(l, name) && !file.Uses(l.Starter()):
		case !gosrc.IsTest(name):
			notes = append(notes, fmt.Sprintf("%s is not run: a test file's name must end in _test.go.", name))
		case !isBuilt:
			notes = append(notes, name+" is not run: its name or its //go:build line leaves it out.")
		}
	}
	for i, note := range notes {
		notes[i] = fmt.Sprintf("%.200s", prose.Plain(note))
	}
	const maxNotes = 10
	return notes[:min(len(notes), maxNotes)]
}

// Strays returns the test files that lie outside the folder of the lesson that they were meant for.
func Strays(work gosrc.Files) map[string]course.Lesson {
	strays := map[string]course.Lesson{}
	for name, text := range work.Where(gosrc.IsGo) {
		if !strings.Contains(text, "*testing.T") {
			continue
		}
		pkg := strings.TrimSuffix(gosrc.PackageOf(text), "_test")
		for _, l := range course.Lessons() {
			hasItsPackage := pkg == path.Base(l.Dir) && pkg != path.Base(path.Dir(name))
			hasItsName := slices.Contains(l.Tests(), path.Join(l.Dir, path.Base(name)))
			if path.Dir(name) != l.Dir && (hasItsPackage || hasItsName) && (gosrc.Files{name: text}).Uses(l.Starter()) {
				strays[name] = l
			}
		}
	}
	return strays
}

var undefinedName = regexp.MustCompile(`(?:undefined: (?:\w+\.)?|has no field or method )(\w+)`)

// helperInGivenFile returns advice, if the compiler misses something that a student has put in a given file.
func helperInGivenFile(files gosrc.Files, complaints []string) string {
	for _, match := range undefinedName.FindAllStringSubmatch(strings.Join(complaints, "\n"), -1) {
		isIt := func(declared string) bool { return gosrc.BareName(declared) == match[1] }
		given := course.Given(files)
		for _, name := range given.Names() {
			isAdded := !slices.ContainsFunc(course.Reference().In(path.Dir(name)).Declared(), isIt)
			if isAdded && slices.ContainsFunc(given.Only([]string{name}).Declared(), isIt) {
				return fmt.Sprintf("%s is in %s, which is a given file, so the checks ignore your changes to it. "+
					"Move %[1]s to a file of your own in that folder.", match[1], prose.Plain(name))
			}
		}
	}
	return ""
}

var likeATest = regexp.MustCompile(`(?m)^func ((?i:test)\w*)\(\w+ \*testing\.T\) *\{`)

// misnamedFunctions returns a note for each function that looks like a test but is not named as one. It
// leaves out those that are called, since they are helpers.
func misnamedFunctions(name, text string) (notes []string) {
	for _, match := range likeATest.FindAllStringSubmatch(text, -1) {
		function := match[1]
		if !gosrc.IsTestName(function) && strings.Count(text, function) == 1 {
			notes = append(notes, fmt.Sprintf("%s in %s is not run: begin its name with Test and then a capital.",
				function, name))
		}
	}
	return notes
}

// foreignImport returns a package that the files import and the course does not have.
func foreignImport(files gosrc.Files) string {
	for _, name := range files.Where(gosrc.IsGo).Names() {
		for _, imported := range gosrc.Imports(files[name]) {
			host, _, _ := strings.Cut(imported, "/")
			isOurs := strings.HasPrefix(imported, course.Module)
			isRequired := strings.Contains(course.Reference()["go.mod"], "\t"+imported+" ")
			if strings.Contains(host, ".") && !isOurs && !isRequired {
				return fmt.Sprintf("%.100s", prose.Plain(imported))
			}
		}
	}
	return ""
}

var errorText = regexp.MustCompile(`\.Error\(\)|Sprint\(err\w*\)`)

// comparesWording reports whether a test, or a helper, looks at an error's words.
func comparesWording(files gosrc.Files, test string) bool {
	isOtherTest := func(d gosrc.Declaration) bool {
		return slices.ContainsFunc(d.Names, gosrc.IsTestName) && !slices.Contains(d.Names, test)
	}
	return files.Any(func(text string) bool {
		return errorText.MatchString(gosrc.WithoutDeclarations(text, isOtherTest))
	})
}
