// Package handin finds each student's work in whatever a class hands in, and reads it.
//
// Start with Finder.Find, in find.go. A HandIn holds only the way to the work, which is opened
// again each time that it is read, so a large class takes no more memory than a small one.
package handin

import (
	"archive/zip"
	"cmp"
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
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/rules/prose"
)

// Person is who handed something in, as far as the download says. Its text is safe to show.
type Person struct {
	Name, ID string
	Late     *bool    // nil if the download does not say
	System   System   // that it came from
	Aliases  []string // other things that a roster may know them by
}

// HandIn is one student's work, not yet read.
type HandIn struct {
	Person
	Notes  []string // on what was chosen, and what was left
	Source string   // is the same for the members of a group
	Track  course.Track
	Brief  string // the text of its course.BriefFile

	work
}

// work is the way to a workspace.
type work struct {
	from  place
	loose []upload // files that were handed in one by one, and are put in a folder first
	route []string // the folders and zips to enter
	gitAt int      // after how many of those its repository is, or noRepository
	fault error
}

const noRepository = -1

var errNothing = errors.New("there is no workspace or project in it")

// Folder returns the workspace in a folder.
func Folder(dir string) HandIn {
	return HandIn{
		Person: Person{Name: prose.Plain(filepath.Base(dir))},
		work:   work{from: onDisk(dir), gitAt: noRepository},
	}
}

func onDisk(dir string) place {
	return place{files: os.DirFS(dir), path: dir, opened: &opened{}}
}

// open enters some of the route. The place must be closed, even after an error.
func (w work) open(steps int) (p place, err error) {
	p = w.from
	p.opened = &opened{finder: p.finder}
	if w.fault != nil {
		return p, w.fault
	}
	if w.loose != nil {
		if p, err = p.gather(w.loose); err != nil {
			return p, err
		}
	}
	for _, name := range w.route[:steps] {
		if p, err = p.enter(name); err != nil {
			return p, err
		}
	}
	return p, nil
}

// TrackOf returns the track that most of a class is on.
func TrackOf(class []HandIn) course.Track {
	count := func(t course.Track) int {
		return len(slices.DeleteFunc(slices.Clone(class), func(h HandIn) bool { return h.Track != t }))
	}
	if count(course.Scratch) > count(course.TenLessons) {
		return course.Scratch
	}
	return course.TenLessons
}

// BriefOf returns the brief that most of a class's projects remember.
func BriefOf(class []HandIn) (commonest string) {
	count := map[string]int{}
	for _, h := range class {
		if h.Track == course.Scratch {
			count[h.Brief]++
		}
		if count[h.Brief] > count[commonest] {
			commonest = h.Brief
		}
	}
	return commonest
}

var (
	errProject = errors.New("this is a project from scratch, so grade it with --scratch")
	errLessons = errors.New("this is a workspace for the lessons, and not a project from scratch")
)

// Work is what was read of a workspace.
type Work struct {
	Files       gosrc.Files
	NodeModules string // the folder on disk that npm has filled, if there is one

	unread []string // source files
}

// Read reads the files that a lesson could need. The error is safe to show.
func (h HandIn) Read() (Work, error) {
	if h.Track == course.Scratch {
		return Work{}, errProject
	}
	return h.read(func(_ fs.FS, dir string) bool { return gosrc.IsHiddenFromGo(path.Base(dir)) }, isWanted)
}

// ReadLessons is Read, but fails if a file in the package of any of some lessons was not read.
func (h HandIn) ReadLessons(lessons ...course.Lesson) (gosrc.Files, error) {
	work, err := h.Read()
	for _, l := range lessons {
		err = cmp.Or(err, work.Fault(l))
	}
	return work.Files, err
}

// ReadProject reads all of a project, since a game may need any file. The error is safe to show.
func (h HandIn) ReadProject() (Work, error) {
	if h.Track == course.TenLessons {
		return Work{}, errLessons
	}
	isSetting := func(name string) bool { return name == ".rspec" || name == ".babelrc" || name == ".mocharc.json" }
	work, err := h.read(isMadeByTools, func(name string) bool { return !isJunk(path.Base(name)) || isSetting(name) })
	if err == nil && len(work.unread) > 0 {
		return Work{}, errUnread(work.unread[0])
	}
	return work, err
}

// isMadeByTools knows a Python environment and a cache by a file in each.
func isMadeByTools(files fs.FS, dir string) bool {
	p := place{files: files}
	return isJunk(path.Base(dir)) || dir == "coverage" || p.has(dir+"/pyvenv.cfg", dir+"/CACHEDIR.TAG")
}

