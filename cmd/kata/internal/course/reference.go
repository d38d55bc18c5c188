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

// engine is where a workspace keeps the packages that no lesson touches. They
// are out of the student's way there, and patterns such as ./... skip them.
const engine = "_engine"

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

var source = sync.OnceValues(func() (code, tests Files) {
	code, tests = Files{"go.mod": withoutTestModules(read("go.mod")), "go.sum": read("go.sum")}, Files{}
	ours := regexp.MustCompile(`"` + regexp.QuoteMeta(module) + `[^"]+"`)
	for dirs, i := []string{"cmd/battleship"}, 0; i < len(dirs); i++ {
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
	if dir == "cmd/battleship" || dir == "player" || slices.ContainsFunc(Lessons(), func(l Lesson) bool { return l.Dir == dir }) {
		return dir
	}
	return path.Join(engine, strings.ReplaceAll(dir, "internal/", ""))
}

// withoutTestModules keeps only what the game itself needs, so that a workspace
// builds on any machine that has built the game.
func withoutTestModules(goMod string) (kept string) {
	needed := []string{"chzyer/readline ", "fatih/color ", "mattn/go-colorable ", "mattn/go-isatty ", "x/sys ", "x/text "}
	for line := range strings.Lines(goMod) {
		if !strings.HasPrefix(line, "\t") || slices.ContainsFunc(needed, func(name string) bool { return strings.Contains(line, name) }) {
			kept += line
		}
	}
	return kept
}
