// Package workspace makes, finds and updates a student's folder.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

// marker is the folder that makes its parent a workspace. No grade depends on it.
const marker = ".kata"

// ignored keeps out of a student's repository what is not their work.
const ignored = `/_backup/
/.kata/hints-*
/battleship
/mybot
*.exe
*.test
*.out
.DS_Store
`

// Workspace is the path of a student's folder.
type Workspace string

// New makes a workspace with the code for the first lessons, in a folder that is new or empty.
func New(dir string) error {
	part := course.PartFor()
	starters := course.TenLessons.Starter().Only(part.Names())
	return create(dir, given(part).With(starters).With(gosrc.Files{".gitignore": ignored}))
}

// NewScratch makes a workspace for a project from scratch, in a folder that is new or empty.
func NewScratch(dir string, b brief.Brief) error {
	return create(dir, course.ScratchStarter(b))
}

func create(dir string, files gosrc.Files) error {
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 {
		return fmt.Errorf("%s is not empty: choose a new folder, so that nothing is overwritten", dir)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// Below a go.work that does not list it, a module builds only with one of its own.
	if isBelow(dir, "go.work") && files["go.mod"] != "" {
		files["go.work"] = "go " + goVersion(files["go.mod"]) + "\n\nuse .\n"
	}
	return files.Write(dir)
}

// Find returns the workspace that holds a folder. Failing that, it takes any project that grade would.
func Find(dir string) (Workspace, error) {
	dir, _ = filepath.Abs(dir)
	home, _ := os.UserHomeDir()
	for _, isTop := range []func(string) bool{
		func(top string) bool { return course.TrackOf(os.DirFS(top)) != "" },
		func(top string) bool { return top != home && handin.IsProject(top, true) },
		func(top string) bool { return top != home && top == dir && handin.IsProject(top, false) },
	} {
		for top := dir; top != filepath.Dir(top); top = filepath.Dir(top) {
			if isTop(top) {
				return Workspace(top), nil
			}
		}
	}
	return "", errors.New("this folder is not in a workspace. To make one, run: kata new my-battleship")
}

// Track returns the track that the workspace is for.
func (w Workspace) Track() course.Track {
	if made := course.TrackOf(os.DirFS(string(w))); made != "" || !handin.IsProject(string(w), false) {
		return made
	}
	return course.Scratch
}

// Brief returns the brief that a project was begun with.
func (w Workspace) Brief() (brief.Brief, error) {
	data, _ := os.ReadFile(w.path(course.BriefFile))
	b, err := course.ReadBrief(string(data))
	if err != nil {
		return b, fmt.Errorf("%s: %w", course.BriefFile, err)
	}
	return b, nil
}

// isBelow reports whether a folder, or any above it, has a file of some name.
func isBelow(dir, name string) bool {
	dir, _ = filepath.Abs(dir)
	if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
		return true
	}
	return dir != filepath.Dir(dir) && isBelow(filepath.Dir(dir), name)
}

func (w Workspace) path(name string) string {
	return filepath.Join(string(w), name)
}

// HandIn returns the workspace as a teacher would get it.
func (w Workspace) HandIn() handin.HandIn {
	return handin.Folder(string(w))
}

// isSameCode compares two Go files, whatever their line ends and spacing.
func isSameCode(a, b string) bool {
	return gosrc.Tidy(strings.TrimPrefix(a, "\ufeff")) == gosrc.Tidy(b)
}

// Current returns the lesson that was worked on last. One that was filled in by
// catching up, and has no tests, points to the next.
func (w Workspace) Current() course.Lesson {
	work, _ := w.HandIn().Read()
	lessons := course.Lessons()
	current := lessons[0]
	var newest time.Time
	strays := judge.Strays(work.Files)
	for i, l := range lessons {
		tests := judge.TestFiles(l, work.Files)
		for name, home := range strays {
			delete(tests, name)
			if home.Number == l.Number {
				tests[name] = work.Files[name]
			}
		}
		changed := w.lastChange(tests.With(work.Files.Only(l.Owned())))
		// Catching up writes its lessons at once, in any order.
		filledIn := len(tests) == 0 && l.HandedOut(work.Files)
		if filledIn && changed.After(newest.Add(-time.Second)) {
			current = lessons[min(i+1, len(lessons)-1)]
		} else if changed.After(newest) {
			current = l
		}
		if changed.After(newest) {
			newest = changed
		}
	}
	return current
}

// lastChange returns when any of some files was last saved, leaving out starters.
func (w Workspace) lastChange(files gosrc.Files) (last time.Time) {
	for name, text := range files {
		info, err := os.Stat(w.path(name))
		if err == nil && !course.IsStub(text) && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}

// Fingerprint changes whenever any file of a project does, or a Go file of any lesson's package.
func (w Workspace) Fingerprint() string {
	if w.Track() == course.Scratch {
		work, _ := w.HandIn().ReadProject()
		return work.Files.Checksum()
	}
	var all strings.Builder
	dirs := []string{"."} // where a test may be saved by mistake
	for _, l := range course.Lessons() {
		dirs = append(dirs, l.Dir)
	}
	for _, dir := range dirs {
		entries, _ := os.ReadDir(w.path(dir))
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), ".go") {
				fmt.Fprintln(&all, entry.Name(), info.Size(), info.ModTime())
			}
		}
	}
	return all.String()
}

// NextHint returns how many of the hints for a step or a stage to show: one more than last time.
func (w Workspace) NextHint(topic string, hints int) (int, error) {
	name := fmt.Sprintf("%s/hints-%s", marker, topic)
	data, _ := os.ReadFile(w.path(name))
	shown, _ := strconv.Atoi(strings.TrimSpace(string(data)))
	shown = min(max(shown, 0)+1, hints)
	return shown, gosrc.WriteFile(string(w), name, fmt.Sprintln(shown))
}
