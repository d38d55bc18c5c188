// Package handin finds the workspaces in whatever a class hands in, and reads them.
// Nothing is unpacked to disk but a git repository.
package handin

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/rules/prose"
)

// HandIn is one student's work, not yet read.
type HandIn struct {
	Name string // safe to show

	files fs.FS
	path  string // if it is on disk
	fault error
	track course.Track
	zips  int // how many it is inside

	top    place  // the folder that has its git repository
	within string // its own path from there
}

// Work is what was read of a workspace.
type Work struct {
	Files  gosrc.Files
	unread []string // Go files
}

// Folder returns the workspace in a folder.
func Folder(dir string) HandIn {
	return HandIn{Name: prose.Plain(filepath.Base(dir)), files: os.DirFS(dir), path: dir}
}

// Read reads the files that a lesson could need. The error is safe to show.
func (h HandIn) Read() (Work, error) {
	if h.track == course.Scratch {
		return Work{}, errProject
	}
	return h.read(func(dir string) bool { return gosrc.IsHiddenFromGo(path.Base(dir)) }, isWanted)
}

// choice picks files or folders by their path.
type choice func(name string) bool

func (h HandIn) read(isLeftOut, isWanted choice) (Work, error) {
	work := Work{Files: gosrc.Files{}}
	err := h.fault
	files := h.files
	if err == nil && h.path != "" {
		// A link must not bring in another student's work, or the teacher's files.
		var root *os.Root
		if root, err = os.OpenRoot(h.path); err == nil {
			defer root.Close()
			files = root.FS()
		}
	}
	if err == nil {
		err = work.readAll(files, isLeftOut, isWanted)
	}
	if err != nil {
		return Work{}, errors.New(prose.Plain(err.Error()))
	}
	return work, nil
}

func (w *Work) readAll(files fs.FS, isLeftOut, isWanted choice) error {
	total := 0
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && (name == "." || isLessonDir(name)):
			return err
		case err != nil, entry.IsDir() && name != "." && isLeftOut(name):
			return fs.SkipDir
		case entry.IsDir() || !isWanted(name):
			return nil
		}
		w.read(files, name)
		total += len(w.Files[name])
		if total > gosrc.MaxWork {
			return errors.New("its source files come to more than 32 MB")
		}
		return nil
	})
}

func (w *Work) read(files fs.FS, name string) {
	info, err := fs.Stat(files, name)
	if err == nil && info.Mode().IsRegular() && info.Size() <= gosrc.MaxFile {
		if data, err := fs.ReadFile(files, name); err == nil {
			w.Files[name] = string(data)
			return
		}
	}
	if gosrc.IsGo(name) {
		w.unread = append(w.unread, name)
	}
}

// Fault says why a lesson cannot be judged, if a file in its package was not read.
func (w Work) Fault(l course.Lesson) error {
	for _, name := range w.unread {
		if path.Dir(name) == l.Dir {
			return errUnread(name)
		}
	}
	return nil
}

func errUnread(name string) error {
	return fmt.Errorf("%s is not an ordinary file of at most 1 MB", prose.Plain(name))
}

func isLessonDir(dir string) bool {
	return slices.ContainsFunc(course.Lessons(), func(l course.Lesson) bool { return l.Dir == dir })
}

// isWanted takes more than Go files from the lessons' folders, since tests may read
// data, and a test may have the wrong ending.
func isWanted(name string) bool {
	if strings.HasPrefix(path.Base(name), ".") {
		return false
	}
	dir, _, _ := strings.Cut(name, "/testdata/")
	return gosrc.IsGo(name) || name == "go.mod" || isLessonDir(path.Dir(name)) || isLessonDir(dir)
}
