package course

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/battleship/battleship"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// Module is the path of the game's module, and of a new workspace's.
const Module = "github.com/battleship/battleship"

// Engines lists the folders in which a workspace keeps the packages that no lesson
// touches. They are hidden, and patterns such as ./... skip them. The first holds
// only the one package that a lesson's text has students import.
func Engines() []string {
	return []string{"_engine", ".engine", "repl/.engine", "repl/internal/.engine"}
}

// Reference returns the finished game, without tests, laid out as a workspace.
// The result is shared, and must not be changed.
func Reference() gosrc.Files {
	code, _ := source()
	return code
}

// ReferenceTests returns the game's own tests of a lesson's files.
func (l Lesson) ReferenceTests() gosrc.Files {
	return maps.Clone(referenceTests(l))
}

var referenceTests = OncePerLesson(func(l Lesson) gosrc.Files {
	_, tests := source()
	return tests.Only(l.Tests()).WithHelpers(tests.In(l.Dir))
})

// source follows the imports of the game's command, and moves each package that
// it meets to its place in a workspace.
var source = sync.OnceValues(func() (code, tests gosrc.Files) {
	code = gosrc.Files{"go.mod": gameModules(read("go.mod")), "go.sum": gameModules(read("go.sum"))}
	tests = gosrc.Files{}
	ours := regexp.MustCompile(`"` + regexp.QuoteMeta(Module) + `/[^"]+"`)
	dirs := []string{"cmd/battleship"} // grows as imports are found
	for i := 0; i < len(dirs); i++ {
		names, _ := fs.Glob(battleship.Source(), dirs[i]+"/*.go")
		for _, name := range slices.DeleteFunc(names, isForReleases) {
			text := ours.ReplaceAllStringFunc(read(name), func(quoted string) string {
				dir := strings.TrimPrefix(strings.Trim(quoted, `"`), Module+"/")
				if !gosrc.IsTest(name) && !slices.Contains(dirs, dir) {
					dirs = append(dirs, dir)
				}
				return `"` + Module + "/" + PlaceOf(dir) + `"`
			})
			if moved := path.Join(PlaceOf(dirs[i]), path.Base(name)); gosrc.IsTest(name) {
				tests[moved] = text
			} else {
				code[moved] = text
			}
		}
	}
	for _, dir := range visiblePackages() {
		mergeGiven(code, dir)
	}
	return code, tests
})

func isForReleases(name string) bool {
	return strings.HasPrefix(read(name), "//go:build manual")
}

func read(name string) string {
	data, _ := fs.ReadFile(battleship.Source(), name)
	return string(data)
}

// visiblePackages lists the lessons' packages, and one more that their tests use.
func visiblePackages() []string {
	dirs := []string{"player"}
	for _, l := range Lessons() {
		if !slices.Contains(dirs, l.Dir) {
			dirs = append(dirs, l.Dir)
		}
	}
	return dirs
}

// PlaceOf returns where a package of the game lies in a workspace.
func PlaceOf(dir string) string {
	if dir == "cmd/battleship" || slices.Contains(visiblePackages(), dir) {
		return dir
	}
	if dir == "repl/internal/input" {
		return "_engine/repl/input"
	}
	if dir == "repl/app" { // which imports repl's internal packages, and is imported from outside repl
		return "repl/.engine/app"
	}
	// These stay below repl, or they could not import the lesson's package draw.
	if part, found := strings.CutPrefix(dir, "repl/internal/"); found {
		return "repl/internal/.engine/" + part
	}
	return ".engine/" + strings.ReplaceAll(dir, "internal/", "")
}

// mergeGiven puts all that a package is given into one file, so that the files of
// the lessons stand out. Only the errors, which lessons name, keep their own.
func mergeGiven(code gosrc.Files, dir string) {
	var doc, bodies string
	var imports []string
	for _, name := range code.In(dir).Names() {
		if IsOwned(name) || name == "rules/errors.go" {
			continue
		}
		text := code[name]
		file := gosrc.Parse(text)
		start, end := gosrc.Span(file.Name)
		doc += strings.TrimSuffix(text[:start], "package ")
		for _, decl := range file.Decls {
			if gosrc.IsImport(decl) {
				_, end = gosrc.Span(decl)
			}
		}
		for _, spec := range file.Imports {
			imports = append(imports, spec.Path.Value)
		}
		bodies += text[end:]
		delete(code, name)
	}
	slices.Sort(imports)
	code[dir+"/given.go"] = fmt.Sprintf("%spackage %s\n\nimport (\n%s\n)%s",
		doc, path.Base(dir), strings.Join(slices.Compact(imports), "\n"), bodies)
}

// gameModules keeps, of a go.mod or a go.sum, only what the game itself needs. So a
// workspace builds on any machine that has built the game.
func gameModules(text string) (kept string) {
	// Of these Go reads only the go.mod, as when it looks for a package that is not there.
	consulted := []string{
		"github.com/chzyer/logex", "github.com/chzyer/test", "github.com/cpuguy83/go-md2man/v2",
		"github.com/russross/blackfriday/v2", "go.yaml.in/yaml/v3", "gopkg.in/check.v1",
	}
	needed := []string{
		"github.com/charmbracelet/x/ansi", "github.com/chzyer/readline", "github.com/clipperhouse/displaywidth",
		"github.com/clipperhouse/uax29/v2", "github.com/fatih/color", "github.com/gofrs/flock",
		"github.com/lucasb-eyer/go-colorful", "github.com/mattn/go-colorable", "github.com/mattn/go-isatty",
		"github.com/charmbracelet/ultraviolet", "github.com/charmbracelet/colorprofile",
		"github.com/charmbracelet/x/term", "github.com/charmbracelet/x/termios", "github.com/charmbracelet/x/windows",
		"github.com/muesli/cancelreader", "github.com/rivo/uniseg", "github.com/xo/terminfo",
		"github.com/spf13/cobra", "github.com/spf13/pflag", "github.com/inconshreveable/mousetrap",
		"github.com/mattn/go-runewidth", "golang.org/x/sync", "golang.org/x/sys", "golang.org/x/text",
	}
	for line := range strings.Lines(text) {
		name, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		isModule := strings.Contains(name, ".")
		isConsulted := slices.Contains(consulted, name) && strings.Contains(line, "/go.mod ")
		if !isModule || isConsulted || slices.Contains(needed, name) {
			kept += line
		}
	}
	return kept
}
