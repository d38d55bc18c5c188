package course

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/battleship/battleship"
)

const module = "github.com/battleship/battleship/"

// Engine is where a workspace keeps the packages that no lesson touches. They
// are out of the student's way there, and patterns such as ./... skip them.
const Engine = "_engine"

// Reference returns the finished game, without tests, laid out as a workspace.
// The result is shared, and must not be changed.
func Reference() Files {
	code, _ := source()
	return code
}

// ReferenceTests returns the game's own tests of a lesson's files.
func (l Lesson) ReferenceTests() Files {
	_, tests := source()
	return tests.Only(l.Tests()).WithHelpers(tests.In(l.Dir))
}

// source follows the imports of the game's command, and moves each package that
// it meets to its place in a workspace.
var source = sync.OnceValues(func() (code, tests Files) {
	code = Files{"go.mod": withoutTestModules(read("go.mod")), "go.sum": read("go.sum")}
	tests = Files{}
	ours := regexp.MustCompile(`"` + regexp.QuoteMeta(module) + `[^"]+"`)
	dirs := []string{"cmd/battleship"} // grows as imports are found
	for i := 0; i < len(dirs); i++ {
		names, _ := fs.Glob(battleship.Source(), dirs[i]+"/*.go")
		for _, name := range names {
			text := ours.ReplaceAllStringFunc(read(name), func(quoted string) string {
				dir := strings.TrimPrefix(strings.Trim(quoted, `"`), module)
				if !IsTest(name) && !slices.Contains(dirs, dir) {
					dirs = append(dirs, dir)
				}
				return `"` + module + placeOf(dir) + `"`
			})
			if moved := path.Join(placeOf(dirs[i]), path.Base(name)); IsTest(name) {
				tests[moved] = text
			} else {
				code[moved] = text
			}
		}
	}
	return code, tests
})

func read(name string) string {
	data, _ := fs.ReadFile(battleship.Source(), name)
	return string(data)
}

// placeOf returns where a package of the game lies in a workspace.
func placeOf(dir string) string {
	hasLesson := slices.ContainsFunc(Lessons(), func(l Lesson) bool { return l.Dir == dir })
	if hasLesson || dir == "cmd/battleship" || dir == "player" {
		return dir
	}
	return path.Join(Engine, strings.ReplaceAll(dir, "internal/", ""))
}

// withoutTestModules keeps only what the game itself needs, so that a workspace
// builds on any machine that has built the game.
func withoutTestModules(goMod string) (kept string) {
	needed := []string{
		"github.com/charmbracelet/x/ansi", "github.com/chzyer/readline", "github.com/clipperhouse/displaywidth",
		"github.com/clipperhouse/uax29/v2", "github.com/fatih/color", "github.com/gofrs/flock",
		"github.com/lucasb-eyer/go-colorful", "github.com/mattn/go-colorable", "github.com/mattn/go-isatty",
		"github.com/mattn/go-runewidth", "golang.org/x/sync", "golang.org/x/sys", "golang.org/x/text",
	}
	for line := range strings.Lines(goMod) {
		requirement, required := strings.CutPrefix(line, "\t")
		name, _, _ := strings.Cut(requirement, " ")
		if !required || slices.Contains(needed, name) {
			kept += line
		}
	}
	return kept
}
