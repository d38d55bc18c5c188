// Package workspace makes, finds and reads a student's folder.
package workspace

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
)

// marker is the folder that makes its parent a workspace. No grade depends on it.
const marker = ".kata"

// maxFile is the largest source file that is read.
const maxFile = 1 << 20

// Workspace is the path of a student's folder.
type Workspace string

// New makes a workspace in a folder that is new or empty.
func New(dir string) error {
	if entries, err := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: choose a new folder, so that nothing is overwritten", dir)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	files := given()
	for _, l := range course.Lessons() {
		files = files.With(l.Starter())
	}
	return Workspace(dir).writeAll(files)
}

func (w Workspace) writeAll(files course.Files) error {
	for name, text := range files {
		if err := w.write(name, text); err != nil {
			return err
		}
	}
	return nil
}

// Find returns the workspace that holds a folder.
func Find(dir string) (Workspace, error) {
	dir, err := filepath.Abs(dir)
	for ; err == nil; dir = filepath.Dir(dir) {
		// The lessons are a second sign, since copying can lose hidden folders.
		for _, sign := range []string{marker + "/version", course.Lessons()[0].TextPath()} {
			if _, err := os.Stat(filepath.Join(dir, sign)); err == nil {
				return Workspace(dir), nil
			}
		}
		if dir == filepath.Dir(dir) {
			err = errors.New("this folder is not in a workspace. To make one, run: kata new my-battleship")
		}
	}
	return "", err
}

func (w Workspace) path(name string) string {
	return filepath.Join(string(w), name)
}

func (w Workspace) write(name, text string) error {
	if path.Ext(name) == ".go" && !strings.HasPrefix(name, backups) {
		text = course.Tidy(text)
	}
	if err := os.MkdirAll(filepath.Dir(w.path(name)), 0o755); err != nil {
		return err
	}
	return os.WriteFile(w.path(name), []byte(text), 0o644)
}

// Read returns the student's own Go files in a lesson's package.
func (w Workspace) Read(l course.Lesson) (course.Files, error) {
	files, err := w.readPackage(l.Dir)
	for name := range givenAmong(files) {
		if !slices.Contains(l.Owned(), name) && !course.IsTest(name) {
			delete(files, name)
		}
	}
	return files, err
}

// readPackage returns the Go files in a folder, as the go command would choose them.
func (w Workspace) readPackage(dir string) (course.Files, error) {
	entries, err := os.ReadDir(w.path(dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	files := course.Files{}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if path.Ext(name) != ".go" || strings.ContainsAny(entry.Name()[:1], "._") {
			continue
		}
		if info, err := os.Stat(w.path(name)); err != nil || !info.Mode().IsRegular() || info.Size() > maxFile {
			return nil, fmt.Errorf("%s is not an ordinary file of at most 1 MB", name)
		}
		data, err := os.ReadFile(w.path(name))
		if err != nil {
			return nil, err
		}
		files[name] = string(data)
	}
	return files, nil
}

// same compares two Go files, whatever their line ends and spacing.
func same(a, b string) bool {
	return course.Tidy(strings.TrimPrefix(a, "\ufeff")) == course.Tidy(b)
}
