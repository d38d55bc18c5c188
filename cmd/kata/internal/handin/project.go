package handin

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/history"
)

var (
	errNoProject = errors.New("this is not a project: it has no go.mod, and no " + course.RunFile + " file")
	errProject   = errors.New("this is a project from scratch, so grade it with --scratch")
	errLessons   = errors.New("this is a workspace for the lessons, and not a project from scratch")
)

// TrackOf returns the track that most of a class is on.
func TrackOf(class []HandIn) course.Track {
	count := map[course.Track]int{}
	for _, h := range class {
		count[h.track]++
	}
	if count[course.Scratch] > count[course.TenLessons] {
		return course.Scratch
	}
	return course.TenLessons
}

func hasAny(files fs.FS, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := fs.Stat(files, name)
		return err == nil
	})
}

// trackIn says which track a folder is a workspace for, if any. One that kata did not make, or
// that has lost its signs, is given the benefit of the doubt for the track that is expected.
func trackIn(files fs.FS, expected course.Track) course.Track {
	made := course.TrackOf(files)
	isProject := made == course.Scratch
	if expected == course.Scratch {
		isProject = isProject || hasAny(files, "go.mod") || hasAny(files, course.RunFiles()...)
	}
	hasLesson := slices.ContainsFunc(course.Lessons(), func(l course.Lesson) bool {
		return hasAny(files, append(l.Owned(), l.Tests()...)...)
	})
	if !isProject && !hasLesson {
		return ""
	}
	return cmp.Or(made, expected)
}

// ReadProject reads all of a project, since a game may need any file. The error is safe to show.
func (h HandIn) ReadProject() (gosrc.Files, error) {
	if h.track == course.TenLessons {
		return nil, errLessons
	}
	isLeftOut := func(dir string) bool {
		// Those two files mark what tools have made: a Python environment, and a cache.
		isMade := hasAny(h.files, dir+"/pyvenv.cfg", dir+"/CACHEDIR.TAG") || path.Base(dir) == "__pycache__"
		return isMade || isLitter(path.Base(dir))
	}
	work, err := h.read(isLeftOut, func(name string) bool { return !isLitter(path.Base(name)) })
	if err == nil && len(work.unread) > 0 {
		return nil, errUnread(work.unread[0])
	}
	return work.Files, err
}

// HasRepository reports whether a git repository came with a hand-in.
func (h HandIn) HasRepository() bool {
	return h.top.files != nil
}

// Repository returns the one that came with a hand-in, if any did. One in a zip is unpacked
// into an empty folder, since git reads only from disk.
func (h HandIn) Repository(spare string) (history.Repository, error) {
	if !h.HasRepository() {
		return history.Repository{}, nil
	}
	if h.top.path != "" {
		return history.Repository{Path: filepath.Join(h.top.path, ".git"), Prefix: h.within}, nil
	}
	unpacked := filepath.Join(spare, ".git")
	git, _ := fs.Sub(h.top.files, ".git")
	// A zip may leave out folders that are empty, and git insists on these two.
	err := errors.Join(os.CopyFS(unpacked, git),
		os.MkdirAll(filepath.Join(unpacked, "refs"), 0o700), os.MkdirAll(filepath.Join(unpacked, "objects"), 0o700))
	return history.Repository{Path: unpacked, Prefix: h.within}, err
}

// lookForRepository is called for each folder above a hand-in that holds no other, from the
// inside out. The repository of a whole class would be the teacher's.
func (h *HandIn) lookForRepository(p place, name string) {
	if h.HasRepository() || p.zips != h.zips {
		return
	}
	// One that is a file or a link could lead to somebody else's.
	if info, err := fs.Lstat(p.files, ".git"); err == nil && info.IsDir() {
		h.top = p
		h.within = path.Clean(h.within)
		return
	}
	h.within = path.Join(name, h.within)
}
