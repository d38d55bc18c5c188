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

// ignoredTests names whatever looks like a test of a lesson, but go test would not run.
func ignoredTests(l course.Lesson, work gosrc.Files) (notes []string) {
	built := work.In(l.Dir).Buildable()
	tests := TestFiles(l, work)
	for _, name := range work.Names() {
		file := gosrc.Files{name: work[name]}
		_, isBuilt := built[name]
		_, isTest := tests[name]
		switch {
		case !strings.Contains(work[name], "*testing.T"):
		case isTest:
			notes = append(notes, misnamedFunctions(name, work[name])...)
		case path.Dir(name) != l.Dir:
			if isStray(l, name, work[name]) {
				notes = append(notes, fmt.Sprintf("%s is in the wrong folder: move it to %s.", name, l.Dir))
			}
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
	return notes[:min(len(notes), 10)]
}

// isStray reports whether a file outside a lesson's folder was meant for it.
func isStray(l course.Lesson, name, text string) bool {
	pkg := strings.TrimSuffix(gosrc.PackageOf(text), "_test")
	return gosrc.IsGo(name) && pkg == path.Base(l.Dir) && pkg != path.Base(path.Dir(name)) &&
		gosrc.Files{name: text}.Uses(l.Starter())
}

var likeATest = regexp.MustCompile(`(?m)^func ((?i:test)\w*)\(\w+ \*testing\.T\) *\{`)

// misnamedFunctions leaves out those that are called, since they are helpers.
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
	for _, text := range files {
		text = gosrc.WithoutDeclarations(text, func(d gosrc.Declaration) bool {
			return slices.ContainsFunc(d.Names, gosrc.IsTestName) && !slices.Contains(d.Names, test)
		})
		if errorText.MatchString(text) {
			return true
		}
	}
	return false
}