func (h HandIn) read(isLeftOut func(fs.FS, string) bool, isWanted func(string) bool) (Work, error) {
	p, err := h.open(len(h.route))
	defer p.close()
	if err != nil {
		return Work{}, safeToShow(err)
	}
	work := Work{Files: gosrc.Files{}}
	files := p.files
	if p.path != "" {
		// A link must not bring in another student's work, or the teacher's files.
		root, err := os.OpenRoot(p.path)
		if err != nil {
			return Work{}, safeToShow(err)
		}
		defer root.Close()
		files = root.FS()
		if p.isFolder("node_modules") {
			work.NodeModules = filepath.Join(p.path, "node_modules")
		}
	}
	if err := work.readAll(files, isLeftOut, isWanted); err != nil {
		return Work{}, safeToShow(err)
	}
	return work, nil
}

// safeToShow drops the control characters that a student's file names could put in an error.
func safeToShow(err error) error {
	return errors.New(prose.Plain(err.Error()))
}

func (w *Work) readAll(files fs.FS, isLeftOut func(fs.FS, string) bool, isWanted func(string) bool) error {
	total := 0
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && (name == "." || isLessonDir(name)):
			return err
		case err != nil, entry.IsDir() && name != "." && isLeftOut(files, name):
			return fs.SkipDir
		case entry.IsDir() || !isWanted(name):
			return nil
		}
		if err := w.read(files, name); err != nil {
			return err
		}
		total += len(w.Files[name])
		if total > gosrc.MaxWork {
			return errors.New("its source files come to more than 32 MB")
		}
		return nil
	})
}

func (w *Work) read(files fs.FS, name string) error {
	info, err := fs.Stat(files, name)
	if err == nil && info.Mode().IsRegular() && info.Size() <= gosrc.MaxFile {
		var data []byte
		if data, err = fs.ReadFile(files, name); err == nil {
			w.Files[name] = string(data)
			return nil
		}
	}
	if errors.Is(err, zip.ErrAlgorithm) {
		return errPacking
	}
	if language.IsSource(name) {
		w.unread = append(w.unread, name)
	}
	return nil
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

// HasRepository reports whether a git repository came with a hand-in.
func (h HandIn) HasRepository() bool {
	return h.gitAt != noRepository && h.fault == nil
}

// maxRepository is the largest repository that is unpacked from a zip.
const maxRepository = 256 << 20

// Repository returns the git repository that came with a hand-in, if any did. One in a zip is unpacked into
// the spare folder, since git reads only from disk.
func (h HandIn) Repository(spare string) (history.Repository, error) {
	if !h.HasRepository() {
		return history.Repository{}, nil
	}
	top, err := h.open(h.gitAt)
	defer top.close()
	prefix := path.Join(".", path.Join(h.route[h.gitAt:]...))
	r := history.Repository{Path: filepath.Join(top.path, ".git"), Prefix: prefix}
	if err != nil || top.path != "" {
		return r, err
	}
	git, _ := fs.Sub(top.files, ".git")
	if sizeOf(git) > maxRepository {
		return r, errors.New("it unpacks to more than 256 MB")
	}
	r.Path = filepath.Join(spare, ".git")
	// A zip may leave out folders that are empty, and git insists on these two.
	return r, errors.Join(os.CopyFS(r.Path, git),
		os.MkdirAll(filepath.Join(r.Path, "refs"), 0o700), os.MkdirAll(filepath.Join(r.Path, "objects"), 0o700))
}

func sizeOf(files fs.FS) (total int64) {
	fs.WalkDir(files, ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			const diskBlock = 4096 // which even an empty file takes
			total += int64(min(uint64(info.Size()), maxRepository)) + diskBlock
		}
		return nil
	})
	return total
}

// ReadFor reads a hand-in with Read or ReadProject, as suits a track.
func (h HandIn) ReadFor(track course.Track) (Work, error) {
	if track == course.Scratch {
		return h.ReadProject()
	}
	return h.Read()
}

// Checksum changes whenever the work does, or its history. It is empty if the work cannot be read.
func (h HandIn) Checksum(track course.Track) string {
	work, err := h.ReadFor(track)
	if err != nil {
		return ""
	}
	texts := append([]string{work.Files.Checksum(), work.NodeModules}, work.unread...)
	if h.HasRepository() {
		top, _ := h.open(h.gitAt)
		defer top.close()
		head := top.text(".git/HEAD")
		branch := path.Join(".git", path.Clean("/"+strings.TrimSpace(strings.TrimPrefix(head, "ref:"))))
		texts = append(texts, head, top.text(branch), top.text(".git/packed-refs"))
	}
	return gosrc.Checksum(texts...)
}
