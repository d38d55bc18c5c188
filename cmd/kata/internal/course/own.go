package course

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// GivenMark begins every Go file that kata gives and no lesson owns. It tells such
// a file from a student's own even after a later kata has stopped giving it.
const GivenMark = "// Given by kata. The checks ignore changes to this file."

// HandedOutMark begins a lesson's file that catch-up wrote.
const HandedOutMark = "// Handed out by kata catch-up. Delete this line only if you write the file afresh."

// givenUnmarked lists the files that a workspace of version 1 was given in the
// visible packages. They bear no mark.
const givenUnmarked = `
	board/compass.go board/space/list.go ship/class.go ship/gap.go
	rules/errors.go rules/fleet.go rules/names.go rules/options.go rules/pack.go rules/set.go
	rules/game/chart.go rules/game/evidence.go rules/game/game.go rules/game/navy.go rules/game/place.go
	rules/game/practice.go rules/game/seed.go rules/game/undo.go rules/game/view.go
	player/entrant.go player/player.go
	player/ai/ai.go player/ai/entrant.go player/ai/habits.go player/ai/odds.go player/ai/placing.go
	player/ai/review.go
	repl/coach.go repl/commands.go repl/console.go repl/help.go repl/look.go repl/match.go repl/memory.go
	repl/moves.go repl/narrate.go repl/prompt.go repl/repl.go repl/replay.go repl/resume.go repl/review.go
	repl/saving.go repl/session.go repl/stats.go
	repl/internal/draw/charts.go repl/internal/draw/grid.go repl/internal/draw/palette.go
	repl/internal/draw/screen.go repl/internal/draw/symbols.go repl/internal/draw/text.go`

// isVersion1 reports whether a workspace's files are from before there were marks.
func isVersion1(f gosrc.Files) bool {
	return !slices.ContainsFunc(f.Names(), func(name string) bool { return strings.Contains(f[name], GivenMark) })
}

// Given picks, from a workspace's files, the Go files that any version of kata gave.
func Given(f gosrc.Files) gosrc.Files {
	var unmarked []string
	if isVersion1(f) {
		unmarked = strings.Fields(givenUnmarked)
	}
	return f.Where(func(name string) bool {
		if !gosrc.IsGo(name) || gosrc.IsTest(name) || IsOwned(name) {
			return false
		}
		_, current := Reference()[name]
		return current || slices.Contains(unmarked, name) || strings.Contains(f[name], GivenMark)
	})
}

// HandedOut reports whether catch-up wrote the lesson's code in a workspace.
func (l Lesson) HandedOut(work gosrc.Files) bool {
	return len(HandedOut(work.Only(l.Owned()))) > 0
}

// ModuleOf returns the module's path in a workspace's go.mod, or else the usual one.
func ModuleOf(f gosrc.Files) string {
	return cmp.Or(f.ModulePath(), Module)
}

// Own returns the student's own files in a workspace, as they would be in a new
// one: the module may have been renamed, the engine moved, and some given code renamed.
func Own(f gosrc.Files) gosrc.Files {
	given := Given(f)
	module := ModuleOf(f)
	own := gosrc.Files{}
	for name, text := range f {
		if _, isGiven := given[name]; isGiven {
			continue
		}
		if gosrc.IsGo(name) {
			text = gosrc.WithImports(text, func(path string) string { return usualImport(path, module) })
			text = withCurrentNames(text)
		}
		own[name] = text
	}
	return own
}

// renamings is the given names that no lesson teaches, and that have changed since an older kata.
// A student may have found them in given.go, or been handed code that uses them.
var renamings = map[*regexp.Regexp]string{
	regexp.MustCompile(`Refusal\{(\s*)Code:\s*(rules\.)?Code`): "Refusal{${1}Err: ${2}Err",
	regexp.MustCompile(`\bgame\.NewPractice\(`):                `solo.New("", `,
	regexp.MustCompile(`\*game\.Practice\b`):                   "solo.Game",
	regexp.MustCompile(`\bplayer\.Shoot\((.+), (\w+, \w+)\)`):  "solo.Shoot(${1}.Aim, ${2})",
}

// withCurrentNames brings a student's Go file up to date with the renamings.
func withCurrentNames(old string) string {
	text := old
	for pattern, now := range renamings {
		text = pattern.ReplaceAllString(text, now)
	}
	if strings.Contains(old, "solo.") || !strings.Contains(text, "solo.") || !gosrc.Parses(text) {
		return text
	}
	solo := Module + "/" + PlaceOf("rules/game/solo")
	return gosrc.Tidy(strings.Replace(withoutUnusedImports(text), "import (", "import (\n\""+solo+"\"", 1))
}

func usualImport(imported, module string) string {
	if _, below, found := strings.Cut(imported, "/_engine/"); found {
		for _, name := range Reference().Names() {
			if path.Base(path.Dir(name)) == path.Base(below) {
				return Module + "/" + path.Dir(name)
			}
		}
	}
	if below, found := strings.CutPrefix(imported, module+"/"); found {
		return Module + "/" + below
	}
	// A hand-in may have lost its go.mod.
	for _, dir := range visiblePackages() {
		if strings.HasSuffix(imported, "/"+dir) {
			return Module + "/" + dir
		}
	}
	return imported
}

// InModule returns the files with their imports changed to suit a renamed module.
func InModule(f gosrc.Files, module string) gosrc.Files {
	moved := gosrc.Files{}
	for name, text := range f {
		if gosrc.IsGo(name) {
			text = gosrc.WithImports(text, func(path string) string { return strings.Replace(path, Module, module, 1) })
		} else if name == "go.mod" {
			text = strings.Replace(text, Module, module, 1)
		}
		moved[name] = text
	}
	return moved
}
