package gosrc

import (
	"go/build"
	"io"
	"path"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// This file says what the go command would make of some files.

var testName = regexp.MustCompile(`^(Test|Fuzz)($|[^\p{Ll}])`)

// IsTestName reports whether go test would run a function of that name.
func IsTestName(name string) bool {
	return testName.MatchString(name) && name != "TestMain"
}

// Tests lists the tests and the examples that go test would run.
func (f Files) Tests() []string {
	names := slices.DeleteFunc(f.Functions(), func(name string) bool { return !IsTestName(name) })
	return append(names, f.Examples()...)
}

// Buildable picks the Go files that the go command would build here.
func (f Files) Buildable() Files {
	here := build.Default
	here.GOOS = runtime.GOOS
	here.GOARCH = runtime.GOARCH
	here.JoinPath = path.Join
	here.OpenFile = func(name string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(f[name])), nil
	}
	return f.Where(func(name string) bool {
		match, err := here.MatchFile(path.Split(name))
		return IsGo(name) && (match || err != nil) // a damaged file is left for the compiler to explain
	})
}

// Source picks the Go files of a module that the pattern ./... takes in.
func (f Files) Source() Files {
	return f.Where(func(name string) bool {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			_, isAnotherModule := f[dir+"/go.mod"]
			base := path.Base(dir)
			if isAnotherModule || IsHiddenFromGo(base) || base == "testdata" || base == "vendor" {
				return false
			}
		}
		return true
	}).Buildable()
}

// IsHiddenFromGo reports whether the go command looks past a file or a folder of that name.
func IsHiddenFromGo(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}

// IsCode reports whether a path is that of a Go file which is not a test.
func IsCode(name string) bool {
	return IsGo(name) && !IsTest(name)
}

// Dirs lists, in order, the folders that hold the files.
func (f Files) Dirs() (dirs []string) {
	for name := range f {
		dirs = append(dirs, path.Dir(name))
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// ModulePath returns the module's path in go.mod, if there is one.
func (f Files) ModulePath() string {
	if match := regexp.MustCompile(`(?m)^\s*module\s+"?([^\s"]+)`).FindStringSubmatch(f["go.mod"]); match != nil {
		return match[1]
	}
	return ""
}

// Imports lists, in order, the paths that any of the Go files import.
func (f Files) Imports() (paths []string) {
	for _, text := range f.Where(IsGo) {
		paths = append(paths, Imports(text)...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// NeededBy leaves out the Go of a module that one of its packages does not import, even
// through others.
func (f Files) NeededBy(dir string) Files {
	module := f.ModulePath()
	dirs := []string{dir} // grows as imports are found
	for i := 0; i < len(dirs); i++ {
		for _, imported := range f.In(dirs[i]).Imports() {
			if below, isOwn := strings.CutPrefix(imported, module+"/"); isOwn && !slices.Contains(dirs, below) {
				dirs = append(dirs, below)
			}
		}
	}
	return f.Where(func(name string) bool { return !IsGo(name) || slices.Contains(dirs, path.Dir(name)) })
}
