// Package language knows a project in any language: which files are its code and its tests, and
// the commands that run them.
package language

import (
	"embed"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// endings lists the endings of the source files that faults can be made in, apart from Go's.
var endings = strings.Fields(
	".rb .py .js .mjs .cjs .ts .java .kt .scala .rs .c .cc .cpp .cs .swift .php .lua .pl .ex .exs .dart")

// IsSource reports whether a file is a program's source, in any language.
func IsSource(name string) bool {
	return gosrc.IsGo(name) || slices.Contains(endings, path.Ext(name))
}

var (
	testPath = regexp.MustCompile(`(^|/)(tests?|specs?|__tests__)[/._-]|` +
		`[._-](test|spec)s?\.\w+$|Tests?\.\w+$|conftest`)
	otherPath = regexp.MustCompile(`(^|/)(vendor|target|build|dist|coverage)/|\.config\.\w+$|(^|/)setup\.py$`)
)

// own picks the source that a student wrote, in a project that is not in Go.
func own(files gosrc.Files) gosrc.Files {
	return files.Where(func(name string) bool {
		return IsSource(name) && !gosrc.IsGo(name) && !otherPath.MatchString(name)
	})
}

// Code picks a project's source, without its tests.
func Code(files gosrc.Files) gosrc.Files {
	if IsGo(files) {
		return files.Source().Where(gosrc.IsCode)
	}
	return own(files).Without(Tests(files))
}

// Tests picks a project's tests, and their helpers.
func Tests(files gosrc.Files) gosrc.Files {
	if IsGo(files) {
		return files.Source().Where(gosrc.IsTest)
	}
	return own(files).Where(testPath.MatchString)
}

// Of names the language of a project, if it is one that a new project can start in.
func Of(files gosrc.Files) string {
	if IsGo(files) {
		return "go"
	}
	byEnding := map[string]string{".rb": "ruby", ".py": "python", ".js": "javascript", ".mjs": "javascript"}
	for _, name := range Code(files).Names() {
		if language, isKnown := byEnding[path.Ext(name)]; isKnown {
			return language
		}
	}
	return ""
}

// IsGo reports whether a project is written in Go. The starter's empty main may be left in one
// that is not.
func IsGo(files gosrc.Files) bool {
	_, hasRunFile := textOf(files, RunFile)
	return len(gosrc.Statements(files.Source())) > 0 || !hasRunFile && len(own(files)) == 0
}

// WithGoMod gives a Go project a go.mod if it has none, named so that its own imports work. It says
// 1.25 because go vet is stricter from 1.26, which could lower the mark of work that was handed in before.
func WithGoMod(files gosrc.Files) gosrc.Files {
	source := files.Source()
	if files["go.mod"] != "" || !IsGo(files) {
		return files
	}
	module := "battleship"
	for _, imported := range source.Imports() {
		for _, dir := range source.Dirs() {
			if name, found := strings.CutSuffix(imported, "/"+dir); found && !isStandard(imported) {
				module = name
			}
		}
	}
	return files.With(gosrc.Files{"go.mod": "module " + module + "\n\ngo 1.25\n"})
}

func isStandard(imported string) bool {
	first, _, _ := strings.Cut(imported, "/")
	return slices.Contains(strings.Fields("container encoding io log math os path testing text unicode"), first)
}

//go:embed all:starters
var starters embed.FS

// Starter returns the files that a project in some language begins with.
func Starter(language string) gosrc.Files {
	files := gosrc.Files{}
	folder, _ := fs.Sub(starters, "starters/"+language)
	for name, text := range gosrc.Read(folder) {
		// The ending keeps tools from taking them for our own code.
		files[strings.TrimSuffix(name, ".txt")] = strings.ReplaceAll(text, "\r", "")
	}
	return files
}

// IsUntouched reports whether a project has no more code or tests than a starter.
func IsUntouched(files gosrc.Files) bool {
	if IsGo(files) {
		return len(gosrc.Statements(files.Source())) == 0 && len(files.Source()) == 1
	}
	source := own(files)
	return len(source) > 0 && len(source.Where(func(name string) bool { return !IsStarter(name, source[name]) })) == 0
}

// IsStarter reports whether a file is just as some starter has it.
func IsStarter(name, text string) bool {
	languages, _ := fs.ReadDir(starters, "starters")
	for _, l := range languages {
		if given, found := Starter(l.Name())[name]; found && WithoutLayout(name, given) == WithoutLayout(name, text) {
			return true
		}
	}
	return false
}
