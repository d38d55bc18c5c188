package workspace

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
)

// backups begins with an underscore so that the go command looks past it.
const backups = "_backup"

// CatchUp puts the reference code in place for some lessons. In an outdated
// workspace it renews the given files too, since that code depends on them.
//
// It first copies every file that it will replace or remove into a new folder,
// and returns that folder's name if there were any.
func (w Workspace) CatchUp(lessons []course.Lesson) (backup string, err error) {
	displaced, renewed := course.Files{}, course.Files{}
	if w.Outdated() {
		if displaced, err = w.outdatedFiles(); err != nil {
			return "", err
		}
		renewed = given()
	}
	for _, l := range lessons {
		files, err := w.Read(l)
		if err != nil {
			return "", err
		}
		displaced = displaced.With(inTheWay(l, files))
	}
	if backup, err = w.backUp(displaced); err != nil {
		return "", err
	}
	for name := range displaced {
		if err := os.Remove(w.path(name)); err != nil {
			return backup, err
		}
	}
	if err := w.writeAll(renewed); err != nil {
		return backup, err
	}
	// In order of lesson, so that the last is the one worked on most recently.
	for _, l := range lessons {
		if err := w.writeAll(course.Reference().Only(l.Owned())); err != nil {
			return backup, err
		}
	}
	return backup, nil
}

// inTheWay picks the student's work that a lesson's reference code would displace.
func inTheWay(l course.Lesson, files course.Files) course.Files {
	reference := course.Reference().Only(l.Owned())
	return files.Where(func(name string) bool {
		if _, owned := reference[name]; owned {
			return !course.IsHollow(files[name]) && !same(files[name], reference[name])
		}
		return clashes(name, files[name], reference)
	})
}

// clashes reports whether a file that the student added declares a name that the
// reference is about to.
func clashes(name, text string, reference course.Files) bool {
	_, given := course.Reference()[name]
	declared := reference.Declared()
	return !given && !course.IsTest(name) &&
		slices.ContainsFunc(course.Files{name: text}.Declared(), func(n string) bool { return slices.Contains(declared, n) })
}

func (w Workspace) backUp(files course.Files) (folder string, err error) {
	if len(files) == 0 {
		return "", nil
	}
	if err := os.MkdirAll(w.path(backups), 0o755); err != nil {
		return "", err
	}
	if folder, err = os.MkdirTemp(w.path(backups), time.Now().Format("2006-01-02-150405-")); err != nil {
		return "", err
	}
	folder = path.Join(backups, filepath.Base(folder))
	for name, text := range files {
		if err := w.write(path.Join(folder, name), text); err != nil {
			return "", err
		}
	}
	return folder, nil
}
