package workspace

import (
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
)

// givenMark begins every Go file that kata gives and no lesson owns. It tells
// such a file from a student's own even after a later kata has stopped giving it.
const givenMark = "// Given by kata. The checks ignore changes to this file.\n\n"

// givenUnmarked lists the files that a workspace of version 1 was given in the
// lessons' packages. They bear no mark.
const givenUnmarked = `
	board/compass.go board/space/list.go ship/class.go ship/gap.go
	rules/errors.go rules/fleet.go rules/names.go rules/options.go rules/pack.go rules/set.go
	rules/game/chart.go rules/game/evidence.go rules/game/game.go rules/game/navy.go rules/game/place.go
	rules/game/practice.go rules/game/seed.go rules/game/undo.go rules/game/view.go
	player/ai/ai.go player/ai/entrant.go player/ai/habits.go player/ai/odds.go player/ai/placing.go
	player/ai/review.go
	repl/coach.go repl/commands.go repl/console.go repl/help.go repl/look.go repl/match.go repl/memory.go
	repl/moves.go repl/narrate.go repl/prompt.go repl/repl.go repl/replay.go repl/resume.go repl/review.go
	repl/saving.go repl/session.go repl/stats.go
	repl/internal/draw/charts.go repl/internal/draw/grid.go repl/internal/draw/palette.go
	repl/internal/draw/screen.go repl/internal/draw/symbols.go repl/internal/draw/text.go`

// editionFile holds a checksum of the files that a workspace was given.
const editionFile = marker + "/edition"

// given returns every file of a workspace that is not the student's to write.
func given() course.Files {
	files := course.Files{"README.md": course.Welcome(), marker + "/version": "2\n"}
	for name, text := range course.Reference() {
		if path.Ext(name) == ".go" {
			text = givenMark + text
		}
		files[name] = text
	}
	for _, l := range course.Lessons() {
		files[l.TextPath()], _ = l.Text()
		for _, name := range l.Owned() {
			delete(files, name)
		}
	}
	sum := crc32.NewIEEE()
	for _, name := range files.Names() {
		io.WriteString(sum, name+files[name])
	}
	files[editionFile] = fmt.Sprintf("%08x\n", sum.Sum32())
	return files
}

// givenAmong picks, from the files of one package, those that any kata gave.
func givenAmong(files course.Files) course.Files {
	marked := files.Where(func(name string) bool { return strings.Contains(files[name], strings.TrimSpace(givenMark)) })
	if len(marked) == 0 {
		return files.Only(strings.Fields(givenUnmarked))
	}
	return marked
}

// Outdated reports whether another version of kata made the workspace.
func (w Workspace) Outdated() bool {
	edition, _ := os.ReadFile(w.path(editionFile))
	return strings.TrimSpace(string(edition)) != strings.TrimSpace(given()[editionFile])
}

// outdatedFiles returns the files that an update would replace or remove.
func (w Workspace) outdatedFiles() (course.Files, error) {
	old := course.Files{}
	for _, l := range course.Lessons() {
		files, err := w.readPackage(l.Dir)
		if err != nil {
			return nil, err
		}
		maps.Copy(old, givenAmong(files))
	}
	current := given()
	names := current.Names()
	fs.WalkDir(os.DirFS(string(w)), course.Engine, func(name string, _ fs.DirEntry, _ error) error {
		names = append(names, name)
		return nil
	})
	for _, name := range names {
		if data, err := os.ReadFile(w.path(name)); err == nil {
			old[name] = string(data)
		}
	}
	return old.Where(func(name string) bool { return !same(old[name], current[name]) }), nil
}
