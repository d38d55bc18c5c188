// Package workspace makes, finds and updates a student's folder.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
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

// NewScratch makes one for a project from scratch.
func NewScratch(dir string) error {
	return create(dir, course.ScratchStarter())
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
	if isBelow(dir, "go.work") {
		version := regexp.MustCompile(`(?m)^go .*`).FindString(files["go.mod"])
		files["go.work"] = version + "\n\nuse .\n"
	}
	return files.Write(dir)
}

// Find returns the workspace that holds a folder.
func Find(dir string) (Workspace, error) {
	dir, _ = filepath.Abs(dir)
	for Workspace(dir).Track() == "" {
		if dir == filepath.Dir(dir) {
			return "", errors.New("this folder is not in a workspace. To make one, run: kata new my-battleship")
		}
		dir = filepath.Dir(dir)
	}
	return Workspace(dir), nil
}

// Track returns the one that the workspace is for.
func (w Workspace) Track() course.Track {
	return course.TrackOf(os.DirFS(string(w)))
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

// same compares two Go files, whatever their line ends and spacing.
func same(a, b string) bool {
	return gosrc.Tidy(strings.TrimPrefix(a, "\ufeff")) == gosrc.Tidy(b)
}
