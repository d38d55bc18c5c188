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
	"github.com/battleship/battleship/rules/prose"
)

// maxDepth is how many folders down a workspace is looked for.
const maxDepth = 8

var errNoWorkspace = errors.New("this is not a workspace: it has no board folder")

// Find returns the hand-ins at some paths, which may be relative to dir. A path may
// be a folder or a zip, of one student or of many, or a pattern that the shell left
// alone. A path with no workspace in it is a hand-in that cannot be read.
func Find(dir string, paths []string) []HandIn {
	return find(dir, paths, course.TenLessons)
}

// FindProjects is Find for projects from scratch, which need not have begun with kata.
func FindProjects(dir string, paths []string) []HandIn {
	class := find(dir, paths, course.Scratch)
	for i := range class {
		if class[i].fault == errNoWorkspace {
			class[i].fault = errNoProject
		}
	}
	return class
}

func find(dir string, paths []string, expected course.Track) (class []HandIn) {
	paths = expand(dir, paths)
	uses := map[string]int{}
	for _, given := range paths {
		uses[nameOf(resolve(dir, given))]++
	}
	for _, given := range paths {
		full := resolve(dir, given)
		name := nameOf(full)
		if uses[name] > 1 {
			name = filepath.Clean(given)
		}
		parent := place{files: os.DirFS(filepath.Dir(full)), path: filepath.Dir(full), expected: expected}
		found := parent.search(filepath.Base(full))
		if len(paths) > 1 || len(found) < 2 {
			found = under(name, found)
		}
		class = append(class, found...)
	}
	for i := range class {
		class[i].Name = prose.Plain(class[i].Name)
	}
	return class
}

func resolve(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	full, _ := filepath.Abs(path)
	return full
}

// expand does what the shell of Windows does not.
func expand(dir string, patterns []string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(resolve(dir, pattern))
		matches = slices.DeleteFunc(matches, func(path string) bool { return isLitter(filepath.Base(path)) })
		if _, err := os.Lstat(resolve(dir, pattern)); err == nil || len(matches) == 0 {
			matches = []string{pattern}
		}
		paths = append(paths, matches...)
	}
	return paths
}

// nameOf names a student after a folder or a zip.
func nameOf(path string) string {
	name := filepath.Base(path)
	if isZip(name) {
		return name[:len(name)-len(".zip")]
	}
	return name
}

// under names what was found in a folder or a zip after it. If nothing was, that is
// a hand-in too, so that no student goes missing from the marks.
func under(name string, found []HandIn) []HandIn {
	if len(found) == 0 {
		return []HandIn{{Name: name, fault: errNoWorkspace}}
	}
	for i := range found {
		found[i].Name = path.Join(name, found[i].Name)
	}
	return found
}

// isLitter reports whether a name is one that computers leave in folders.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "Thumbs.db", "desktop.ini"}, name)
}

// place is a folder, on disk or in a zip.
type place struct {
	files fs.FS
	path  string // if it is on disk
	depth int
	zips  int // how many it is inside

	expected course.Track
}

// search returns the hand-ins in one entry of a place. If there is just one, it has
// no name yet.
func (p place) search(name string) []HandIn {
	inner, err := p.enter(name)
	if errors.Is(err, errNoWorkspace) || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return []HandIn{{fault: fmt.Errorf("%s is refused: %w", name, err)}}
	}
	found := []HandIn{{files: inner.files, path: inner.path, track: trackIn(inner.files, p.expected), zips: inner.zips}}
	if found[0].track == "" {
		found = inner.searchAll()
	}
	if len(found) == 1 {
		found[0].lookForRepository(inner, name)
	}
	return found
}

// searchAll takes a folder with several hand-ins for a class, and one with a single
// hand-in for a wrapping.
func (p place) searchAll() []HandIn {
	if p.depth > maxDepth {
		return nil
	}
	entries, err := fs.ReadDir(p.files, ".")
	if err != nil {
		return []HandIn{{fault: err}}
	}
	var class []HandIn
	var holders [][]HandIn
	for _, entry := range entries {
		if isLitter(entry.Name()) {
			continue
		}
		found := p.search(entry.Name())
		if len(found) > 0 {
			holders = append(holders, slices.Clone(found))
		}
		class = append(class, under(nameOf(entry.Name()), found)...)
	}
	switch len(holders) {
	case 0:
		return nil
	case 1:
		return holders[0]
	}
	return class
}

func (p place) enter(name string) (place, error) {
	inner := place{depth: p.depth + 1, zips: p.zips, expected: p.expected}
	info, err := p.stat(name)
	switch {
	case err != nil:
	case info.IsDir() && p.path != "":
		inner.path = filepath.Join(p.path, name)
		inner.files = os.DirFS(inner.path)
	case info.IsDir():
		inner.files, err = fs.Sub(p.files, name)
	case isZip(name) && info.Mode().IsRegular():
		inner.zips++
		inner.files, err = p.openZip(name, info.Size())
	case slices.Contains([]string{".rar", ".7z", ".tar", ".gz", ".tgz"}, strings.ToLower(path.Ext(name))):
		err = errors.New("only folders and zips can be read, so unpack it first")
	default:
		err = errNoWorkspace
	}
	return inner, err
}

// stat follows a link only if the teacher named it. On disk it bypasses fs.FS, which
// refuses names that are not UTF-8.
func (p place) stat(name string) (fs.FileInfo, error) {
	switch {
	case p.depth == 0:
		return os.Stat(filepath.Join(p.path, name))
	case p.path != "":
		return os.Lstat(filepath.Join(p.path, name))
	}
	return fs.Stat(p.files, name)
}
